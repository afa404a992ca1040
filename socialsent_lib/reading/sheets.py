"""CSV, TSV and Excel files as rows of text, however a person or a spreadsheet saved them."""

import csv
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.streams import RECORD_LIMIT, chunks, extension, lines

Row = list[str]
_SAMPLE = 200
_NO_DELIMITER = "\x1f"  # for a single column, whose commas are text
_NUMBER = re.compile(r"\s*[-+−–]?\d[\d.,:/ -]*")
_STATEMENT = re.compile(r"(?!Please)(\S+ ){3,}\S+[.!]")


@dataclass(frozen=True)
class Sheet:
    header: Row | None  # None where the file starts with data
    rows: Iterator[tuple[int, Row]]  # line number and cells, all rows equally wide
    width: int
    title_lines: int = 0  # above the table, and not empty


def column_key(name: object) -> str:
    """Column names match in any letter case, with spaces or underscores."""
    return re.sub(r"[\s_]+", "_", str(name).strip().casefold())


def cell_text(value: Any) -> str:
    if isinstance(value, float):
        return "" if value != value else str(int(value) if value.is_integer() else value)
    return "" if value is None else str(value)


def parse_number(text: str) -> float:
    """A score or weight. These are small, so a comma can only be a decimal mark."""
    return float(re.sub("[−–]", "-", text).strip().lstrip("'").replace(",", "."))


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _dialect(sample: list[str], names: Collection[str], usual: str) -> dict[str, Any]:
    """The delimiter that finds a known column name, else the one that gives even rows."""

    def fit(delimiter: str) -> tuple[int, int, bool, int]:
        reader = csv.reader(sample, delimiter=delimiter, skipinitialspace=True)
        rows = [row for row in reader if _filled(row)]
        width, even = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        named = [len(row) for row in rows[:20] if any(column_key(cell) in names for cell in row)]
        split = even if width > 1 and 2 * even > len(rows) else 0
        # Decimal commas split rows evenly too, so a rarer delimiter that does as well wins.
        return max(named, default=0), split, split > 0 and delimiter != ",", delimiter == usual

    delimiter = max("\t;,|", key=fit)
    named, split, *_ = fit(delimiter)
    only_prose = delimiter == "," and not re.search(r",(?! )", "".join(sample))
    if named <= 1 and (not split or (named and only_prose)):
        return {"delimiter": _NO_DELIMITER}
    options: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": True}
    if delimiter == "\t":
        # Programs often write TSV with no quoting, so that a quotation mark is plain text.
        tabs = Counter(line.count("\t") for line in sample if line.strip())
        cells = [cell for line in sample for cell in line.rstrip("\n").split("\t")]
        quoted = [cell for cell in cells if cell.startswith('"')]
        if len(tabs) == 1 and 0 not in tabs:
            whole = all(re.fullmatch(r'"([^"]|"")*"', cell) for cell in quoted)
            options["quoting"] = csv.QUOTE_MINIMAL if whole else csv.QUOTE_NONE
    return options


def _delimited(
    path: Path, names: Collection[str], encoding: str | None
) -> tuple[Iterator[tuple[int, Row]], str]:
    csv.field_size_limit(RECORD_LIMIT)
    stream = (line + "\n" for line in lines(path, encoding))
    sample = next(chunks(islice(stream, _SAMPLE), len), [])
    if sample and re.fullmatch(r"sep=.\n", sample[0]):  # Excel's hint
        sample[0] = "\n"
    options = _dialect(sample, names, "," if extension(path) == ".csv" else "\t")

    def rows() -> Iterator[tuple[int, Row]]:
        reader, line = csv.reader(chain(sample, stream), strict=True, **options), 1
        try:
            for row in reader:
                yield line, row
                line = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{path}, line {line}: a quotation mark is not closed, or the file is cut short "
                f'({error}). Inside a quoted field, write " as "".'
            ) from error

    return rows(), options["delimiter"]


def _workbook(path: Path, names: Collection[str]) -> Iterator[tuple[int, Row]]:
    from openpyxl import load_workbook

    def rows_of(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
        return ([cell_text(cell) for cell in row] for row in sheet.iter_rows(values_only=True))

    try:
        book = load_workbook(path, read_only=True, data_only=True)
    except (OSError, KeyError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} cannot be opened as an Excel workbook: {error}") from error
    tops = {sheet: list(chain(*islice(rows_of(sheet), 20))) for sheet in book.worksheets}
    used = [sheet for sheet, top in tops.items() if _filled(top)]
    named = [sheet for sheet in used if any(column_key(cell) in names for cell in tops[sheet])]
    if len(chosen := named or used) > 1:
        raise InputError(
            f"{path} has several sheets of data: {listed(sheet.title for sheet in chosen)}. "
            "Save each sheet that you want as a file of its own."
        )
    for sheet in chosen:
        yield from enumerate(rows_of(sheet), 1)
    book.close()


def _has_number(row: Row) -> bool:
    return any(map(_NUMBER.fullmatch, row))


def _is_title(earlier: Row, header: Row) -> bool:
    """If not, the table began earlier, and `header` is data that holds a word like "comment"."""
    narrower = _filled(earlier) + (not earlier[0]) < _filled(header) or _filled(earlier) == 1
    return narrower or (_has_number(earlier) and not _has_number(header))


def _first_row(sample: list[Row], names: Collection[str]) -> tuple[int, bool]:
    """Where the table starts, under any title, and whether that row is a header."""
    counts = Counter(_filled(row) for row in sample if _filled(row))
    least = min(2, counts.most_common(1)[0][0])
    top = [(at, row) for at, row in enumerate(sample) if _filled(row) >= least]
    for place, (at, row) in enumerate(top[: 20 if least > 1 else 3]):
        is_named = any(column_key(cell) in names for cell in row)
        has_titles = all(_is_title(earlier, row) for _, earlier in top[:place])
        if is_named and has_titles and (not _has_number(row) or _filled(row) > 2):
            return at, True
    at, row = top[0]
    recurs = any(
        cell.strip() and [cell] == other[column : column + 1]
        for _, other in top[1:]
        for column, cell in enumerate(row)
    )
    is_data = _has_number(row) or any(map(_STATEMENT.fullmatch, row))
    return at, not (is_data or recurs)


def _even(
    rows: Iterable[tuple[int, Row]], width: int, delimiter: str, path: Path
) -> Iterator[tuple[int, Row]]:
    for line, row in rows:
        if len(row) > width and _filled(row[width:]):
            raise InputError(
                f"{path}, line {line}: {len(row)} fields where the table has {width}. "
                f"Put quotation marks around a field that holds {delimiter!r}."
            )
        elif width == 1 or any(map(str.strip, row)):  # in one column, an empty row is a value
            yield line, row if len(row) == width else (row + [""] * width)[:width]


def read_sheet(path: Path, names: Collection[str], encoding: str | None = None) -> Sheet:
    """The table in a file. `names` are column keys by which its header can be recognised."""
    if extension(path) in {".xlsx", ".xlsm"}:
        rows, delimiter = _workbook(path, names), " "
    else:
        rows, delimiter = _delimited(path, names, encoding)
    sample = list(islice(rows, _SAMPLE))
    if not any(_filled(row) for _, row in sample):
        return Sheet(None, iter([]), 0)
    start, has_header = _first_row([row for _, row in sample], names)
    first = sample[start][1]
    if delimiter == " ":  # a workbook's rows leave out their empty last cells
        first = first + [""] * (max(len(row) for _, row in sample[start:]) - len(first))
    body = chain(sample[start + has_header :], rows)
    header = [cell.strip() for cell in first] if has_header else None
    titles = sum(bool(_filled(row)) for _, row in sample[:start])
    return Sheet(header, _even(body, len(first), delimiter, path), len(first), titles)
