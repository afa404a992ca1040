"""Each word's nearest neighbours by cosine, exactly."""

from collections.abc import Callable
from typing import Any

import numpy as np

from socialsent_lib.machine import in_threads, kernel, serial_blas, thread_count
from socialsent_lib.messages import progress

TILE = 512
Tile = Callable[[slice, slice], np.ndarray]


@kernel
def insert_ranked(cosines: np.ndarray, words: np.ndarray, cosine: float, word: int) -> float:
    """Put a word into a list sorted from the nearest; returns the cosine now to be beaten."""
    at = len(cosines) - 1
    while at > 0 and cosines[at - 1] < cosine:
        cosines[at], words[at] = cosines[at - 1], words[at - 1]
        at -= 1
    cosines[at], words[at] = cosine, word
    return cosines[-1]


@kernel
def _offer(
    tile: np.ndarray, top: int, left: int, cosines: np.ndarray, words: np.ndarray, bar: np.ndarray
) -> None:
    """Offer each cosine of a tile above the diagonal to both of its words."""
    for row in range(len(tile)):
        word = top + row
        for start in range(max(0, word + 1 - left), tile.shape[1], 64):
            values, bars = tile[row, start : start + 64], bar[left + start : left + start + 64]
            own, hits = bar[word], np.int32(0)
            for at in range(len(values)):  # vectorised, and nearly always finds nothing
                hits |= np.int32(values[at] > own) | np.int32(values[at] > bars[at])
            for at in range(len(values) if hits else 0):
                other = left + start + at
                if values[at] > bar[word]:
                    bar[word] = insert_ranked(cosines[word], words[word], values[at], other)
                if values[at] > bars[at]:
                    bars[at] = insert_ranked(cosines[other], words[other], values[at], word)


def nearest(tile: Tile, usable: Any, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The neighbours and their cosines, nearest first; -inf where there is no neighbour.

    `tile(rows, columns)` gives a block of cosines. Only the upper half of the matrix is made.
    """
    size, threads = len(usable), thread_count()
    tops = range(0, size, TILE)

    def search(thread: int) -> tuple[np.ndarray, np.ndarray]:
        cosines = np.full((size, count), -np.inf, np.float32)
        words, bar = np.zeros((size, count), np.int32), cosines[:, 0].copy()
        for top in tops[thread::threads]:
            for left in range(top, size, 2 * TILE):
                rows, columns = slice(top, top + TILE), slice(left, left + 2 * TILE)
                block = tile(rows, columns)
                block[~usable[rows]] = block[:, ~usable[columns]] = -np.inf
                _offer(block, top, left, cosines, words, bar)
            shown.update()
        return words, cosines

    with serial_blas(), progress("Neighbours", total=len(tops)) as shown:
        words, cosines = map(np.hstack, zip(*in_threads(search, range(threads)), strict=True))
    order = np.argsort(-cosines, axis=1, kind="stable")[:, :count]
    return np.take_along_axis(words, order, 1), np.take_along_axis(cosines, order, 1)
