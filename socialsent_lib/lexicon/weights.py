"""Weights that self-training adds to a lexicon's scores when it scores documents."""

from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.corpus.tokens import MARK_TEXT
from socialsent_lib.lexicon.table import DECIMALS

PAIRED_WORDS = 2000  # only the commonest words form pairs, so a pair is a cell of a square table
_SIDE = PAIRED_WORDS + 1
_UNIT = 10**DECIMALS
_ROUNDING = 0.006  # a spreadsheet may have kept two decimals


def pair_cells(ids: np.ndarray, offsets: np.ndarray, places: np.ndarray) -> np.ndarray:
    """For each token, the cell of the pair that it ends.

    `places` numbers the words that form pairs from one, and gives the others zero. Nothing is
    paired across a mark or between documents.
    """
    own = np.append(places, [0] * len(MARK_TEXT)).astype(np.int32).take(ids)
    before = np.zeros(len(ids) + 1, np.int32)
    np.multiply(own, _SIDE, out=before[1:])
    before[offsets] = 0
    return np.add(own, before[:-1], out=own)


def frequent_pairs(cells: np.ndarray, least: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows of the two words of each pair that occurs `least` times, and the pair's cell."""
    found = np.flatnonzero(np.bincount(cells) >= least)
    pairs = np.column_stack(np.divmod(found, _SIDE)) - 1
    real = pairs.min(axis=1) >= 0
    return pairs[real], found[real]


@dataclass(frozen=True, eq=False, repr=False)
class Weights:
    """In a document, a word is worth (1 - share) times its centred score, plus its weight."""

    share: float
    words: list[str]  # most frequent first
    scores: np.ndarray  # the lexicon's, from which the weights were learned
    of_words: np.ndarray
    pairs: np.ndarray  # two rows of `words` each
    of_pairs: np.ndarray

    def __repr__(self) -> str:
        return f"<Weights: {len(self.words):,} words, {len(self.pairs):,} pairs>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Weights.from_json, (self.to_json(),)  # without the square table

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def rows_of(self, words: list[str]) -> np.ndarray:
        """-1 for a word that has no row."""
        return np.fromiter(map(self._index.get, words, repeat(-1)), int, len(words))

    @cached_property
    def by_cell(self) -> np.ndarray:
        table = np.zeros((_SIDE, _SIDE))
        table[*self.pairs.T + 1] = self.of_pairs
        return table.ravel()

    def belong_to(self, table: pd.DataFrame) -> bool:
        """Whether the table still has the words and scores that these were learned from."""
        if len(table) != len(self.words):
            return False
        rows = self.rows_of(table.index.tolist())
        gaps = np.abs(table["score"].to_numpy(float) - self.scores[rows])
        return bool(rows.min() >= 0 and gaps.max() <= _ROUNDING)

    def to_json(self) -> dict[str, Any]:
        whole = {
            name: np.rint(getattr(self, name) * _UNIT).astype(int).tolist()
            for name in ("scores", "of_words", "of_pairs")
        }
        about = {"share": self.share, "per_unit": _UNIT, "words": self.words}
        return about | whole | {"pairs": self.pairs.T.tolist()}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Weights":
        words, share = list(saved["words"]), float(saved["share"])
        scores, of_words, of_pairs = (
            np.array(saved[name], int) / saved["per_unit"]
            for name in ("scores", "of_words", "of_pairs")
        )
        pairs = np.array(saved["pairs"], int).T
        if (
            not scores.shape == of_words.shape == (len(set(words)),) == (len(words),)
            or pairs.shape != (len(of_pairs), 2)
            or ((pairs < 0) | (pairs >= min(PAIRED_WORDS, len(words)))).any()
            or not 0 <= share <= 1
        ):
            raise ValueError("the weights do not fit their words")
        return cls(share, words, scores, of_words, pairs, of_pairs)
