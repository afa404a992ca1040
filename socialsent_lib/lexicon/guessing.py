"""A value for a word that the lexicon lacks, from a wildcard or from words spelt like it."""

import re
from collections import defaultdict
from collections.abc import Callable, Container
from functools import cache, cached_property
from math import isnan
from statistics import fmean

import numpy as np
import pandas as pd

PRIOR_WORDS = 2  # of value zero, which hold back a piece that few words share
_WILDCARD = re.compile(r"[^\W\d_]{2}[\w'-]*\*")  # "happ*", but not the emoticon ":*"


def wildcards(entries: list[str]) -> set[str]:
    return {entry for entry in entries if entry.endswith("*") and _WILDCARD.fullmatch(entry)}


def wildcard_for(word: str, known: Container[str]) -> str | None:
    """The longest of the known wildcards that matches this word."""
    patterns = (f"{word[:end]}*" for end in range(min(len(word), 50), 1, -1))
    return next((pattern for pattern in patterns if pattern in known), None)


class Spellings:
    """The pieces that a lexicon's words are spelt with, to guess at the words that it lacks."""

    def __init__(self, words: pd.Index, pieces: Callable[[str], list[str]]) -> None:
        self._words, self._pieces = words, pieces

    @cached_property
    def _rows(self) -> dict[str, list[int]]:
        """By piece. This reads the whole lexicon, so it waits for the first unknown word."""
        rows = defaultdict(list)
        for row, word in enumerate(self._words.tolist()):
            for piece in self._pieces(word):
                rows[piece].append(row)
        return dict(rows)

    def guesser(
        self, known: pd.Series, left_out: Container[str]
    ) -> Callable[[list[str]], np.ndarray]:
        """It gives NaN for the lexicon's own words, those `left_out`, and those like no other."""
        values = known.reindex(self._words).tolist()

        @cache
        def mean_of(piece: str) -> float | None:
            own = [values[row] for row in self._rows.get(piece, ()) if not isnan(values[row])]
            return sum(own) / (len(own) + PRIOR_WORDS) if own else None

        def guess(word: str) -> float:
            if word in left_out or word in self._words:
                return np.nan
            means = [mean for mean in map(mean_of, self._pieces(word)) if mean is not None]
            return fmean(means) if means else np.nan

        return lambda words: np.array([guess(word) for word in words])
