"""The commands that check document scores against people's codes."""

from pathlib import Path
from typing import Annotated

from typer import Option

import socialsent_lib as ss
from socialsent_lib.cli import options as o
from socialsent_lib.messages import InputError

_FIGURES = (".pdf", ".png", ".svg")


def validate(
    lexicon: o.LexiconFile,
    inputs: o.Inputs,
    against: Annotated[str, Option(help="The column of ratings or codes.")],
    output: Annotated[Path | None, Option("--output", "-o", help="A CSV file to write.")] = None,
    baselines: Annotated[
        list[Path] | None, Option("--baseline", help="Another lexicon; may be repeated.")
    ] = None,
    order: Annotated[
        str | None, Option(help="The codes from low to high, as no,maybe,yes.")
    ] = None,
    missing: Annotated[
        list[str] | None, Option(help="A code that stands for no answer; may be repeated.")
    ] = None,
    weight: Annotated[str | None, Option(help="A column of sampling weights.")] = None,
    cluster: Annotated[str | None, Option(help="A column of independent units.")] = None,
    plot: Annotated[Path | None, Option(help="A figure to write: PDF, PNG or SVG.")] = None,
    disagreements: Annotated[
        Path | None, Option(help="A CSV file for the 40 worst disagreements, with their text.")
    ] = None,
    exclude: Annotated[Path | None, Option(help="A file of words that do not count.")] = None,
    names: Annotated[bool, Option("--names", help="Count names.")] = False,
    groups: Annotated[
        bool, Option("--group-words", help="Count words for groups of people.")
    ] = False,
    negation: Annotated[bool | None, Option(help="As for the command score.")] = None,
    centre: Annotated[bool, Option(help="As for the command score.")] = True,
    guess: Annotated[bool, Option(help="As for the command score.")] = True,
    learned: Annotated[bool, Option(help="As for the command score.")] = True,
    language: Annotated[str | None, Option(help="If the lexicon does not record it.")] = None,
    text: o.Text = None,
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
    word: o.WordColumn = None,
    score: o.ScoreColumn = None,
    neutral: o.Neutral = None,
    lexicon_sheet: o.LexiconSheet = None,
    lexicon_encoding: o.LexiconEncoding = None,
    force: o.Force = False,
) -> None:
    """Measure how well a lexicon's document scores agree with people's codes."""
    from socialsent_lib.storage import check_not_input, save_table, whole_file

    read = [lexicon, *(baselines or []), exclude]
    for path, kind in ((output, "validation"), (disagreements, "table of disagreements")):
        if path:
            o.check_output(path, kind, force, inputs, read)
    if output and disagreements and output.resolve() == disagreements.resolve():
        raise InputError("Give -o and --disagreements different names.")
    if plot:
        check_not_input(plot, [*inputs, *read])
        if plot.suffix.lower() not in _FIGURES:
            raise InputError(f"{plot}: give --plot a name that ends in .pdf, .png or .svg.")
        if plot.expanduser().exists() and not force:
            raise InputError(f"{plot} exists. Choose another name, or replace it with force=True.")
    loaded = o.read_lexicon(
        lexicon, language, word, score, neutral, lexicon_sheet, lexicon_encoding
    )
    checked = ss.validate(
        loaded,
        inputs,
        against,
        baselines=baselines or (),
        order=order.split(",") if order else None,
        missing=missing or (),
        weight=weight,
        cluster=cluster,
        text=text,
        encoding=encoding,
        sheet=sheet,
        names=names,
        groups=groups,
        exclude=exclude,
        negation=negation,
        centre=centre,
        guess=guess,
        learned=learned,
    )
    if output:
        checked.save(output, force=force)
    if disagreements:
        save_table(checked.disagreements(20), disagreements, "table of disagreements", force)
    if plot:
        with whole_file(plot) as partial:
            ss.plots.validation(checked).savefig(partial, format=plot.suffix[1:].lower())
    o.print_lexicon_reading(loaded)
    o.print_reading(checked.about)
    print(checked)
    for path in filter(None, (output, disagreements, plot)):
        print(f"Wrote {path}")


def sample(
    lexicon: o.LexiconFile,
    inputs: o.Inputs,
    output: o.Output,
    size: Annotated[int, Option(help="How many documents to draw.")] = 200,
    keep: Annotated[list[str] | None, Option(help="A column to copy; may be repeated.")] = None,
    random_seed: Annotated[int, Option(help="Fixes the draw.")] = 0,
    language: Annotated[str | None, Option(help="If the lexicon does not record it.")] = None,
    text: o.Text = None,
    unit: o.Unit = None,
    sheet: o.Sheet = None,
    encoding: o.Encoding = None,
    word: o.WordColumn = None,
    score: o.ScoreColumn = None,
    neutral: o.Neutral = None,
    lexicon_sheet: o.LexiconSheet = None,
    lexicon_encoding: o.LexiconEncoding = None,
    force: Annotated[bool, Option("--force", help="Replace an existing file.")] = False,
) -> None:
    """Draw documents for people to code, stratified by score."""
    from socialsent_lib.storage import csv_text, save_text

    o.check_output(output, "sample", True, inputs, [lexicon])
    if output.expanduser().exists() and not force:
        raise InputError(
            f"{output} exists, and may hold someone's codes. "
            "Choose another name, or replace it with force=True."
        )
    loaded = o.read_lexicon(
        lexicon, language, word, score, neutral, lexicon_sheet, lexicon_encoding
    )
    drawn = ss.sample_for_coding(
        loaded,
        inputs,
        size,
        keep=keep or (),
        text=text,
        encoding=encoding,
        sheet=sheet,
        unit=unit,
        random_seed=random_seed,
    )
    rows = "".join(csv_text(drawn))
    save_text("\ufeff" + rows, output, "sample", True)  # the mark tells Excel of UTF-8
    print(f"Wrote {len(drawn):,} documents to {output}. Fill in the column code, and then run")
    print("socialsent validate on that file with --against code.")
