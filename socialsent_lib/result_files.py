"""A contrast or trends as a CSV file, with a record beside it of how they were made."""

import json
from pathlib import Path

import pandas as pd

from socialsent_lib.messages import InputError, note
from socialsent_lib.storage import (
    PathLike,
    check_stamp,
    check_target,
    from_cell,
    save_table,
    save_text,
    stamp,
)

_TEXT = ("word", "group", "reason", "contexts", "phrase", "forms", "left_out")


def record_path(path: PathLike) -> Path:
    return Path(path).expanduser().with_suffix(".about.json")


def save_result(table: pd.DataFrame, path: PathLike, kind: str, force: bool = False) -> None:
    """Write the table as CSV, and its `attrs` to NAME.about.json."""
    record = {**stamp("record"), "checksum": _checksum(table), "attrs": table.attrs}
    check_target(record_path(path), "record", force)
    save_table(table, path, kind, force)
    save_text(
        json.dumps(record, ensure_ascii=False, default=str), record_path(path), "record", force
    )


def load_result(path: PathLike) -> pd.DataFrame:
    """What `save_result` wrote. Without its record, the table has no `attrs`."""
    try:
        table = pd.read_csv(
            path, dtype=dict.fromkeys(_TEXT, str), keep_default_na=False, na_values=[""]
        )
    except ValueError as error:
        raise InputError(f"{path} is damaged ({error}). Write it again.") from error
    for name in table.columns.intersection(_TEXT):
        table[name] = table[name].fillna("").map(from_cell)
    table = table.set_index(["word", "group"] if "group" in table else "word")
    if (beside := record_path(path)).is_file():
        try:
            record = json.loads(beside.read_bytes())
            check_stamp(record, "record", beside)
            checksum, attrs = float(record["checksum"]), dict(record["attrs"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{beside} cannot be read. Delete it to do without it.") from error
        if abs(checksum - _checksum(table)) < 1e-6:
            table.attrs = attrs
        else:
            note(f"{beside.name} describes other results than {Path(path).name}, and is not used.")
    return table


def _checksum(table: pd.DataFrame) -> float:
    """It tells one result from another, and survives sorting the rows."""
    estimates = table["change" if "change" in table else "difference"]
    return float(pd.to_numeric(estimates, errors="coerce").sum())
