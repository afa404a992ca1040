"""One function a command. The library loads only once a command runs."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Exit, Option, Typer

import socialsent_lib as ss
from socialsent_lib.cli import options as o
from socialsent_lib.cli.groups import compare, mentions
from socialsent_lib.cli.spelling import spelt, use_options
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
    context: Context,
    version: Annotated[bool, Option("--version", callback=_show_version, is_eager=True)] = False,
) -> None:
    """Learn what words connote in your own text."""
    use_options(context.command.commands[context.invoked_subcommand].params)  # type: ignore[attr-defined]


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
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
    min_count: o.MinCount = None,
    max_words: o.MaxWords = None,
    repeats: Annotated[str, Option(help="Count repeated text once, or all of it.")] = "once",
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
    force: o.Force = False,
) -> None:
    """Induce a lexicon from a corpus or from word vectors."""
    if bool(inputs) == bool(vectors):
        raise InputError("Give either a corpus or --vectors FILE.")
    if not by and (bins or largest or min_tokens or cluster):
        raise InputError("--bins, --largest, --min-tokens and --cluster go with --by COLUMN.")
    kind = "folder" if by else "lexicon"
    o.check_output(output, kind, force, inputs or [], [vectors, seeds, phrases])
    source: Any = inputs
    if vectors:
        load: Any = ss.load_vectors  # it reads None as an option's default
        source = load(vectors, language=language, encoding=encoding, max_words=max_words)
        language = encoding = max_words = None
    verb: Any = ss.induce
    if by:
        verb = partial(
            ss.induce_by,
            by=by,
            bins=o.bins_of(bins),
            largest=largest,
            min_tokens=min_tokens,
            cluster=cluster,
            folder=output,
        )
    result = verb(
        source,
        seeds=seeds,
        method=method,
        text=text,
        language=language,
        phrases=phrases,
        unit=unit,
        sheet=sheet,
        encoding=encoding,
        min_count=min_count,
        max_words=max_words,
        repeats=repeats,
        dimensions=dimensions,
        runs=runs,
        neighbours=neighbours,
        beta=beta,
        rounds=rounds,
        random_seed=random_seed,
        scheduler=scheduler,
    )
    if by:
        o.print_reading(next(iter(result.values())).provenance)
        for group, lexicon in result.items():
            print(f"{group}: {lexicon.provenance['tokens']:,} tokens, {len(lexicon):,} words")
        print(f"Wrote {len(result):,} lexicons to {output}")
    else:
        result.save(output, force=force)
        print(f"{spelt(str(result))}\nWrote {output}")


app.command()(compare)
app.command()(mentions)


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
    negation: Annotated[
        bool | None,
        Option(help="Flip the words after a negator; by default, on an axis of opposites."),
    ] = None,
    centre: Annotated[bool, Option(help="Subtract the mean score of the lexicon's corpus.")] = True,
    guess: Annotated[
        bool, Option(help="Guess at unknown words by their roots, if the language allows.")
    ] = True,
    language: Annotated[str | None, Option(help="If the lexicon does not record it.")] = None,
    unit: o.Unit = None,
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
    word: o.WordColumn = None,
    score: o.ScoreColumn = None,
    neutral: o.Neutral = None,
    lexicon_sheet: o.LexiconSheet = None,
    lexicon_encoding: o.LexiconEncoding = None,
    force: o.Force = False,
) -> None:
    """Score each document with a lexicon."""
    from socialsent_lib.storage import save_stream

    o.check_output(output, "table of scores", force, inputs, [lexicon, *(combine or []), exclude])
    loaded = [
        o.read_lexicon(lexicon, language, word, score, neutral, lexicon_sheet, lexicon_encoding)
    ]
    loaded += [_further_lexicon(path, language) for path in combine or []]
    batches = (ss.combine(*loaded) if combine else loaded[0]).stream(
        inputs,
        text=text,
        keep=keep or (),
        unit=unit,
        sheet=sheet,
        encoding=encoding,
        names=names,
        groups=groups,
        exclude=exclude,
        negation=negation,
        centre=centre,
        guess=guess,
    )
    count, about = save_stream(batches, output, "table of scores", force)
    o.print_lexicon_reading(*loaded)
    o.print_reading(about)
    print(f"Wrote the scores of {count:,} documents to {output}")


def _further_lexicon(path: Path, language: str | None = None) -> "ss.Lexicon":
    from socialsent_lib.reading.word_tables import without_options

    with without_options("the columns word and score"):
        return ss.load_lexicon(path, language=language)


def _gold(gold: str, score: str | None) -> "ss.Lexicon | str":
    from socialsent_lib.analysis.gold import NAMED
    from socialsent_lib.reading.word_tables import without_options

    if gold.lower() in NAMED or not Path(gold).expanduser().exists():
        return gold
    with without_options("the columns word and score"):
        try:
            loaded = ss.load_lexicon(gold, score=score)
        except InputError as error:
            raise InputError(str(error).replace(" score=", " gold_score=")) from error
    o.print_lexicon_reading(loaded)
    return loaded


@app.command()
def evaluate(
    lexicon: o.LexiconFile,
    gold: Annotated[
        str, Option(help="inquirer, finance, twitter, bingliu, mpqa, or a file.")
    ] = "inquirer",
    against: Annotated[Path | None, Option(help="A second lexicon, for a paired test.")] = None,
    gold_score: Annotated[str | None, Option(help="The gold file's column of scores.")] = None,
    word: o.WordColumn = None,
    score: o.ScoreColumn = None,
    neutral: o.Neutral = None,
    lexicon_sheet: o.LexiconSheet = None,
    lexicon_encoding: o.LexiconEncoding = None,
) -> None:
    """Measure a lexicon against a gold one."""
    first = o.read_lexicon(lexicon, None, word, score, neutral, lexicon_sheet, lexicon_encoding)
    truth = _gold(gold, gold_score)
    if against:
        second = _further_lexicon(against)
        paired = ss.compare_methods(first, second, truth)
        o.print_lexicon_reading(first, second)
        print(paired.round(3).to_string())
        return
    found = ss.evaluate(first, truth)
    o.print_lexicon_reading(first)
    for name, digits in (("auc", 1), ("ternary_f1", 1), ("tau", 3)):
        value, low, high = (f"{found[name + end]:.{digits}f}" for end in ("", "_low", "_high"))
        count = int(found[f"{name}_words"])
        shown = f"{value} (95%: {low} to {high}; {count:,} words)" if count else "not in this gold"
        print(f"{name:<11}{shown}")


@app.command()
def report(lexicon: o.LexiconFile, output: o.Output, force: o.Force = False) -> None:
    """Write a lexicon as one HTML page that works offline."""
    o.check_output(output, "report", force, others=[lexicon])
    ss.write_report(ss.load_lexicon(lexicon), output, title=f"Lexicon: {lexicon.stem}", force=force)
    print(f"Wrote {output}")


@app.command()
def export(
    lexicon: o.LexiconFile,
    output: o.Output,
    format: Annotated[str, Option(help="socialsent or vader.")] = "socialsent",
    word: o.WordColumn = None,
    score: o.ScoreColumn = None,
    neutral: o.Neutral = None,
    lexicon_sheet: o.LexiconSheet = None,
    lexicon_encoding: o.LexiconEncoding = None,
    force: o.Force = False,
) -> None:
    """Write a lexicon in SocialSent's or VADER's format."""
    o.check_output(output, "exported lexicon", force, others=[lexicon])
    loaded = o.read_lexicon(lexicon, None, word, score, neutral, lexicon_sheet, lexicon_encoding)
    loaded.export(output, format, force=force)
    o.print_lexicon_reading(loaded)
    print(f"Wrote {output}")
