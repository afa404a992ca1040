"""The mentions of words, each with its tone and its weight."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from socialsent_lib.corpus.model import count_words
from socialsent_lib.executors import current_executor
from socialsent_lib.groups.tones import Tones
from socialsent_lib.machine import bands, kernel

Result = TypeVar("Result")
BAND_MENTIONS, MOST_BANDS = 2**20, 24  # each band costs a pass over the text
STRETCH_TOKENS = 2**24  # of that pass are in memory at once


@dataclass(frozen=True)
class Mentions:
    """Sorted by target, which is a word or a concept, and then by cluster and cell."""

    names: list[str]  # of the targets
    starts: np.ndarray  # where each target's mentions start, and where the last one's end
    place: np.ndarray  # of the first token, in the study's text
    length: np.ndarray  # in tokens
    document: np.ndarray
    cluster: np.ndarray
    cell: np.ndarray
    tone: np.ndarray
    share: np.ndarray  # 1/k for each of k copies
    weight: np.ndarray

    @property
    def target(self) -> np.ndarray:
        return np.arange(len(self.starts) - 1).repeat(np.diff(self.starts))

    def take(self, rows: np.ndarray, starts: np.ndarray) -> "Mentions":
        columns = {name: own[rows] for name, own in list(vars(self).items())[2:]}
        return replace(self, starts=starts, **columns)

    def by_cell(self, cells: int) -> tuple["Mentions", np.ndarray, np.ndarray]:
        """Each target in each cell that uses it, as a target; and which target and cell that is."""
        keys = self.target * cells + self.cell
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        target, cell = divmod(keys[order[starts]], cells)
        return self.take(order, np.append(starts, len(keys))), target, cell


@kernel
def _weights(starts: np.ndarray, cluster: np.ndarray, share: np.ndarray, rho: float) -> np.ndarray:
    """A cluster of n mentions weighs n / (1 + rho (n - 1)) in all."""
    weight = np.empty(len(share))
    for target in range(len(starts) - 1):
        first, size = starts[target], 0.0
        for at in range(first, starts[target + 1]):
            size += share[at]
            if at + 1 == starts[target + 1] or cluster[at + 1] != cluster[at]:
                for member in range(first, at + 1):
                    weight[member] = share[member] / (1 + rho * max(size - 1, 0))
                first, size = at + 1, 0.0
    return weight


def mentions_at(
    tones: Tones,
    names: list[str],
    starts: np.ndarray,
    place: np.ndarray,
    length: np.ndarray,
    document: np.ndarray,
    raw: np.ndarray,
) -> Mentions:
    cluster, cell, share = tones.clusters[document], tones.cells[document], 1 / tones.copies[place]
    tone = (raw - tones.mean[document]) / tones.spread[document]
    weight = _weights(starts, cluster, share, tones.estimator.within_cluster)
    return Mentions(names, starts, place, length, document, cluster, cell, tone, share, weight)


@kernel
def _find(
    text: tuple[np.ndarray, ...],
    documents: tuple[int, int],
    slots: np.ndarray,
    free: np.ndarray,
    found: tuple[np.ndarray, ...],
) -> None:
    """Note each mention in these documents at its word's next `free` row."""
    (ids, offsets, tones), (place, document, raw) = text, found
    for number in range(documents[0], documents[1]):
        for at in range(offsets[number], offsets[number + 1]):
            slot = slots[ids[at]]
            if slot >= 0:
                row = free[slot]
                place[row], document[row], raw[row], free[slot] = at, number, tones[at], row + 1


def word_mentions(tones: Tones, counts: np.ndarray, words: np.ndarray) -> Mentions:
    """The mentions of the words with these ids. `counts` is by word, as from `word_counts`."""
    slots, starts = np.full(len(tones.scores), -1, np.int32), np.append(0, counts[words].cumsum())
    slots[words] = np.arange(len(words))
    place, document, raw = (np.empty(starts[-1], kind) for kind in ("i8", "i4", "f4"))
    text, free = (tones.ids, tones.offsets, tones.raw), starts.copy()
    for documents in bands(tones.offsets, len(tones.ids) // STRETCH_TOKENS + 1):
        _find(text, documents, slots, free, (place, document, raw))
        tones.release()
    names, length = [tones.words[word] for word in words.tolist()], np.ones(len(place), np.int16)
    found = mentions_at(tones, names, starts, place, length, document, raw)
    tones.release()
    return found


def word_counts(tones: Tones) -> np.ndarray:
    parts = tones.by_block(lambda at, *_: count_words(tones.ids[at], len(tones.words)))
    return sum(parts, np.zeros(len(tones.words), int))


def over_vocabulary(task: Callable[[Mentions], Result], tones: Tones, size: int) -> list[Result]:
    """A task's results for the content words among the first `size`, a band of them at a time."""
    counts, words = word_counts(tones), np.flatnonzero(tones.content[:size])
    work = np.append(0, counts[words].cumsum())
    cuts = bands(work, min(MOST_BANDS, 2 + work[-1] // BAND_MENTIONS)) or [(0, 0)]

    def run(band: np.ndarray) -> Result:
        return task(word_mentions(tones, counts, band))

    return list(current_executor().map(run, [words[a:b] for a, b in cuts], serial=True))
