"""One function a command. The library loads only once a command runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

import socialsent_lib as ss
from socialsent_lib.cli import options as o
from socialsent_lib.cli.documents import further_lexicon, score
from socialsent_lib.cli.groups import compare, mentions
from socialsent_lib.cli.induction import induce
from socialsent_lib.cli.spelling import use_options
from socialsent_lib.cli.validation import sample, validate
from socialsent_lib.messages import InputError

Result = Annotated[Path, Argument(help="A lexicon, or a CSV file that compare wrote.")]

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


for command in (induce, compare, mentions, score, validate, sample):
    app.command()(command)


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
        second = further_lexicon(against)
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
def report(
    result: Result,
    output: o.Output,
    title: Annotated[str | None, Option(help="The page's heading.")] = None,
    quote: Annotated[
        list[Path] | None,
        Option(help="Quote from this file, folder or glob of the corpus; may be repeated."),
    ] = None,
    text: o.Text = None,
    unit: o.Unit = None,
    encoding: o.Encoding = None,
    sheet: o.Sheet = None,
    force: o.Force = False,
) -> None:
    """Write a lexicon, a contrast or trends as one HTML page that works offline."""
    o.check_output(output, "report", force, quote or (), [result])
    ss.write_report(
        result,
        output,
        title,
        quote=quote or None,
        text=text,
        unit=unit,
        encoding=encoding,
        sheet=sheet,
        force=force,
    )
    print(f"Wrote {output}")


@app.command()
def describe(result: Result) -> None:
    """Print a methods paragraph for a lexicon, a contrast or trends, with what to cite."""
    print(ss.describe(result))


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
