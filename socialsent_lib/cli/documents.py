"""The commands that score documents."""

from pathlib import Path
from typing import Annotated

from typer import Option

import socialsent_lib as ss
from socialsent_lib.cli import options as o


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
        bool, Option(help="Guess at unknown words by their roots, or by the lexicon's prior.")
    ] = True,
    learned: Annotated[
        bool, Option(help="Add the weights of words and pairs that were learned from the corpus.")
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
    loaded += [further_lexicon(path, language) for path in combine or []]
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
        learned=learned,
    )
    count, about = save_stream(batches, output, "table of scores", force)
    o.print_lexicon_reading(*loaded)
    o.print_reading(about)
    print(f"Wrote the scores of {count:,} documents to {output}")


def further_lexicon(path: Path, language: str | None = None) -> "ss.Lexicon":
    from socialsent_lib.reading.word_tables import without_options

    with without_options("the columns word and score"):
        return ss.load_lexicon(path, language=language)
