"""Joining listed runs of tokens, such as phrases, into single tokens."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from socialsent_lib.machine import kernel

Runs = Mapping[tuple[str, ...], str]  # each run of tokens, and the one token that it becomes
_FIRST, _SECOND = 1, 2


def joined_words(words: Sequence[str], runs: Runs) -> Iterator[tuple[str, int, int]]:
    """Each token after joining, leftmost first and then longest, with its first and last place."""
    lengths, at = sorted(set(map(len, runs)), reverse=True), 0
    while at < len(words):
        ahead = (tuple(words[at : at + length]) for length in lengths)
        run = next((run for run in ahead if run in runs), (words[at],))
        yield runs.get(run, words[at]), at, at + len(run) - 1
        at += len(run)


@kernel
def _possible_starts(ids: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Where some run's first word is followed by some run's second word."""
    starts, count, other = np.empty(len(ids), np.int64), 0, np.uint32(len(places) - 1)
    for at in range(1, len(ids)):
        second = places[min(np.uint32(ids[at]), other)] & _SECOND
        if second and places[min(np.uint32(ids[at - 1]), other)] & _FIRST:
            starts[count] = at - 1
            count += 1
    return starts[:count]


class Joiner:
    """`joined_words` at speed, on ids."""

    def __init__(self, runs: dict[tuple[int, ...], int]) -> None:
        self._runs, self._lengths = runs, sorted(set(map(len, runs)), reverse=True)
        first, second = np.array([run[:2] for run in runs], np.int64).T
        self._pairs = first << 32 | second
        self._places = np.zeros(max(first.max(), second.max()) + 2, np.uint8)
        self._places[first] |= _FIRST
        self._places[second] |= _SECOND

    def join(self, ids: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        starts = _possible_starts(ids, self._places)
        if len(starts):
            pairs = ids[starts].astype(np.int64) << 32 | ids[starts + 1]
            starts = starts[np.isin(pairs, self._pairs)]
        ends = offsets[np.searchsorted(offsets, starts, side="right")]
        gone, free = list[int](), 0
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            ahead = tuple(ids[start : min(end, start + self._lengths[0])].tolist())
            found = next((ahead[:n] for n in self._lengths if ahead[:n] in self._runs), None)
            if found and start >= free:
                free = start + len(found)
                ids[start] = self._runs[found]
                gone += range(start + 1, free)
        if not gone:
            return ids, offsets
        return np.delete(ids, gone), offsets - np.searchsorted(gone, offsets)
