"""Writing files: whole or not at all, never over other work, and with text kept as text."""

import glob
import json
import math
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from socialsent_lib.messages import InputError

PathLike = str | os.PathLike[str]
FORMAT_VERSIONS = {"lexicon": 2}  # every other kind is at version 1
_ALIGNMENT = 64
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_QUOTED = re.compile(r'[",\r\n]')
_SPECIAL = f"^{_FORMULA.pattern}|{_QUOTED.pattern}"
_ROWS_AT_ONCE = 50_000
COMPANION_SUFFIX = ".socialsent.json"
# How each kind of result begins. A file that begins otherwise is someone's other work.
_BEGINNINGS = {
    "lexicon": r"word,score,std,label,count,seed,name\b",
    "lexicon companion": r'{\s*"format": "socialsent lexicon"',
    "exported lexicon": r"[^\t\n]+\t-?\d+\.\d{4}\t\d+\.\d{4}(\t\[\])?(\n|$)",
    "table of scores": r"score,se,matched,tokens,coverage\b",
    "contrast": r"word,score_a,score_b,difference,se,p,q\b",
    "trend": r"word,(\w+,)*change,(\w+,)*p,q\b",
    "table of mentions": r"word,form,document,tone\b",
    "validation": r"measure,(\w+,)*(\w+)_low,\2_high\b",
    "table of disagreements": r"document,code,score,gap,words,text\b",
    "report": r'(?s)<!doctype html>.*(<meta name="generator" content="socialsent|'
    r"; script-src 'unsafe-inline'\">\n<title>(Lexicon: |Sentiment lexicon))",  # as 0.1 began
    "record": r'{"format": "socialsent record"',
    "corpus": r'{"format": "socialsent corpus"',
    "space": r'{"format": "socialsent space"',
}


def is_result(path: PathLike, kind: str) -> bool:
    """Whether this is a file that begins as our results of this kind do."""
    if not Path(path).expanduser().is_file() or kind not in _BEGINNINGS:
        return False
    with Path(path).expanduser().open("rb") as file:
        return bool(re.match(_BEGINNINGS[kind], file.read(4096).decode("utf-8-sig", "replace")))


def check_target(path: PathLike, kind: str, force: bool = False) -> None:
    """Refuse to replace a file, unless it is empty, an earlier result of this kind, or forced."""
    target = Path(path).expanduser()
    if target.resolve().name.lower().endswith(COMPANION_SUFFIX) and kind != "lexicon companion":
        raise InputError(f"{path} is the name of a lexicon's companion file. Choose another name.")
    if not force and target.is_file() and target.stat().st_size and not is_result(path, kind):
        raise InputError(
            f"{path} exists, and is not an earlier {kind} from socialsent. "
            "Choose another name, or replace it with force=True."
        )


def check_not_input(path: PathLike, inputs: Iterable[PathLike | None]) -> None:
    """Refuse to replace any of these files or globs, however the two paths are spelt."""
    target = Path(path).expanduser()
    if not target.is_file():
        return
    for given in filter(None, inputs):
        pattern = os.path.expanduser(given)  # noqa: PTH111
        for match in [pattern, *glob.glob(pattern, recursive=True)]:  # noqa: PTH207
            if os.path.isfile(match) and target.samefile(match):  # noqa: PTH113
                raise InputError(f"{path} would overwrite the input {match}. Choose another name.")


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name[:40]}.{secrets.token_hex(4)}.partial")


@contextmanager
def whole_files(*paths: PathLike) -> Iterator[list[Path]]:
    """Temporary paths, which take the place of `paths` once the block has written them all."""
    targets = [Path(path).expanduser().resolve() for path in paths]
    for target in targets:
        if target.exists() and not target.is_file():
            raise InputError(f"{target} is a folder or a device. Name a file to write.")
        target.parent.mkdir(parents=True, exist_ok=True)
    partials = [_beside(target) for target in targets]
    try:
        yield partials
        for partial, target in zip(partials, targets, strict=True):
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, partial)
        for partial, target in zip(partials, targets, strict=True):
            partial.replace(target)
    finally:
        for partial in partials:
            partial.unlink(missing_ok=True)


@contextmanager
def whole_file(path: PathLike) -> Iterator[Path]:
    with whole_files(path) as (partial,):
        yield partial


@contextmanager
def whole_folder(target: Path) -> Iterator[Path]:
    """As `whole_file`, for a folder that the program owns: an earlier one is replaced."""
    partial, earlier = _beside(target), target.with_name(f".{target.name}.earlier")
    if earlier.exists() and not target.exists():  # killed between the two renames below
        earlier.rename(target)
    partial.mkdir(parents=True)
    try:
        yield partial
        shutil.rmtree(earlier, ignore_errors=True)
        if target.exists():
            target.rename(earlier)
        partial.rename(target)
        shutil.rmtree(earlier, ignore_errors=True)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def as_cell(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    risky = isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value)
    return f"'{value}" if risky else value


def from_cell(text: str) -> str:
    return text[1:] if text.startswith("'") and as_cell(text[1:]) == text else text


def _cells(column: pd.Series) -> pa.Array:
    """A column as a CSV file spells it. Arrow does this many times as fast as pandas."""
    if column.dtype.kind in "iuf":
        cells = pa.array(column, from_pandas=True).cast(pa.string())
        if column.dtype.kind == "f":  # so that 1.0 is not read back as a whole number
            whole = pc.ascii_is_decimal(pc.ascii_ltrim(cells, "-"))
            cells = pc.if_else(whole, pc.binary_join_element_wise(cells, ".0", ""), cells)
        return cells.fill_null("")
    written = column.astype(str).to_numpy(object, copy=True)
    written[column.isna().to_numpy()] = ""
    special = pc.match_substring_regex(pa.array(written, pa.large_string()), _SPECIAL)
    rows = np.flatnonzero(special)
    for row, value in zip(rows, column.iloc[rows].tolist(), strict=True):
        text = as_cell(value) if isinstance(value, str) else written[row]
        written[row] = '"' + text.replace('"', '""') + '"' if _QUOTED.search(text) else text
    return pa.array(written, pa.string())


def _lines(table: pd.DataFrame) -> str:
    rows = pc.binary_join_element_wise(*(_cells(column) for _, column in table.items()), ",")
    return "".join((row or '""') + "\n" for row in rows.to_pylist())


def csv_text(table: pd.DataFrame, header: bool = True) -> Iterator[str]:
    """The table without its index, a part at a time."""
    if header:
        yield ",".join(_cells(pd.Series(table.columns, dtype=object)).to_pylist()) + "\n"
    for start in range(0, len(table), _ROWS_AT_ONCE):
        yield _lines(table.iloc[start : start + _ROWS_AT_ONCE])


def write_rows(table: pd.DataFrame, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(csv_text(table))


def save_text(text: str, path: PathLike, kind: str, force: bool = False) -> None:
    check_target(path, kind, force)
    with whole_file(path) as partial:
        partial.write_text(text, "utf-8", "backslashreplace", newline="\n")


def save_table(
    table: pd.DataFrame, path: PathLike, kind: str | None = None, force: bool = False
) -> None:
    """Write a CSV file that is safe to open in a spreadsheet. A named index becomes columns.

    Give `kind` for a path that a user chose; leave it out in a folder that the program owns.
    """
    if kind:
        check_target(path, kind, force)
    with whole_file(path) as partial:
        write_rows(table.reset_index(drop=not any(table.index.names)), partial)


def save_stream(
    tables: Iterable[pd.DataFrame], path: PathLike, kind: str, force: bool = False
) -> tuple[int, dict[Any, Any]]:
    """Write tables as one CSV file with the first one's columns.

    Returns the number of rows, and the `attrs` of the last table.
    """
    check_target(path, kind, force)
    rows, columns = 0, None
    with whole_file(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        for table in tables:
            file.writelines(csv_text(table.reindex(columns=columns), header=columns is None))
            rows, columns = rows + len(table), table.columns if columns is None else columns
        if not rows:
            raise InputError("The input is empty: it holds no document.")
    return rows, table.attrs


def stamp(kind: str) -> dict[str, Any]:
    return {"format": f"socialsent {kind}", "format_version": FORMAT_VERSIONS.get(kind, 1)}


def check_stamp(header: Any, kind: str, path: PathLike) -> None:
    if not isinstance(header, dict) or header.get("format") != stamp(kind)["format"]:
        raise InputError(f"{path} is not a saved {kind}.")
    if not isinstance(header.get("format_version"), int):
        raise InputError(f"{path} is damaged: it has no format_version. Save the {kind} again.")
    if header["format_version"] > stamp(kind)["format_version"]:
        raise InputError(f"{path} was saved by a later version of socialsent. Upgrade to open it.")


def save_arrays(
    path: PathLike,
    kind: str,
    header: Mapping[str, Any],
    arrays: Mapping[str, np.ndarray],
    force: bool = False,
) -> None:
    """One line of JSON, then each array's raw bytes on a 64-byte boundary, ready to be mapped."""
    check_target(path, kind, force)
    layout = {name: [array.dtype.str, array.shape] for name, array in arrays.items()}
    with whole_file(path) as partial, partial.open("wb") as file:
        file.write(json.dumps({**stamp(kind), **header, "arrays": layout}).encode() + b"\n")
        for array in arrays.values():
            file.write(bytes(-file.tell() % _ALIGNMENT))
            file.write(np.ascontiguousarray(array).data)


def saved_kind(path: PathLike) -> str | None:
    """What `save_arrays` stored in this file, or None for any other file."""
    if not Path(path).expanduser().is_file():
        return None
    with Path(path).expanduser().open("rb") as file:
        found = re.match(rb'{"format": "socialsent (\w+)"', file.read(64))
    return found[1].decode() if found else None


def load_arrays(path: PathLike, kind: str) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    if saved_kind(path) != kind:
        raise InputError(f"{path} is missing, or is not a saved {kind}.")
    with Path(path).expanduser().open("rb") as file:
        line = file.readline()
        whole = np.asarray(np.memmap(file, np.uint8, "c"))
        if os.name == "nt":  # Windows cannot replace a file while it is mapped
            whole = whole.copy()
    arrays, end = {}, len(line)
    try:
        header = json.loads(line)
        check_stamp(header, kind, path)
        for name, (dtype, shape) in header["arrays"].items():
            start = end + -end % _ALIGNMENT
            arrays[name] = np.frombuffer(whole, dtype, math.prod(shape), start).reshape(shape)
            end = start + arrays[name].nbytes
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is cut short or damaged. Save the {kind} again.") from error
    return header, arrays
