"""One function a command. The library loads only once a command runs."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

import socialsent_lib as ss
from socialsent_lib.cli import options as o
from socialsent_lib.cli.groups import compare
from socialsent_lib.messages import InputError

app = Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"socialsent {ss.__version__}")
        raise Exit


@app.callback()
def socialsent(
    version: Annotated[bool, Option("--version", callback=_show_version, is_eager=True)] = False,
) -> None:
    """Learn what words connote in your own text."""


@app.command()
def induce(
    output: o.Output,
    inputs: Annotated[list[Path] | None, Argument(help=o.INPUTS)] = None,
    vectors: Annotated[
        Path | None, Option(help="Pretrained vectors, in place of a corpus.")
    ] = None,
    seeds: o.Seeds = None,
    method: o.Method = "blend",
    text: o.Text = None,
    language: o.Language = None,
    phrases: o.Phrases = None,
    unit: o.Unit = None,
    encoding: o.Encoding = None,
    min_count: o.MinCount = None,
    max_words: o.MaxWords = None,
    dimensions: Annotated[int | None, Option(help="Of the vectors (default 300).")] = None,
    runs: Annotated[int | None, Option(help="Of the bootstrap (default 50).")] = None,
    neighbours: Annotated[int | None, Option(help="Of a word in the graph (default 25).")] = None,
    beta: Annotated[float | None, Option(help="How far SentProp walks (default 0.9).")] = None,
    rounds: Annotated[int | None, Option(help="Of the expansion method (default 200).")] = None,
    random_seed: o.RandomSeed = None,
    by: Annotated[str | None, Option(help="A lexicon for each value: OUTPUT/GROUP.csv.")] = None,
    bins: o.Bins = None,
    largest: Annotated[int | None, Option(help="Only this many of the largest groups.")] = None,
    min_tokens: Annotated[int | None, Option(help="Skip smaller groups (default 5,000).")] = None,
    cluster: o.Cluster = None,
    scheduler: o.Scheduler = None,
) -> None:
    """Induce a lexicon from a corpus or from word vectors."""
    if bool(inputs) == bool(vectors):
        raise InputError("Give either a corpus or --vectors FILE.")
    grouping = {
        "bins": o.bins_of(bins),
        "largest": largest,
        "min_tokens": min_tokens,
        "cluster": cluster,
    }
    if not by and any(grouping.values()):
        raise InputError("--bins, --largest, --min-tokens and --cluster go with --by COLUMN.")
    kind = "folder" if by else "lexicon"
    o.check_output(output, kind, False, inputs or [], [vectors, seeds, phrases])
    given: dict[str, Any] = {"seeds": seeds, "method": method, "random_seed": random_seed}
    given |= {"runs": runs, "neighbours": neighbours, "beta": beta, "rounds": rounds}
    given |= {"text": text, "unit": unit, "phrases": o.word_list(phrases), "scheduler": scheduler}
    given |= {"min_count": min_count, "dimensions": dimensions}
    loading = {"language": language, "encoding": encoding, "max_words": max_words}
    loading = {name: value for name, value in loading.items() if value is not None}
    source = ss.load_vectors(vectors, **loading) if vectors else inputs
    given |= {} if vectors else loading
    if by:
        lexicons = ss.induce_by(source, by, folder=output, **grouping, **given)
        for group, lexicon in lexicons.items():
            print(f"{group}: {lexicon.provenance['tokens']:,} tokens, {len(lexicon):,} words")
        print(f"Wrote {len(lexicons):,} lexicons to {output}")
    else:
        lexicon = ss.induce(source, **given)
        lexicon.save(output)
        print(f"{lexicon}\nWrote {output}")


app.command()(compare)


@app.command()
def score(
    lexicon: o.LexiconFile,
    inputs: o.Inputs,
    output: o.Output,
    text: o.Text = None,
    keep: Annotated[list[str] | None, Option(help="A column to copy; may be repeated.")] = None,
    combine: Annotated[list[Path] | None, Option(help="Another lexicon; may be repeated.")] = None,
    exclude: Annotated[Path | None, Option(help="A file of words that do not count.")] = None,
    names: Annotated[bool, Option("--names", help="Count names.")] = False,
    groups: Annotated[
        bool, Option("--group-words", help="Count words for groups of people.")
    ] = False,
    negation: Annotated[bool, Option(help="Flip the words after a negator.")] = True,
    guess: Annotated[bool, Option(help="Guess at unknown Amharic words by their roots.")] = True,
    language: Annotated[str | None, Option(help="If the lexicon does not record it.")] = None,
    unit: o.Unit = None,
    encoding: o.Encoding = None,
) -> None:
    """Score each document with a lexicon."""
    from socialsent_lib.storage import save_stream

    paths = [lexicon, *(combine or [])]
    o.check_output(output, "table of scores", False, inputs, [*paths, exclude])
    loaded = [ss.load_lexicon(path, language=language) for path in paths]
    batches = (ss.combine(*loaded) if combine else loaded[0]).stream(
        inputs,
        text=text,
        keep=keep or (),
        unit=unit,
        encoding=encoding,
        names=names,
        groups=groups,
        negation=negation,
        guess=guess,
        exclude=o.word_list(exclude) or (),
    )
    count = save_stream(batches, output, "table of scores")
    print(f"Wrote the scores of {count:,} documents to {output}")


@app.command()
def evaluate(
    lexicon: o.LexiconFile,
    gold: Annotated[
        str, Option(help="inquirer, finance, twitter, bingliu, mpqa, or a file.")
    ] = "inquirer",
    against: Annotated[Path | None, Option(help="A second lexicon, for a paired test.")] = None,
) -> None:
    """Measure a lexicon against a gold one."""
    first = ss.load_lexicon(lexicon)
    if against:
        print(ss.compare_methods(first, ss.load_lexicon(against), gold).round(3).to_string())
        return
    found = ss.evaluate(first, gold)
    for name, digits in (("auc", 1), ("ternary_f1", 1), ("tau", 3)):
        value, low, high = (f"{found[name + end]:.{digits}f}" for end in ("", "_low", "_high"))
        count = int(found[f"{name}_words"])
        shown = f"{value} (95%: {low} to {high}; {count:,} words)" if count else "not in this gold"
        print(f"{name:<11}{shown}")


@app.command()
def report(lexicon: o.LexiconFile, output: o.Output) -> None:
    """Write a lexicon as one HTML page that works offline."""
    o.check_output(output, "report", True, others=[lexicon])
    ss.write_report(ss.load_lexicon(lexicon), output, title=f"Lexicon: {lexicon.stem}")
    print(f"Wrote {output}")


@app.command()
def export(
    lexicon: o.LexiconFile,
    output: o.Output,
    format: Annotated[str, Option(help="socialsent or vader.")] = "socialsent",
) -> None:
    """Write a lexicon in SocialSent's or VADER's format."""
    o.check_output(output, "exported lexicon", False, others=[lexicon])
    ss.load_lexicon(lexicon).export(output, format)
    print(f"Wrote {output}")
