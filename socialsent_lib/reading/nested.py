"""Nested values, from JSON or Python, as records and then as columns."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.columns import Columns
from socialsent_lib.reading.sheets import column_key

Record = dict[str, Any]
_WRAPPERS = ("data", "records", "results", "items", "rows")
_ROOM, _DEPTH = 500, 6


def as_record(value: Any) -> Record:
    """An empty record for a value that can hold no text."""
    if isinstance(value, list):
        return {f"column_{number}": cell for number, cell in enumerate(value, 1)}
    return value if isinstance(value, dict) else {"text": value} if isinstance(value, str) else {}


def _lists_of_records(value: Record, above: str = "") -> Iterator[tuple[str, list[Any]]]:
    for key, inner in value.items():
        if isinstance(inner, list) and inner and isinstance(inner[0], dict):
            yield f"{above}{key}", inner
        elif isinstance(inner, dict) and not above:
            yield from _lists_of_records(inner, f"{key}.")


def records_in(value: Any, names: Collection[str], place: object) -> list[Record]:
    """The records of one whole value, in any layout that pandas or a web service writes.

    `names` are the column keys that a field of text may have.
    """
    if not isinstance(value, dict):
        return list(map(as_record, value if isinstance(value, list) else [value]))

    def named(record: Record, kind: type) -> bool:
        return any(column_key(key) in names and isinstance(v, kind) for key, v in record.items())

    cells = list(value.values())
    for key in _WRAPPERS:
        if isinstance(rows := value.get(key), list) and rows:
            if isinstance(header := value.get("columns"), list) and isinstance(rows[0], list):
                return [
                    dict(zip(map(str, header), as_record(r).values(), strict=False)) for r in rows
                ]
            if not named(value, str) or named(as_record(rows[0]), str):
                return list(map(as_record, rows))
    if named(value, str) or not value:
        return [value]
    if all(isinstance(cell, dict) for cell in cells):
        if not named(cells[0], str) and (named(value, dict) or all(map(_is_id, cells[0]))):
            index = dict.fromkeys(row for cell in cells for row in cell)
            return [{key: cell[row] for key, cell in value.items() if row in cell} for row in index]
        if len(cells) > 1 and (named(cells[0], str) or all(map(_is_id, value))):
            return [{"id": key} | cell for key, cell in value.items()]
    if len(lists := dict(_lists_of_records(value))) > 1:
        raise InputError(
            f"{place} holds several lists of records: {listed(lists)}. "
            "Save the one that you want as a file of its own."
        )
    if lists:
        return list(map(as_record, *lists.values()))
    if named(value, list) or all(isinstance(cell, list) for cell in cells):
        columns = {key: cell for key, cell in value.items() if isinstance(cell, list)}
        if len(set(map(len, columns.values()))) > 1:
            raise InputError(f"{place}: the lists {listed(columns)} must be equally long.")
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    if all(isinstance(cell, str | None) for cell in cells) and all(map(_is_id, value)):
        return [{"id": key, "text": cell} for key, cell in value.items()]
    return [value]


def _is_id(key: object) -> bool:
    return any(map(str.isdigit, str(key)))


def as_columns(
    records: list[Record],
    wanted: Collection[str],
    skipped: Counter[str],
    room: int = _ROOM,
    depth: int = _DEPTH,
) -> Columns:
    """Nested objects, such as ConvoKit's `meta`, become columns named `meta.subreddit`.

    Where keys are data, as in a count of votes by user, a column for each would take memory
    by the square. So beyond `room` keys, only the common and the `wanted` ones are kept.
    """
    uses: Counter[str] = Counter()
    for keys, count in Counter(map(tuple, records)).items():
        uses.update(dict.fromkeys(keys, count))
    names = [
        name
        for name, count in uses.items()
        if len(uses) <= room or 20 * count >= len(records) or column_key(name) in wanted
    ]
    skipped["rare JSON fields"] += len(uses) - len(names)
    table = {str(name): [record.get(name) for record in records] for name in names}
    nested = {name for name, values in table.items() if depth and dict in set(map(type, values))}
    columns: Columns = {}
    for name, values in table.items():
        if name in nested:
            objects = [value if isinstance(value, dict) else {} for value in values]
            inner = as_columns(objects, wanted, skipped, room // len(nested), depth - 1)
            columns |= {f"{name}.{key}": cells for key, cells in inner.items()}
            values = [None if isinstance(value, dict) else value for value in values]
            if not any(values):
                continue
        columns[name] = values
    if "text" in columns and (whole := columns.pop("extended_tweet.full_text", None)):
        # Twitter cuts `text` short at 140 characters.
        columns["text"] = [full or cut for full, cut in zip(whole, columns["text"], strict=True)]
    return columns
