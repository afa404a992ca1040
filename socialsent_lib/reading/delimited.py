"""CSV and TSV files as rows of text, however a person or a program saved them."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

from socialsent_lib.messages import InputError
from socialsent_lib.reading.streams import RECORD_LIMIT, chunks, extension, lines

Row = list[str]
SAMPLE = 200  # the lines that settle a file's layout
_NO_DELIMITER = "\x1f"  # for a single column, whose commas are text


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _layout(sample: list[str], is_name: Callable[[str], bool], usual: str) -> tuple[str, int]:
    """The delimiter that finds a known column name, else one that gives even rows; the width."""

    def fit(delimiter: str) -> tuple[int, int, bool, bool, int]:
        reader = csv.reader(sample, delimiter=delimiter, skipinitialspace=True)
        rows = [row for row in reader if filled(row)]
        width, even = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        named = max((len(row) for row in rows[:20] if any(map(is_name, row))), default=0)
        split = even if width > 1 and 2 * even > len(rows) else 0
        # Decimal commas split rows evenly too, so a rarer delimiter that does as well wins.
        return named, split, split > 0 and delimiter != ",", delimiter == usual, named or width

    fits = {delimiter: fit(delimiter) for delimiter in "\t;,|"}
    delimiter = max(fits, key=fits.__getitem__)
    named, split, *_, width = fits[delimiter]
    # Under a lone name, which may also be a title, marks that prose uses do not part columns.
    is_prose = delimiter != usual or (usual == "," and not re.search(r",(?! )", "".join(sample)))
    if named <= 1 and (not split or (named and is_prose)):
        return _NO_DELIMITER, 1
    return delimiter, width


def _not_closed(path: Path, line: int) -> InputError:
    return InputError(
        f"{path}, line {line}: a quotation mark is not closed, or the file is cut short. "
        'Inside a quoted field, write " as "".'
    )


def _quoted(stream: Iterator[str], delimiter: str, path: Path) -> Iterator[tuple[int, Row]]:
    reader, line = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True), 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise _not_closed(path, line) from error


def _perhaps_quoted(
    stream: Iterator[str], delimiter: str, width: int, path: Path
) -> Iterator[tuple[int, Row]]:
    """Programs often write tabs or bars with no quoting, so that a quotation mark is plain text.

    It is so wherever it would break a whole row, or join lines that are each a whole row.
    """
    ahead: deque[str] = deque()
    taken: list[str] = []

    def take() -> str | None:
        text = ahead.popleft() if ahead else next(stream, None)
        if text is not None:
            taken.append(text)
        return text

    def are_rows(texts: list[str]) -> bool:
        return all(text.count(delimiter) == width - 1 for text in texts if text.strip())

    line = 1
    while (text := ahead.popleft() if ahead else next(stream, None)) is not None:
        row, used = text[:-1].split(delimiter), 1
        if '"' in text:
            taken[:] = [text]
            source = chain([text], iter(take, None))
            try:
                parsed = next(csv.reader(source, delimiter=delimiter, strict=True))
            except csv.Error as error:
                if not are_rows(taken[:2]):
                    raise _not_closed(path, line) from error
            else:
                if (len(parsed) == width and len(taken) == 1) or not are_rows(taken):
                    row, used = parsed, len(taken)
            ahead.extendleft(reversed(taken[used:]))
        yield line, row
        line += used


def delimited_rows(
    path: Path, is_name: Callable[[str], bool], encoding: str | None, choices: set[str]
) -> Iterator[tuple[int, Row]]:
    """Each row, with the number of its first line."""
    csv.field_size_limit(2 * RECORD_LIMIT)
    stream = (line + "\n" for line in lines(path, encoding, choices=choices))
    sample = next(chunks(islice(stream, SAMPLE), len), [])
    if sample and re.fullmatch(r"sep=.\n", sample[0]):  # Excel's hint
        sample[0] = "\n"
    delimiter, width = _layout(sample, is_name, "," if extension(path) == ".csv" else "\t")
    if delimiter in "\t|":
        return _perhaps_quoted(chain(sample, stream), delimiter, width, path)
    return _quoted(chain(sample, stream), delimiter, path)
