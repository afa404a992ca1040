"""Any file of words as columns of text: for lexicons, seeds, gold lexicons and word lists."""

import csv
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from socialsent_lib.messages import InputError
from socialsent_lib.reading.nested import as_record, records_in
from socialsent_lib.reading.records import json_records, parse_json
from socialsent_lib.reading.sheets import cell_text, column_key, parse_number, read_sheet
from socialsent_lib.reading.streams import extension, lines, whole_text
from socialsent_lib.reading.texts import mended
from socialsent_lib.reading.workbooks import WORKBOOKS
from socialsent_lib.storage import from_cell

Row = tuple[int, Sequence[str]]  # a line's number, and its cells
WORD_NAMES = (
    "word", "words", "term", "terms", "token", "pattern", "patterns", "phrase", "phrases",
    "keyword", "keywords", "seed", "seeds", "entry", "lemma", "stem", "form",
)  # fmt: skip
_HEADER_NAMES = (*WORD_NAMES, "score", "mean", "sentiment", "valence", "polarity", "concept")
POLES = {
    **dict.fromkeys(["positive", "positiv", "pos", "+", "posemo", "tone_pos"], 1.0),
    **dict.fromkeys(["negative", "negativ", "neg", "-", "negemo", "tone_neg", "weakneg"], -1.0),
    **dict.fromkeys(["neutral", "neut", "neu", "both", "mixed"], 0.0),
}
_SENTIWS_LINE = re.compile(r"([^\t|]+)\|[A-Z]+\t(-?\d\.\d+)(?:\t(.*))?")
_COMMENT = re.compile(r"[#;]+(\s|$)")  # but not a hashtag, or the emoticon ;)
_BULLET = re.compile(r"([-*•]|\d+[.)])\s+")
_NAMED_LIST = re.compile(r"(\w[^:,\t]*): +(\S.*)")  # as in "taxes: tax*, levy"


@dataclass(frozen=True)
class WordTable:
    path: Path
    columns: dict[str, list[str]]  # without a header: column_1, column_2 and so on
    lines: list[int]
    has_header: bool = True
    skipped: Counter[str] = field(default_factory=Counter)
    choices: set[str] = field(default_factory=set)  # such as the sheet and the encoding

    def find(self, *keys: str) -> str | None:
        """The first of these that is a column, in any letter case."""
        names = {column_key(name): name for name in reversed(self.columns)}
        return next((names[key] for key in map(column_key, keys) if key in names), None)


def signed_value(cell: str) -> float:
    """A number or the name of a pole; NaN for anything else."""
    try:
        return float(cell)
    except ValueError:
        pass
    try:
        return POLES[key] if (key := cell.strip("' ").lower()) in POLES else parse_number(cell)
    except ValueError:
        return math.nan


@contextmanager
def without_options(columns: str) -> Iterator[None]:
    """For a file given as the value of an option, and which so has no options of its own."""
    try:
        yield
    except InputError as error:
        cause, found = re.subn(
            r"(?<=\. )[^.]*\b(sheet|encoding|word|score|neutral)=.*", "", str(error)
        )
        if not found:
            raise
        raise InputError(f"{cause}Save the table as a UTF-8 CSV file with {columns}.") from None


def read_word_table(path: Path, sheet: str | None = None, encoding: str | None = None) -> WordTable:
    """A sheet, JSON, or the layout of SentiWS, MPQA, LIWC or Pattern."""
    suffix = extension(path)
    if suffix in WORKBOOKS:
        return _sheet(path, sheet, encoding)
    if sheet is not None:
        raise InputError(f"{path} is not a workbook, so it has no sheet {sheet!r}.")
    if suffix == ".json":
        return _records(path, _json_records(parse_json(path, encoding), path))
    skipped: Counter[str] = Counter()
    if suffix in (".jsonl", ".ndjson"):
        found = json_records(lines(path, encoding), path, WORD_NAMES, skipped)
        return replace(_records(path, list(filter(None, chain(*found)))), skipped=skipped)
    if suffix == ".xml":
        return _records(path, _xml_records(path, encoding))
    numbered = ((at, line.strip()) for at, line in enumerate(lines(path, encoding), 1))
    filled = ((at, line) for at, line in numbered if line)
    top = list(islice(filled, 1))
    first = top[0][1] if top else ""
    if first == "%":
        rows = _liwc_rows(filled, skipped)
        return replace(_table(path, ["word", "category"], rows), skipped=skipped)
    if "priorpolarity=" in first:
        return _table(path, ["word", "polarity"], _mpqa_rows([*top, *filled], path))
    if _SENTIWS_LINE.fullmatch(first):
        return _table(path, ["word", "score"], _sentiws_rows([*top, *filled], path))
    if _NAMED_LIST.fullmatch(first) and (named := named_lists(plain_lines(path, encoding))):
        return _table(path, ["category", "word"], named)
    return _sheet(path, None, encoding)


def plain_lines(path: Path, encoding: str | None = None) -> list[str]:
    """The lines that are neither empty nor comments, without the bullets or numbers of a list."""
    stripped = (line.strip() for line in lines(path, encoding))
    kept = [line for line in stripped if line and not _COMMENT.match(line)]
    if kept[1:] and all(map(_BULLET.match, kept)):
        return [line.split(None, 1)[1] for line in kept]
    return kept


def words_on(line: str) -> list[str]:
    """A line's words, parted by tabs, commas, semicolons or bars. Emoticons stay whole."""
    mark = re.search(r"[\w*\"] ?([;|])", line)
    delimiter = "\t" if "\t" in line else mark[1] if mark else ","
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        cells = [line]
    return [word_in(cell.strip()) for cell in cells if cell.strip(" ;")]


def word_in(cell: str) -> str:
    if cell.isalpha() and cell.isascii():
        return cell
    return " ".join(
        unicodedata.normalize("NFC", mended(from_cell(cell))).replace("\0", " ").split()
    )


def named_lists(texts: list[str]) -> list[Row]:
    """Each word after its list's name, if every line is a name and a list, and not a score."""
    found = list(filter(None, map(_NAMED_LIST.fullmatch, texts)))
    if len(found) < len(texts) or all(math.isfinite(signed_value(line[2])) for line in found):
        return []
    return [(at, (line[1], word)) for at, line in enumerate(found, 1) for word in words_on(line[2])]


def _table(path: Path, header: Sequence[str] | None, rows: Iterable[Row]) -> WordTable:
    rows = list(rows)
    if not rows:
        raise InputError(f"{path} holds no words.")
    columns: dict[str, list[str]] = {}
    for at, column in enumerate(zip(*(cells for _, cells in rows), strict=False)):
        name, cells = header[at] if header else "", [cell.strip() for cell in column]
        if name in columns:
            name = f"{name}_{at + 1}"
        if name or any(cells):
            columns[name or f"column_{at + 1}"] = cells
    return WordTable(path, columns, [line for line, _ in rows], bool(header))


def _is_entry(row: Sequence[str], below: Sequence[str] = ()) -> bool:
    """Whether a first row such as `calm,positive` is an entry, and not the columns' names."""
    keys = [column_key(cell) for cell in row]
    if {1, -1} <= {POLES.get(key) for key in keys}:  # a column for each pole
        return False
    # In `word,pos,score`, or `word,negative` above numbers, a pole's name heads a column.
    named = set(keys) & set(WORD_NAMES) and (keys[2:] or not POLES.keys() & map(column_key, below))
    values = (signed_value(key) for key in keys if not (named and key in POLES))
    return len(keys) > 1 and any(map(math.isfinite, values))


def _sheet(path: Path, sheet: str | None, encoding: str | None) -> WordTable:
    found = read_sheet(path, _HEADER_NAMES, encoding, sheet)
    header, rows = found.header, list(found.rows)
    is_named = header and column_key(header[0]) in WORD_NAMES
    if header and (
        _is_entry(header, rows[0][1] if rows else header) or (found.width == 1 and not is_named)
    ):
        rows.insert(0, (rows[0][0] - 1 if rows else 1, header))
        header = None
    poles = [POLES.get(column_key(cells[0])) for _, cells in rows[:3]]
    if not header and poles in ([1, -1], [-1, 1]):  # a row for each pole, or else two entries
        listed = [(at, [word, cells[0]]) for at, cells in rows for word in cells[1:] if word]
        rows = rows if any(_is_entry(["", row[0]]) for _, row in listed) else listed
    if found.width == 1:
        rows = [row for row in rows if row[1][0].strip() and not _COMMENT.match(row[1][0])]
        pairs = [(line, cells[0].rsplit(None, 1)) for line, cells in rows]
        if rows[1:] and all(_is_entry(pair) for _, pair in pairs[1:]):  # parted by a space
            starts_at_once = _is_entry(pairs[0][1])
            header, rows = None, pairs if starts_at_once else pairs[1:]
    return replace(_table(path, header, rows), skipped=found.skipped, choices=found.choices)


def _records(path: Path, records: list[dict[str, Any]]) -> WordTable:
    header = list(dict.fromkeys(name for record in records[:200] for name in record))
    rows = ([cell_text(record.get(name)) for name in header] for record in records)
    return _table(path, header, enumerate(rows, 1))


def _json_records(value: Any, path: Path) -> list[dict[str, Any]]:
    if isinstance(value, list):
        return [{"word": item} if isinstance(item, str) else as_record(item) for item in value]
    if not isinstance(value, dict):
        return []
    column = value.get("word")
    cells = list(column.values()) if isinstance(column, dict) else column
    if isinstance(cells, list) and all(isinstance(cell, str) for cell in cells):  # as pandas saves
        return records_in(value, {"word"}, path)
    lists = {
        name: [words] if isinstance(words, str) and math.isnan(signed_value(words)) else words
        for name, words in value.items()
    }
    if all(isinstance(words, list) for words in lists.values()):
        return [{"word": word, "category": name} for name in lists for word in lists[name]]
    return [
        {"word": word, **about} if isinstance(about, dict) else {"word": word, "score": about}
        for word, about in value.items()
    ]


def _xml_records(path: Path, encoding: str | None) -> list[dict[str, Any]]:
    try:
        root = ElementTree.fromstring(whole_text(path, encoding))
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"{path} is not valid XML: {error}.") from error
    return [dict(word.attrib) for word in root.iter("word")]


def _liwc_rows(numbered: Iterator[tuple[int, str]], skipped: Counter[str]) -> Iterator[Row]:
    """Numbered categories up to a line of %, then each word with its categories' numbers."""
    categories = {}
    for _, line in numbered:
        if line == "%":
            break
        number, *names = line.split()
        categories[number.lstrip("0")] = names[0] if names else number
    for at, line in numbered:
        word, *numbers = re.split(r"\s*\t\s*| +(?=[\d ]+$)", line)
        for number in numbers:
            if name := categories.get(number.lstrip("0")):
                yield at, (word, name)
            else:
                skipped["conditional or unknown categories"] += 1


def _mpqa_rows(numbered: list[tuple[int, str]], path: Path) -> Iterator[Row]:
    for at, line in numbered:
        fields = dict(re.findall(r"(\w+)=(\S+)", line))
        if not {"word1", "priorpolarity"} <= fields.keys():
            raise InputError(f"{path}, line {at}: expected word1 and priorpolarity, as in MPQA.")
        yield at, (fields["word1"], fields["priorpolarity"])


def _sentiws_rows(numbered: list[tuple[int, str]], path: Path) -> Iterator[Row]:
    """Each inflection takes the weight of its base form."""
    for at, line in numbered:
        if not (found := _SENTIWS_LINE.fullmatch(line)):
            raise InputError(f"{path}, line {at}: expected word|TAG and a weight, as in SentiWS.")
        forms = dict.fromkeys([found[1], *(found[3] or "").split(",")])
        yield from ((at, (form, found[2])) for form in forms if form)
