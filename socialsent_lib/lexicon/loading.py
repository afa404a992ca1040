"""A lexicon's table from a file, whoever made it."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.corpus.tokens import fold
from socialsent_lib.lexicon.files import Companion, read_companion
from socialsent_lib.lexicon.table import LABELS, label_of, make_table
from socialsent_lib.messages import InputError, listed, note, note_skipped
from socialsent_lib.reading.paths import find_files
from socialsent_lib.reading.word_scores import (
    WordScores,
    holds_values,
    label_key,
    numbers,
    pick,
    word_scores,
)
from socialsent_lib.reading.word_tables import WordTable, read_word_table
from socialsent_lib.seeds import BUILT_IN
from socialsent_lib.storage import from_cell

_OUR_COLUMNS = ("word", "score", "std", "label", "count", "seed")
_TRUE = {"true", "1", "1.0", "yes", "wahr", "vrai", "verdadero"}  # as spreadsheets write it
_THOUSANDS = re.compile(r"[,.'\s](?=\d{3}\b)")
_SCALES = ((0, 1), (1, 5), (1, 7), (1, 9), (0, 10), (0, 100))


def read_lexicon(
    path: Path,
    word: str | None = None,
    score: str | None = None,
    neutral: float | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> tuple[pd.DataFrame, Companion]:
    """The table and what was saved beside it. The files of a folder are parts of one lexicon."""
    skipped: Counter[str] = Counter()
    files = [file.path for file in find_files([path], skipped)] if path.is_dir() else [path]
    if len(files) > 1:  # where each may hold one pole
        neutral = neutral or 0.0
    parts, sources = [], []
    for file in files:
        cells = read_word_table(file, sheet, encoding)
        part, source = _entries(cells, word, score, neutral)
        parts.append(part)
        sources += [source, *cells.choices]
        skipped += cells.skipped
    table = _one_row_a_word(pd.concat(parts), skipped)
    if table.empty:
        raise InputError(f"{path} is not a lexicon: none of its words has a score.")
    note_skipped(+skipped)
    read = {"source": path.name, "read_as": list(dict.fromkeys(sources)), "skipped": dict(+skipped)}
    return table, read_companion(path, table) or Companion(read)


def _entries(
    cells: WordTable, word: str | None, score: str | None, neutral: float | None
) -> tuple[pd.DataFrame, str]:
    is_ours = score in (None, "score") and all(map(cells.find, _OUR_COLUMNS))
    found = word_scores(cells, word, "score" if is_ours else score, is_signed=is_ours)
    if neutral is None:
        rated = pd.Series(found.scores, found.words, name=found.source)
        neutral = 0.0 if found.is_signed else scale_middle(rated, cells.path.name)
    scores = found.scores - neutral
    cells.skipped["words with no score"] += int(np.isnan(scores).sum())
    columns = _other_columns(cells, found, is_ours) if score in (None, "score") else {}
    labels = columns.pop("label", np.full(len(scores), ""))
    words = [fold(written) for written in found.words]
    as_written = np.array(words, object) == np.array(found.words, object)
    source = f"scores from {found.source}" + (f" less {neutral:g}" if neutral else "")
    table = make_table(words, scores, as_written=as_written, given_label=labels, **columns)
    given = table.pop("given_label")
    computed = table["label"] if is_ours else label_of(table["score"])
    table["label"] = np.where(given.isin(LABELS) & (neutral == 0), given, computed)
    return table, source


def scale_middle(scores: pd.Series, place: str) -> float:
    """The middle of the scale, if these are ratings such as 1 to 9; zero for signed scores."""
    least, most = scores.min(), scores.max()
    if not 0 <= least < most:
        return 0.0
    fitting = [(a, b) for a, b in _SCALES if a <= least < (a + b) / 2 < most <= b]
    # With no score below zero, these are ratings, or else the strengths of one kind of word.
    words = scores.index.astype(str).str.lower()
    good = scores[words.isin([word for seeds in BUILT_IN.values() for word in seeds.positive])]
    bad = scores[words.isin([word for seeds in BUILT_IN.values() for word in seeds.negative])]
    for low, high in fitting[:1]:
        middle = (low + high) / 2
        is_named = re.search("valence|rating|mean|pleasant", str(scores.name).lower())
        is_central = len(scores) >= 500 and abs(scores.median() - middle) < (high - low) / 8
        is_likely = (is_named or is_central or high == 9) and not good.mean() < middle
        if is_likely or bad.mean() < middle or (good.notna().any() and bad.notna().any()):
            note(f"{place} was read as ratings from {low} to {high}, with neutral={middle:g}.")
            return middle
    if bad.max() > 0 or (bad.notna().any() and good.notna().any()):
        raise InputError(
            f"{place}: its scores run from {least:g} to {most:g}, though some words are negative. "
            "Give the score of a neutral word as neutral=, or take them as they are with neutral=0."
        )
    note(
        f"{place} has no score below zero, so no word counts as negative. "
        "If its scores are ratings, give the middle of their scale as neutral=."
    )
    return 0.0


def _other_columns(cells: WordTable, found: WordScores, is_ours: bool) -> dict[str, Any]:
    """All the columns of one of our lexicons, and the spread and labels of another's."""
    names = {name.lower(): name for name in cells.columns}
    if not cells.has_header and found.source == "column 'column_2'":
        names = {"std": "column_3"} if holds_values(cells.columns.get("column_3", [])) else {}
    kept = {"std", "label", "seed", "name"}
    if is_ours:
        kept = names.keys() - {"word", "score", "words", "toneless", "as_written", "given_label"}
    columns = {}
    for key, name in names.items():
        if key in kept:
            values, lines = pick(cells.columns[name], found.rows), pick(cells.lines, found.rows)
            columns[key] = _typed(key, values, lines, cells.path)
    return columns


def _typed(name: str, cells: list[str], lines: list[int], path: Path) -> np.ndarray:
    if name in {"seed", "name"}:
        return np.array([cell.lower() in _TRUE for cell in cells])
    if name in {"count", "round"}:  # whole numbers, so any mark parts the thousands
        cells = [cell if cell.isdigit() else _THOUSANDS.sub("", cell) for cell in cells]
        whole = numbers(WordTable(path, {name: cells}, lines), name).round().clip(0, 2**62)
        return whole if name == "count" else np.nan_to_num(whole).astype(int)
    if name == "label":
        return np.array(list(map(cache(label_key), cells)), object)
    if name == "std":
        return numbers(WordTable(path, {name: cells}, lines), name)
    try:
        return np.array([cell or "nan" for cell in cells] if any(cells) else cells, float)
    except ValueError:
        return np.array([from_cell(cell) for cell in cells], object)


def _one_row_a_word(table: pd.DataFrame, skipped: Counter[str]) -> pd.DataFrame:
    """Of `Good` and `good`, the one in lower case; of exact repeats, the mean."""
    as_written = table.pop("as_written")
    if not table.index.is_unique:
        rows = len(table)
        table = table[(as_written == as_written.groupby(level=0).transform("max")).to_numpy()]
        scores = table.groupby(level=0)["score"]
        is_torn = (scores.transform("min") < 0) & (scores.transform("max") > 0)
        if is_torn.any():
            note(
                f"Listed as both positive and negative: {listed(table.index[is_torn].unique(), 5)}."
            )
        mean = scores.transform("mean")
        label = np.where(mean == table["score"], table["label"], label_of(mean))
        table = table.assign(score=mean, label=label)[~table.index.duplicated()]
        skipped["rows that repeat a word (merged)"] += rows - len(table)
    return table.sort_values("score", ascending=False, kind="stable")
