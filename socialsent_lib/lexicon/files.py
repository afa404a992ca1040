"""Lexicon files: ours with its companion, SocialSent's, VADER's and JSON objects."""

import json
import math
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.corpus.tokens import fold
from socialsent_lib.lexicon.evidence import Evidence
from socialsent_lib.lexicon.table import LABELS, label_of, make_table
from socialsent_lib.messages import InputError, note
from socialsent_lib.reading.records import parse_json
from socialsent_lib.reading.sheets import column_key, read_sheet
from socialsent_lib.reading.streams import extension
from socialsent_lib.seed_files import polarity_of
from socialsent_lib.storage import (
    COMPANION_SUFFIX,
    as_cell,
    check_stamp,
    check_target,
    from_cell,
    save_text,
    stamp,
    whole_files,
    write_rows,
)

_WORD_COLUMNS = ("word", "term", "token", "stem")
_SCORE_COLUMNS = ("score", "mean", "sentiment", "valence", "polarity", "value", "label")
_TRUE = {"true", "1", "1.0", "yes", "wahr", "vrai", "verdadero"}  # as spreadsheets write it
_BLANK = {"", "na", "nan", "n/a", "#n/a"}
_THOUSANDS = re.compile(r"[,.'\s](?=\d{3}\b)")
VADER_RANGE = 4.0


def companion(path: Path) -> Path:
    return path.with_name(path.stem + COMPANION_SUFFIX)


def write_lexicon(
    path: Path,
    table: pd.DataFrame,
    provenance: dict[str, Any],
    evidence: Evidence,
    force: bool = False,
) -> None:
    if path.suffix.lower() != ".csv":
        raise InputError(f"{path}: a lexicon is saved as .csv. For other formats, use export.")
    check_target(path, "lexicon", force)
    check_target(companion(path), "lexicon companion", force)
    sample = table["score"].iloc[:: max(1, len(table) // 200)].to_dict()
    head = json.dumps(stamp("lexicon") | {"provenance": provenance}, indent=1, ensure_ascii=False)
    bulk = json.dumps({"sample": sample, "evidence": evidence.to_json()}, separators=(",", ":"))
    with whole_files(path, companion(path)) as (rows, about):
        write_rows(table.reset_index(), rows)
        about.write_text(f"{head[:-2]},\n{bulk[1:]}\n", "utf-8")


def export_lexicon(path: Path, table: pd.DataFrame, layout: str, force: bool = False) -> None:
    if layout == "vader":  # it looks up single words, and reads no apostrophe that we might add
        table = table[[" " not in word and as_cell(word) == word for word in table.index]]
    scale = VADER_RANGE / table["score"].abs().max() if layout == "vader" else 1
    rows = zip(table.index, table["score"] * scale, table["std"].fillna(0) * scale, strict=True)
    ratings = "\t[]" if layout == "vader" else ""
    text = "".join(f"{as_cell(word)}\t{mean:.4f}\t{std:.4f}{ratings}\n" for word, mean, std in rows)
    # NLTK's VADER takes a last line break for one more entry, and fails on it.
    save_text(text[:-1] if layout == "vader" else text, path, "exported lexicon", force)


def read_companion(path: Path, table: pd.DataFrame) -> tuple[dict[str, Any], Evidence]:
    """The provenance and evidence, unless they belong to another lexicon of the same name."""
    if not companion(path).exists():
        return {"source": path.name}, Evidence()
    try:
        saved = json.loads(companion(path).read_bytes())
    except ValueError as error:
        raise InputError(
            f"{companion(path)} is damaged. Delete it to load the scores without their evidence."
        ) from error
    check_stamp(saved, "lexicon", companion(path))
    gaps = (pd.Series(saved["sample"], dtype=float) - table["score"]).dropna().abs()
    if (gaps > 0.006).mean() > 0.5:  # a few edits, or rounding to two places, do no harm
        note(f"{companion(path).name} describes other scores than {path.name}, and is not used.")
        return {"source": path.name}, Evidence()
    return saved["provenance"], Evidence.from_json(saved["evidence"])


def _numbers(cells: list[str], lines: list[int], path: Path, column: str) -> np.ndarray:
    values = []
    for line, cell in zip(lines, cells, strict=True):
        try:
            value = float(cell)
        except ValueError:
            value = 0 if cell.strip().lower() == "neutral" else polarity_of(cell)
        if not math.isfinite(value) and (column == "score" or cell.strip().lower() not in _BLANK):
            raise InputError(f"{path}, line {line}: the {column} {cell!r} is not a number.")
        values.append(value)
    return np.array(values, float)


def _sheet_columns(path: Path, encoding: str | None) -> tuple[dict[str, list[str]], list[int]]:
    sheet = read_sheet(path, (*_WORD_COLUMNS, *_SCORE_COLUMNS), encoding)
    rows, header = list(sheet.rows), [column_key(name) for name in sheet.header or []]
    if sheet.header and sheet.width > 1 and not math.isnan(polarity_of(sheet.header[1])):
        header, rows = [], [(1, sheet.header), *rows]
    if sheet.width < 2 or not rows:
        raise InputError(f"{path} is not a lexicon: it needs a column of words and one of scores.")
    header = header or ["word", "score", "std"]
    word = next((header.index(name) for name in _WORD_COLUMNS if name in header), 0)
    score = next((header.index(name) for name in _SCORE_COLUMNS if name in header), int(not word))
    header[word], header[score] = "word", "score"
    cells = zip(*(row for _, row in rows), strict=True)
    columns = {name: list(column) for name, column in zip(header, cells, strict=False) if name}
    return columns, [line for line, _ in rows]


def read_table(path: Path, encoding: str | None) -> pd.DataFrame:
    if extension(path) == ".json":
        entries = parse_json(path, encoding)
        if not isinstance(entries, dict) or not entries:
            raise InputError(f"{path} is not a lexicon: expected an object of words and scores.")
        columns = {"word": list(entries), "score": list(map(str, entries.values()))}
        lines = [1] * len(entries)
    else:
        columns, lines = _sheet_columns(path, encoding)
    written = [from_cell(cell.strip()) for cell in columns.pop("word")]
    given: dict[str, Any] = {}
    for name, cells in columns.items():
        if name in {"count", "round"}:  # whole numbers, so any mark parts the thousands
            cells = [_THOUSANDS.sub("", cell) for cell in cells]
        if name in {"score", "std", "count", "round"}:
            given[name] = _numbers(cells, lines, path, name)
        elif name in {"seed", "name"}:
            given[name] = np.array([cell.strip().lower() in _TRUE for cell in cells])
        elif name not in {"words", "toneless"}:
            given[name] = np.array([from_cell(cell) for cell in cells], object)
    given |= {"round": given["round"].astype(int)} if "round" in given else {}
    if not any(written):
        raise InputError(f"{path} is not a lexicon: its column of words is empty.")
    labels = np.array([label.strip().lower() for label in given.get("label", [""])], object)
    given["label"] = np.where(np.isin(labels, LABELS), labels, label_of(given["score"]))
    words = [fold(word) for word in written]
    table = make_table(words, as_written=np.array(written) == np.array(words), **given)
    return _one_row_a_word(table, path)


def _one_row_a_word(table: pd.DataFrame, path: Path) -> pd.DataFrame:
    """Of `Good` and `good`, the one in lower case; of exact repeats, the mean."""
    as_written = table.pop("as_written")
    if table.index.is_unique and "" not in table.index:
        return table
    preferred = as_written == as_written.groupby(level=0).transform("max")
    kept = table[preferred.to_numpy() & (table.index != "")]
    kept = kept.assign(score=kept.groupby(level=0)["score"].transform("mean"))
    kept = kept[~kept.index.duplicated()]
    note(f"{path.name}: {len(table) - len(kept):,} rows repeat a word or have none; merged them.")
    return kept.sort_values("score", ascending=False, kind="stable")
