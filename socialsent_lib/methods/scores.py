"""What every method takes and gives, and the bootstrap's summary of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from socialsent_lib.machine import kernel
from socialsent_lib.messages import InputError, require_range
from socialsent_lib.methods.draws import Draws
from socialsent_lib.space.neighbours import insert_ranked

EVIDENCE_WORDS = 3


@dataclass(frozen=True)
class Settings:
    runs: int = 50
    random_seed: int = 0
    neighbours: int = 25  # graph methods
    beta: float = 0.9  # sentprop
    without: tuple[str, ...] = ()  # blend: signals to leave out
    rounds: int = 200  # expansion
    parts_of_speech: Mapping[str, str] | None = None  # expansion: a list takes only its own class
    veto: Mapping[str, float] | None = None  # expansion: a list takes no word of the other sign

    def __post_init__(self) -> None:
        require_range("runs=", self.runs, 2, 1000)
        require_range("neighbours=", self.neighbours, 1, 1000)
        require_range("beta=", self.beta, 0.001, 0.999)
        require_range("rounds=", self.rounds, 0, 10_000)


@dataclass(frozen=True)
class Scores:
    """Words by the columns of `Draws.weights`, NaN where a word has no score."""

    values: np.ndarray
    # Each signal's part of column 0. With these, column 0 is the score; else the runs' mean is.
    signals: dict[str, np.ndarray] = field(default_factory=dict)
    # For each word, the rows of the few words that did most for its score; -1 for none.
    evidence_words: dict[str, np.ndarray] = field(default_factory=dict)
    columns: dict[str, Any] = field(default_factory=dict)  # more for the lexicon's table
    notes: list[str] = field(default_factory=list)


def standardise(values: np.ndarray) -> np.ndarray:
    """Zero mean and unit variance in each column, over the words that have a value."""
    known = np.isfinite(values)
    count = np.maximum(known.sum(axis=0), 1).astype(values.dtype)
    centred = np.where(known, values, 0)
    centred -= known * (centred.sum(axis=0) / count)
    spread = np.sqrt(np.einsum("i...,i...->...", centred, centred) / count)
    return np.where(known, centred / np.where(spread > 0, spread, 1), np.nan)


def summarise(scores: Scores) -> tuple[np.ndarray, np.ndarray]:
    """Each word's score, and its standard deviation over the runs."""
    runs = scores.values[:, 1:]
    runs = np.ma.masked_invalid(runs) if np.isnan(runs).any() else runs
    if not runs.shape[1]:
        return scores.values[:, 0], np.full(len(runs), np.nan)
    score = scores.values[:, 0] if scores.signals else np.ma.filled(runs.mean(axis=1), np.nan)
    if not np.any(np.abs(score) > 0):
        raise InputError("The seeds tell no words apart. Give more text, or other seeds.")
    return score, np.ma.filled(runs.std(axis=1), np.nan)


def left_out_means(values: np.ndarray, seeds: Draws) -> np.ndarray:
    """Each seed's mean score over the runs that did not draw it; NaN if there is none."""
    own = values[seeds.rows]
    undrawn = (seeds.weights[:, : own.shape[1]] == 0) & np.isfinite(own)
    with np.errstate(invalid="ignore"):
        return np.where(undrawn, own, 0).sum(axis=1, dtype=float) / undrawn.sum(axis=1)


@kernel
def _strongest(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, values: np.ndarray, sides: np.ndarray
) -> np.ndarray:
    found = np.full((len(sides), EVIDENCE_WORDS), -1, np.int32)
    pushes = np.empty(EVIDENCE_WORDS, np.float32)
    for row in range(len(sides)):
        pushes[:] = 0
        for entry in range(indptr[row], indptr[row + 1]):
            push = np.float32(data[entry] * values[indices[entry]] * sides[row])
            if push > pushes[-1] and indices[entry] != row:
                insert_ranked(pushes, found[row], push, indices[entry])
    return found


def strongest_links(links: sparse.csr_array, values: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """For each word, the other words whose link times value pushes it furthest to its side."""
    indptr, indices = links.indptr.astype(np.int64), links.indices.astype(np.int32, copy=False)
    numbers = (np.asarray(array, np.float32) for array in (links.data, values, np.sign(sides)))
    return _strongest(indptr, indices, *numbers)


def strongest_seeds(nearness: np.ndarray, seeds: Draws, score: np.ndarray) -> np.ndarray:
    """From a table of words by seeds, the nearest seeds of each word's own pole."""
    rows, above = seeds.rows, nearness - nearness.mean(axis=1, keepdims=True)
    shares = np.maximum(above, 0) * seeds.weights[:, 0]
    size, indptr = len(shares), np.arange(len(shares) + 1) * len(rows)
    links = sparse.csr_array((shares.ravel(), np.tile(rows, size), indptr), shape=(size, size))
    return strongest_links(links, np.ones(size), score)
