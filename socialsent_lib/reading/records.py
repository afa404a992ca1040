"""Files with columns (sheets, JSON Lines, Parquet) as chunks of records."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from socialsent_lib.messages import InputError
from socialsent_lib.reading.sheets import read_sheet
from socialsent_lib.reading.streams import chunks, lines, whole_text

Columns = dict[str, list[Any]]
MALFORMED = "malformed JSON lines"


def sheet_records(
    path: Path, names: Collection[str], encoding: str | None, skipped: Counter[str]
) -> Iterator[Columns]:
    sheet = read_sheet(path, names, encoding)
    skipped["title lines"] += sheet.title_lines
    header: list[str] = []
    for number, name in enumerate(sheet.header or [""] * sheet.width, 1):
        header.append(f"{name}_{number}" if name in header else name or f"column_{number}")
    for chunk in chunks((row for _, row in sheet.rows), lambda row: sum(map(len, row))):
        yield dict(zip(header, map(list, zip(*chunk, strict=True)), strict=True))


def _as_columns(records: list[dict[str, Any]]) -> Columns:
    """Nested objects, such as ConvoKit's `meta`, become columns named `meta.subreddit`."""
    names = dict.fromkeys(name for keys in dict.fromkeys(map(tuple, records)) for name in keys)
    columns: Columns = {}
    for name in names:
        values = [record.get(name) for record in records]
        if dict in set(map(type, values)):
            nested = _as_columns([value if isinstance(value, dict) else {} for value in values])
            columns |= {f"{name}.{inner}": cells for inner, cells in nested.items()}
            values = [None if isinstance(value, dict) else value for value in values]
            if not any(values):
                continue
        columns[name] = values
    return columns


def _as_record(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {"text": value} if isinstance(value, str) else {}


def _json_lines(path: Path, encoding: str | None, skipped: Counter[str]) -> Iterator[Columns]:
    """A malformed line is counted, and keeps its place as an empty record."""
    decode, total, bad = json.JSONDecoder(strict=False).decode, 0, []
    numbered = (pair for pair in enumerate(lines(path, encoding), 1) if pair[1].strip())
    for chunk in chunks(numbered, lambda pair: len(pair[1])):
        records = []
        for number, line in chunk:
            try:
                records.append(_as_record(decode(line)))
            except (ValueError, RecursionError):
                records.append({})
            if not records[-1]:
                bad.append(number)
        total += len(chunk)
        if 2 * len(bad) >= total:
            raise InputError(
                f"{path}: {len(bad):,} of {total:,} lines are not JSON objects, first line "
                f"{bad[0]}. JSON Lines has one object on each line; for plain text, use .txt."
            )
        yield _as_columns(records) or {"text": [None] * len(records)}
    skipped[MALFORMED] += len(bad)


def json_records(path: Path, encoding: str | None, skipped: Counter[str]) -> Iterator[Columns]:
    """Whatever it is called, the file holds one array of records or JSON Lines."""
    first = next((line for line in lines(path, encoding) if line.strip()), "")
    if not first.lstrip().startswith("["):
        yield from _json_lines(path, encoding, skipped)
        return
    records = parse_json(path, encoding)
    if records:
        yield _as_columns([_as_record(record) for record in records])


def parse_json(path: Path, encoding: str | None = None) -> Any:
    try:
        return json.loads(whole_text(path, encoding), strict=False)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from error


def parquet_records(path: Path) -> Iterator[Columns]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        for batch in pq.ParquetFile(path).iter_batches(batch_size=4096):
            yield pa.Table.from_batches([batch]).flatten().to_pydict()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} cannot be read as Parquet: {error}") from error
