"""The options that commands share, and the checks made before any work starts."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import socialsent_lib as ss
from socialsent_lib.messages import InputError

if TYPE_CHECKING:
    from socialsent_lib.lexicon.model import Lexicon

_SUFFIXES = {"report": ".html", "exported lexicon": "", "folder": ""}
INPUTS = "Files, folders or globs."
Inputs = Annotated[list[Path], Argument(help=INPUTS)]
LexiconFile = Annotated[Path, Argument(help="A lexicon file.")]
Output = Annotated[Path, Option("--output", "-o", help="Where to write the result.")]
Force = Annotated[
    bool, Option("--force", help="Replace a file that is not an earlier result of this kind.")
]
Sheet = Annotated[str | None, Option(help="The sheet to read, in a workbook that has several.")]
Text = Annotated[str | None, Option(help="The column that holds the text, if it is not obvious.")]
Unit = Annotated[str | None, Option(help="A document in plain text: line, paragraph or file.")]
Encoding = Annotated[str | None, Option(help="The text's encoding, if it is not recognised.")]
Language = Annotated[str | None, Option(help="A code such as de; by default en.")]
Phrases = Annotated[Path | None, Option(help="A file of phrases, one a line, that count as words.")]
Seeds = Annotated[
    str | None, Option(help="standard, finance, twitter, or a CSV file of word,polarity.")
]
Method = Annotated[
    str,
    Option(
        help="blend, sentprop, sentprop_symmetric, densifier, densray, pmi, cosine, countvec, "
        "label_propagation or expansion."
    ),
]
Prior = Annotated[
    str | None,
    Option(
        help="What words mean in general use: multilingual, a model's name or folder, or a file of "
        "vectors, a saved space or a lexicon."
    ),
]
MinCount = Annotated[int | None, Option(help="Least count of a word: 10, or less in a small text.")]
MaxWords = Annotated[int | None, Option(help="The most words to score (default 50,000).")]
RandomSeed = Annotated[int | None, Option(help="Of the SVD and the bootstrap (default 0).")]
Bins = Annotated[
    str | None, Option(help="If --by holds dates: decade, year, month, or edges as 1800,1850,1900.")
]
Cluster = Annotated[
    str | None, Option(help="The column of independent units: by default author, file or document.")
]
Scheduler = Annotated[str | None, Option(help="The address of a dask scheduler to work on.")]
WordColumn = Annotated[str | None, Option(help="The lexicon's column of words, if not obvious.")]
ScoreColumn = Annotated[str | None, Option(help="The lexicon's column of scores, if not obvious.")]
Neutral = Annotated[
    float | None, Option(help="A neutral word's score: by default 0, or a rating scale's middle.")
]
LexiconSheet = Annotated[str | None, Option(help="The sheet that holds the lexicon.")]
LexiconEncoding = Annotated[str | None, Option(help="The lexicon's encoding, if not recognised.")]


def read_lexicon(
    path: Path,
    language: str | None,
    word: str | None,
    score: str | None,
    neutral: float | None,
    sheet: str | None,
    encoding: str | None,
) -> "Lexicon":
    """In a command, plain --sheet and --encoding are those of the corpus."""
    try:
        return ss.load_lexicon(
            path,
            language=language,
            word=word,
            score=score,
            neutral=neutral,
            sheet=sheet,
            encoding=encoding,
        )
    except InputError as error:
        raise InputError(re.sub(r"(?<= )(?=sheet=|encoding=)", "lexicon_", str(error))) from error


def print_reading(about: Mapping[str, Any]) -> None:
    """Say what was read, from a provenance. The library has said what was left out."""
    from socialsent_lib.reading.sources import reading_summary

    if summary := reading_summary(about):
        print(summary)


def print_lexicon_reading(*lexicons: "Lexicon") -> None:
    """Say how each lexicon from elsewhere was read."""
    for about in (lexicon.provenance for lexicon in lexicons):
        if "source" in about:
            print(f"Read {about['source']}: {', '.join(about['read_as'])}.")


def bins_of(typed: str | None) -> str | list[str] | None:
    return typed.split(",") if typed and "," in typed else typed


def check_output(
    output: Path,
    kind: str,
    force: bool,
    corpus: Sequence[Path] = (),
    others: Sequence[str | Path | None] = (),
) -> None:
    """Refuse now what would fail, or destroy other work, after the job is done.

    `corpus` holds the files, folders and globs of text, and `others` every other file that is read.
    """
    from socialsent_lib.storage import check_not_input, check_target

    target, is_folder = output.expanduser().resolve(), kind == "folder"
    suffix = _SUFFIXES.get(kind, ".csv")
    if suffix and output.suffix.lower() != suffix:
        raise InputError(f"{output}: give -o a name that ends in {suffix}.")
    if target.is_file() if is_folder else target.is_dir():
        raise InputError(
            f"{output} is a {'file' if is_folder else 'folder'}. Give -o another name."
        )
    nearest = next(folder for folder in (target, *target.parents) if folder.is_dir())
    if not os.access(nearest, os.W_OK) or any(above.is_file() for above in target.parents):
        raise InputError(f"{output} cannot be written. Give -o a place that you can write to.")
    parts = (Path(path, "*") for path in others if isinstance(path, Path))  # of a lexicon's folder
    read = [*corpus, *others, *parts]
    for path in target.glob("*.csv") if is_folder else [output]:
        check_not_input(path, read)
    for path in corpus:  # the next run would read the result as text
        if path.expanduser().is_dir() and target.is_relative_to(path.expanduser().resolve()):
            raise InputError(f"{output} lies in the input folder {path}. Give -o another place.")
    if not is_folder:
        check_target(output, kind, force)
