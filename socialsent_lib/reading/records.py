"""Files with columns (sheets, JSON, Parquet) as chunks of records."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from socialsent_lib.messages import InputError
from socialsent_lib.reading.columns import Columns
from socialsent_lib.reading.nested import Record, as_record, records_in
from socialsent_lib.reading.sheets import Sheet
from socialsent_lib.reading.streams import chunks, joined, whole_text

_JSON = json.JSONDecoder(strict=False)


def sheet_records(sheet: Sheet, choices: set[str], skipped: Counter[str]) -> Iterator[Columns]:
    header: dict[str, None] = {}
    for number, name in enumerate(sheet.header or [""] * sheet.width, 1):
        name = name or f"column_{number}"
        while name in header:
            name = f"{name}_{number}"
        header[name] = None
    for chunk in chunks((row for _, row in sheet.rows), lambda row: sum(map(len, row))):
        yield dict(zip(header, map(list, zip(*chunk, strict=True)), strict=True))
    choices |= sheet.choices
    skipped += sheet.skipped


def _object(line: str) -> Record:
    try:
        value, end = _JSON.raw_decode(line := line.strip())  # quicker than `decode`
    except (ValueError, RecursionError):
        return {}
    if end < len(line):
        return {}
    return value if type(value) is dict else {"text": value} if type(value) is str else {}


def _json_lines(
    numbered: Iterable[tuple[int, str]], path: Path, skipped: Counter[str]
) -> Iterator[list[Record]]:
    """A malformed line is counted, and keeps its place as an empty record."""
    total, bad = 0, []
    for chunk in chunks(numbered, lambda pair: len(pair[1])):
        records: list[Record] = []
        for number, line in chunk:
            if not (record := _object(line)):
                bad.append(number)
            page = record.get("data")  # a web service's answers, saved one a line
            if page and isinstance(page, list) and isinstance(page[0], dict) and "text" in page[0]:
                records += map(as_record, page)
            else:
                records.append(record)
        total += len(chunk)
        if 2 * len(bad) >= total:
            raise InputError(
                f"{path}: {len(bad):,} of {total:,} lines are not JSON objects, first line "
                f"{bad[0]}. JSON Lines has one object on each line; for plain text, use .txt."
            )
        yield records
    skipped["malformed JSON lines"] += len(bad)


def json_records(
    lines: Iterator[str], path: Path, names: Collection[str], skipped: Counter[str]
) -> Iterator[list[Record]]:
    """Whatever it is called, the file holds JSON Lines or one value."""
    numbered = (pair for pair in enumerate(lines, 1) if pair[1].strip())
    head = next(chunks(islice(numbered, 20), lambda pair: len(pair[1]) // 16), [])
    objects = sum(line.startswith("{") and bool(_object(line)) for _, line in head[1:])
    if not head or head[0][1].lstrip()[0] not in "[{":
        is_lines = True
    else:
        is_lines = len(head) > 1 and (bool(_object(head[0][1])) or 2 * objects >= len(head))
    if is_lines:
        yield from _json_lines(chain(head, numbered), path, skipped)
    else:
        text = joined((line for _, line in chain(head, numbered)), path, "\n")
        yield from chunks(records_in(_parsed(text, path), names, path), lambda _: 0)


def _parsed(text: str, path: Path) -> Any:
    try:
        return _JSON.decode(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from error


def parse_json(path: Path, encoding: str | None = None) -> Any:
    return _parsed(whole_text(path, encoding), path)


def parquet_records(path: Path) -> Iterator[Columns]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        for batch in pq.ParquetFile(path).iter_batches(batch_size=4096):
            yield pa.Table.from_batches([batch]).flatten().to_pydict()
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{path} cannot be read as Parquet: {error}") from error
