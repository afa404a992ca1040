"""The lexicon's table, and the rules by which a word is called polar."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.messages import InputError

Z95 = 1.96
LEAST_POLAR = 1.0  # standard deviations of the whole vocabulary's scores
DECIMALS = 4
LABELS = ["negative", "neutral", "positive"]


def rounded(values: Any) -> np.ndarray:
    """Further digits are rounding error, and would only lengthen the CSV file."""
    return np.asarray(values, float).round(DECIMALS) + 0.0


def cautious(score: Any, std: Any) -> np.ndarray:
    """The end of the 95% interval that is nearer zero; zero if the interval holds it."""
    return np.sign(score) * np.maximum(np.abs(score) - Z95 * np.nan_to_num(std), 0)


def label_of(signs: Any) -> np.ndarray:
    return np.array(LABELS, object)[np.sign(signs).astype(int) + 1]


def make_table(
    words: Sequence[str],
    score: Any,
    std: Any = np.nan,
    count: Any = None,
    seed: Any = False,
    name: Any = False,
    toneless: Any = False,
    **columns: Any,
) -> pd.DataFrame:
    """Most positive first. A word with no score has no row; names and `toneless` are neutral."""
    score, std = np.asarray(score, float), np.broadcast_to(std, len(words))
    kept = np.flatnonzero(np.isfinite(score))
    polar = (np.abs(score) >= LEAST_POLAR) & ~np.logical_or(name, toneless)
    table = {
        "score": score,
        "std": std,
        "label": label_of(np.where(polar, cautious(score, std), 0)),
        "count": np.full(len(words), np.nan) if count is None else count,
        "seed": seed,
        "name": name,
    }
    frame = pd.DataFrame(table | columns, index=pd.Index(words, name="word"))
    frame["count"] = frame["count"].astype("Int64" if frame["count"].isna().any() else "int64")
    return frame.iloc[kept[np.argsort(-score[kept], kind="stable")]]


def surest_shifts(table: pd.DataFrame, count: int) -> pd.DataFrame:
    """The `count` words that moved most surely up from their prior, then those that moved down.

    Among thousands of words some move by chance, so only those with q < 0.05 are given.
    """
    if "shift_std" not in table:
        raise InputError('This lexicon has no prior. Induce one with prior="multilingual".')
    from scipy import stats  # slow to import

    table = table[table["prior"].notna() & (table["shift_std"] > 0)]
    p = 2 * stats.norm.sf((table["shift"] / table["shift_std"]).abs())
    table = table.assign(q=stats.false_discovery_control(p)).query("q < 0.05")
    table = table.assign(cautious=cautious(table["shift"], table["shift_std"]))
    sides = (table[sign * table["cautious"] > 0] for sign in (1, -1))
    ranked = (side.sort_values("cautious", key=abs, ascending=False) for side in sides)
    columns = ["score", "prior", "shift", "shift_std", "q", "count"]
    return pd.concat(side.head(count) for side in ranked)[
        [*columns, *table.columns.intersection(["forms"])]
    ]
