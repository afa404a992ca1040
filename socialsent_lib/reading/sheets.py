"""The table in a CSV file or a workbook: where it starts, its header and its rows of text."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

from socialsent_lib.messages import InputError
from socialsent_lib.reading.delimited import SAMPLE, Row, delimited_rows, filled
from socialsent_lib.reading.streams import extension
from socialsent_lib.reading.workbooks import WORKBOOKS, workbook_rows

POINT_ZERO = r"^(-?\d+)\.0+$"  # how a whole number is written in a column that has gaps
_NUMBER = re.compile(r"\s*[-+−–]?\d[\d.,:/ -]*")
_STATEMENT = re.compile(r"(?!Please)(\S+ ){3,}\S+[.!]")


@dataclass(frozen=True)
class Sheet:
    header: Row | None  # None where the file starts with data
    rows: Iterator[tuple[int, Row]]  # line number and cells, all rows equally wide
    width: int
    # These two are complete once the rows have been read.
    choices: set[str] = field(default_factory=set)
    skipped: Counter[str] = field(default_factory=Counter)


def column_key(name: object) -> str:
    """Column names match in any letter case, with spaces or underscores."""
    return re.sub(r"[\s_]+", "_", str(name).strip().casefold())


def cell_text(value: Any) -> str:
    """One spelling for a value, whatever its type: 1, 1.0 and "1.0" are all "1"."""
    if isinstance(value, float):
        return "" if value != value else str(int(value) if value.is_integer() else value)
    text = "" if value is None else str(value)
    return re.sub(POINT_ZERO, r"\1", text) if text.endswith((".0", ".00")) else text


def parse_number(text: str) -> float:
    """A score or weight. These are small, so a comma can only be a decimal mark."""
    return float(re.sub("[−–]", "-", text).strip().lstrip("'").replace(",", "."))


def _has_number(row: Row) -> bool:
    return any(map(_NUMBER.fullmatch, row))


def _is_title(earlier: Row, header: Row) -> bool:
    """If not, the table began earlier, and `header` is data that holds a word like "comment"."""
    narrower = filled(earlier) + (not earlier[0]) < filled(header) or filled(earlier) == 1
    return narrower or (_has_number(earlier) and not _has_number(header))


def _first_row(sample: list[Row], names: Collection[str]) -> tuple[int, bool]:
    """Where the table starts, under any title, and whether that row is a header."""
    counts = Counter(filled(row) for row in sample if filled(row))
    least = min(2, counts.most_common(1)[0][0])
    top = [(at, row) for at, row in enumerate(sample) if filled(row) >= least]
    for place, (at, row) in enumerate(top[: 20 if least > 1 else 3]):
        is_named = any(column_key(cell) in names for cell in row)
        has_titles = all(_is_title(earlier, row) for _, earlier in top[:place])
        if is_named and has_titles and (not _has_number(row) or filled(row) > 2):
            return at, True
    at, row = top[0]
    recurs = any(
        cell.strip() and [cell] == other[column : column + 1]
        for _, other in top[1:]
        for column, cell in enumerate(row)
    )
    is_data = _has_number(row) or any(map(_STATEMENT.fullmatch, row))
    return at, not (is_data or recurs)


def _survey_header(sample: list[Row]) -> int:
    """How many rows head a Qualtrics or SurveyMonkey export; 0 for any other table."""
    for at, row in enumerate(sample[1:3], 2):
        if any(cell.startswith(('{"ImportId"', "{'ImportId'")) for cell in row):
            return at
    names, second, *_ = *sample[:2], []
    is_qualtrics = "ResponseId" in names and "Response ID" in second  # its workbooks
    is_monkey = "Open-Ended Response" in second or ("Response" in second and not second[0])
    return 2 if is_qualtrics or (is_monkey and filled(names) > 1) else 0


def _even(
    rows: Iterable[tuple[int, Row]], width: int, header: Row | None, path: Path, skipped: Counter
) -> Iterator[tuple[int, Row]]:
    for line, row in rows:
        if len(row) != width:
            if filled(row[width:]):
                raise InputError(
                    f"{path}, line {line}: {len(row)} fields where the table has {width}. "
                    "Put quotation marks around a field that holds the delimiter."
                )
            row = (row + [""] * width)[:width]
        if width == 1:  # in one column, an empty row is a value
            yield line, row
        elif row == header:  # files that were joined end to end
            skipped["header rows"] += 1
        elif row[0].strip() or filled(row):
            yield line, row
        else:
            skipped["empty rows"] += 1


def read_sheet(
    path: Path, names: Collection[str], encoding: str | None = None, sheet: str | None = None
) -> Sheet:
    """The table in a file. `names` are column keys by which its header can be recognised."""
    choices: set[str] = set()
    skipped: Counter[str] = Counter()
    rows: Iterator[tuple[int, Row]]
    if extension(path) in WORKBOOKS:
        values = workbook_rows(path, sheet, choices, skipped)
        rows = enumerate(([v if type(v) is str else cell_text(v) for v in r] for r in values), 1)
    else:
        rows = delimited_rows(path, lambda cell: column_key(cell) in names, encoding, choices)
    first = next((pair for pair in rows if filled(pair[1])), None)
    if first is None:
        return Sheet(None, iter([]), 0, choices, skipped)
    sample = [first, *islice(rows, SAMPLE)]
    cells = [row for _, row in sample]
    survey = _survey_header(cells)
    start, has_header = (0, True) if survey else _first_row(cells, names)
    titles, width = sum(bool(filled(row)) for row in cells[:start]), len(cells[start])
    skipped.update({"title lines": titles, "header rows": max(0, survey - 1)})
    header = [cell.strip() for cell in cells[start]] if has_header else None
    body = chain(sample[survey or start + has_header :], rows)
    return Sheet(header, _even(body, width, header, path, skipped), width, choices, skipped)
