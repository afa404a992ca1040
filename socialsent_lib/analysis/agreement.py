"""The SentProp paper's measures of how far two lexicons agree (sections 5 and 6)."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import TypeAlias

import numpy as np
import pandas as pd

from socialsent_lib.analysis.evaluation import class_mass_labels, tau
from socialsent_lib.analysis.gold import INQUIRER_SHARES
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.space.model import Space

Scores: TypeAlias = Lexicon | pd.Series


def _series(lexicon: Scores) -> pd.Series:
    return lexicon.table["score"] if isinstance(lexicon, Lexicon) else lexicon


def tau_25(first: Scores, second: Scores) -> float:
    """Kendall's tau over the words that are in the top quarter by |score| of both lexicons."""
    a, b = (s[s.abs() >= s.abs().quantile(0.75)] for s in map(_series, (first, second)))
    a, b = a.align(b, join="inner")
    return tau(a.to_numpy(), b.to_numpy())


def sample_pairs(
    lexicons: Mapping[str, Scores], count: int = 1000, random_seed: int = 0
) -> pd.DataFrame:
    """tau-25% for random pairs of lexicons that share at least half of each one's words."""
    words = {name: set(_series(lexicon).index.tolist()) for name, lexicon in lexicons.items()}
    pairs, rows = list(combinations(words, 2)), []
    for at in np.random.default_rng(random_seed).permutation(len(pairs)):
        a, b = pairs[at]
        if 2 * len(words[a] & words[b]) >= max(len(words[a]), len(words[b])):
            rows.append((a, b, tau_25(lexicons[a], lexicons[b])))
        if len(rows) == count:
            break
    return pd.DataFrame(rows, columns=["first", "second", "tau_25"])


def label_changes(early: Iterable[Scores], late: Iterable[Scores]) -> pd.Series:
    """Between the mean scores of two spans, each cut at the General Inquirer's class shares:
    the percentage of words whose label changed, and of early polar words that switched pole.
    """
    a, b = (pd.concat(map(_series, span), axis=1).mean(axis=1) for span in (early, late))
    shared = a.index.intersection(b.index).sort_values()
    before, after = (class_mass_labels(s[shared].to_numpy(), INQUIRER_SHARES) for s in (a, b))
    changed, switched = (
        np.mean(before != after),
        np.mean(after[before != 0] == -before[before != 0]),
    )
    return pd.Series({"words": len(shared), "changed": 100 * changed, "switched": 100 * switched})


def similarity_over_time(
    spaces: Mapping[str, Space], word: str, neighbours: Iterable[str]
) -> pd.DataFrame:
    """Periods by neighbours: each one's cosine with the word, empty where either is missing."""
    entries = list(neighbours)
    rows = {
        period: space.similarity(word).reindex(entries) if word in space.index else None
        for period, space in spaces.items()
    }
    return pd.DataFrame(rows, index=entries, dtype=float).T
