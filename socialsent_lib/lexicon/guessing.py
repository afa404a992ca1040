"""A value for a word that the lexicon lacks, from a wildcard or from words spelt like it."""

import re
from collections import defaultdict
from collections.abc import Callable, Container
from functools import cached_property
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


class Guesser:
    """`settled` holds the words that need no guess, or must not count."""

    def __init__(
        self, known: pd.Series, pieces: Callable[[str], list[str]], settled: Container[str]
    ) -> None:
        self._known, self._pieces, self._settled = known, pieces, settled

    @cached_property
    def _means(self) -> dict[str, float]:
        """By piece. This reads the whole lexicon, so it waits for the first unknown word."""
        sharing = defaultdict(list)
        for word, value in zip(self._known.index.tolist(), self._known.tolist(), strict=True):
            for piece in self._pieces(word):
                sharing[piece].append(value)
        return {piece: sum(own) / (len(own) + PRIOR_WORDS) for piece, own in sharing.items()}

    def _value(self, word: str) -> float:
        means = [self._means[piece] for piece in self._pieces(word) if piece in self._means]
        return fmean(means) if means else np.nan

    def values(self, words: list[str]) -> np.ndarray:
        """NaN where there is no guess."""
        return np.array([np.nan if word in self._settled else self._value(word) for word in words])
