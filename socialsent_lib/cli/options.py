"""The options that commands share, and the checks made before any work starts."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from socialsent_lib.messages import InputError

INPUTS = "Files, folders or globs."
Inputs = Annotated[list[Path], Argument(help=INPUTS)]
LexiconFile = Annotated[Path, Argument(help="A lexicon file.")]
Output = Annotated[Path, Option("--output", "-o", help="Where to write the result.")]
Text = Annotated[str | None, Option(help="The column that holds the text, if it is not obvious.")]
Unit = Annotated[str | None, Option(help="A document in plain text: line, paragraph or file.")]
Encoding = Annotated[str | None, Option(help="If not UTF-8, UTF-16 or Windows-1252.")]
Language = Annotated[str | None, Option(help="en (default), de, fr, es, am, or any other code.")]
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


def bins_of(typed: str | None) -> str | list[str] | None:
    return typed.split(",") if typed and "," in typed else typed


def word_list(path: Path | None) -> list[str] | None:
    """The words or phrases of a file, one a line or parted by commas."""
    from socialsent_lib.reading.streams import lines

    if path is None:
        return None
    cells = (cell.strip('" \t;') for line in lines(path) for cell in line.split(","))
    return [cell for cell in cells if cell]


def check_output(output: Path, inputs: Iterable[Any], suffix: str = "") -> None:
    """Refuse now what would fail, or destroy an input, after the work is done."""
    if suffix and output.suffix.lower() != suffix:
        raise InputError(f"{output}: give -o a name that ends in {suffix}.")
    if output.is_dir() if suffix else output.is_file():
        raise InputError(f"{output} is a {'folder' if suffix else 'file'}. Give -o another name.")
    parent = next(folder for folder in output.resolve().parents if folder.exists())
    if not parent.is_dir() or not os.access(output if output.is_dir() else parent, os.W_OK):
        raise InputError(f"{output} cannot be written. Give -o a place that you can write to.")
    for pattern in map(str, filter(None, inputs)):
        for path in map(Path, [pattern, *glob.glob(pattern, recursive=True)]):  # noqa: PTH207
            given, written = path.resolve(), output.resolve()
            if given == written or (
                not suffix and given.parent == written and given.suffix == ".csv"
            ):
                raise InputError(
                    f"{output} could overwrite the input {path}. Give -o another name."
                )
            if given in written.parents and suffix != ".html":
                raise InputError(
                    f"{output} lies in the input folder {path}. Give -o another place."
                )
