"""How often each word stands within a window of each other word, and the PPMI of that."""

import operator
from functools import reduce

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from scipy import sparse

from socialsent_lib.corpus.grammar import negated, word_roles
from socialsent_lib.corpus.model import Blocks, Corpus, over_stretches
from socialsent_lib.corpus.tokens import GAP
from socialsent_lib.machine import bands, in_threads, kernel, prefetch, require_memory, thread_count
from socialsent_lib.messages import progress

Band = tuple[np.ndarray, np.ndarray, np.ndarray]  # some rows: indptr, indices, data


@kernel
def _index_part(
    ids: np.ndarray,
    offsets: np.ndarray,
    counted: np.ndarray,
    skipped: np.ndarray,
    window: int,
    text: np.ndarray,
    places: np.ndarray,
    first: int,
) -> np.ndarray:
    """Fill `text` and `places` from `first` onwards, and return where each word's places start."""
    size = np.uint32(len(counted) - 1)
    starts, at = np.zeros(size + 3, np.int64), first + window
    text[first:at] = size
    for document in range(len(offsets) - 1):
        for token in range(np.uint64(offsets[document]), np.uint64(offsets[document + 1])):
            word = min(np.uint32(ids[token]), size)
            text[np.uint64(at)], kept = word, counted[word] & ~skipped[token]
            starts[word + np.uint32(2)] += kept
            at += kept
            if ids[token] == GAP and text[at - 1] != size:
                text[at : at + window] = size
                at += window
        text[at : at + window] = size
        at += window
    starts[0] = first
    starts = starts.cumsum()
    for place in range(first, at):
        word = text[np.uint64(place)] + np.uint32(1)
        if word <= size:
            places[np.uint64(starts[word])] = place - window
            starts[word] += 1
    return starts[: size + 1]


def _index(
    ids: np.ndarray, offsets: np.ndarray, counted: np.ndarray, roles: np.ndarray, window: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The counted words that no role negates, padded at each break, and each word's places.

    Each thread indexes a part of the text, so `starts` has a row for each part.
    """
    parts = [offsets[first : last + 1] for first, last in bands(offsets, thread_count())]

    def room(own: np.ndarray) -> int:
        tokens = ids[own[0] : own[-1]]
        return len(tokens) + window * (len(own) + int(np.count_nonzero(tokens == GAP)))

    firsts = np.cumsum([0, *in_threads(room, parts)])
    # NumPy asks for huge pages, as numba does not, and these two are read at random.
    text, places = np.empty((2, firsts[-1]), np.uint32)

    def fill(at: int) -> np.ndarray:
        own = ids[parts[at][0] : parts[at][-1]], parts[at] - parts[at][0]
        skipped, known = negated(*own, roles), np.append(counted, False)
        return _index_part(*own, known, skipped, window, text, places, firsts[at])

    return text, np.array(in_threads(fill, range(len(parts)))), places


@kernel
def _add_rows(
    text: np.ndarray,
    starts: np.ndarray,
    places: np.ndarray,
    window: int,
    first: int,
    earlier: Band,
) -> Band:
    """Add the windows of words `first` onwards to their earlier counts, through one dense row."""
    size, (old_starts, old_columns, old_counts) = starts.shape[1] - 1, earlier
    rows, most = len(old_starts) - 1, len(old_columns)
    uses = np.zeros(rows, np.int64)
    for row in range(rows):
        for part in range(len(starts)):
            uses[row] += starts[part, first + row + 1] - starts[part, first + row]
        most += min(size, 2 * window * uses[row])
    indptr = np.zeros(rows + 1, np.int64)
    columns, counts = np.empty(most, np.int32), np.empty(most, np.float32)
    dense, seen = np.zeros(size + 1, np.int64), np.zeros(size // 64 + 1, np.uint64)
    one, at = np.uint64(1), 0
    for row in range(rows):
        for entry in range(old_starts[row], old_starts[row + 1]):
            column = np.uint32(old_columns[entry])
            dense[column] = old_counts[entry]
            seen[column >> 6] |= one << np.uint64(column & 63)
        everywhere = uses[row] * window > size  # cheaper to look at every column afterwards
        for part in range(len(starts)):
            for use in range(starts[part, first + row], starts[part, first + row + 1]):
                prefetch(text, places[min(use + 16, starts[part, size] - 1)] + window)
                place = places[np.uint64(use)]
                for step in range(2 * window + 1):
                    column = text[np.uint64(place + step)]
                    dense[column] += 1
                    if not everywhere:
                        seen[column >> 6] |= one << np.uint64(column & 63)
        dense[first + row] -= uses[row]
        for block in range(len(seen)):
            bits = ~np.uint64(0) if everywhere else seen[block]
            seen[block] = 0
            while bits:
                found = 64 * block + np.int64(trailing_zeros(bits))  # type: ignore[call-arg]
                bits &= bits - one
                if found < size and dense[found]:
                    columns[at], counts[at] = found, dense[found]
                    dense[found] = 0
                    at += 1
        indptr[row + 1] = at
    return indptr, columns[:at], counts[:at]


def _stack(parts: list[Band], size: int) -> sparse.csr_array:
    """Join the bands, emptying the list as it goes so that no entry is held twice."""
    indptr = np.concatenate([[0], *(np.diff(part[0]) for part in parts)]).cumsum()
    columns, data = np.empty(indptr[-1], np.int32), np.empty(indptr[-1], np.float32)
    end = indptr[-1]
    while parts:
        _, part_columns, part_data = parts.pop()
        start = end - len(part_data)
        columns[start:end], data[start:end], end = part_columns, part_data, start
    small = indptr.astype(np.int32) if indptr[-1] < 2**31 else indptr
    return sparse.csr_array((data, columns, small), shape=(size, size))


def window_counts(
    corpus: Corpus,
    counted: np.ndarray,
    window: int,
    skip_negated: bool = False,
    documents: np.ndarray | None = None,
) -> sparse.csr_array:
    """Symmetric counts among the first len(counted) words. Other words take up no room."""
    roles = word_roles(corpus.words[: len(counted)], corpus.language) * skip_negated
    work = np.concatenate([[0], np.cumsum(corpus.counts[: len(counted)] ** 0.75)])
    shares = bands(work, 32)
    tokens = len(corpus.ids)

    def count(blocks: Blocks) -> sparse.csr_array:
        empty = np.empty(0, np.int32), np.empty(0, np.float32)
        parts: list[Band] = [(np.zeros(end - start + 1, np.int64), *empty) for start, end in shares]
        with progress("Counting", total=tokens, unit=" tokens", unit_scale=True) as bar:
            for _, ids, offsets in blocks:
                index = _index(ids, offsets, counted, roles, window)

                def add(at: int, index: tuple = index) -> None:
                    parts[at] = _add_rows(*index, window, shares[at][0], parts[at])

                in_threads(add, range(len(parts)))
                entries = sum(len(part[1]) for part in parts)
                require_memory(22 * entries, "The matrix of counts", "Lower max_words=.")
                bar.update(len(ids))
        return _stack(parts, len(counted))

    return reduce(operator.add, over_stretches(count, corpus, documents))


@kernel
def _positive_ratios(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, rows: np.ndarray, columns: np.ndarray
) -> Band:
    """The entries that exceed 1 once scaled by their row's and column's factor."""
    starts = np.zeros(len(indptr), np.int64)
    kept = np.empty(indptr[-1] - indptr[0] + 1, np.int32)
    ratios = np.empty(len(kept), np.float32)
    at = 0
    for row in range(len(indptr) - 1):
        for entry in range(indptr[row], indptr[row + 1]):
            kept[at] = indices[entry]
            ratios[at] = data[entry] * rows[row] * columns[indices[entry]]
            at += ratios[at] > 1
        starts[row + 1] = at
    return starts, kept[:at], ratios[:at]


def ppmi(counts: sparse.csr_array, smoothing: float, transposed: bool = False) -> sparse.csr_array:
    """max(0, log p(w, c) / (p(w) p(c))), with p(c) smoothed (Hamilton et al. 2016, equation 1).

    The counts are symmetric, so the transpose only swaps the two factors.
    """
    totals = np.maximum(counts.sum(axis=1).astype(float), 1e-9)
    rows, columns = 1 / totals, (totals**smoothing).sum() / totals**smoothing
    if transposed:
        rows, columns = columns, rows

    def band(share: tuple[int, int]) -> Band:
        first, last = share
        indptr = counts.indptr[first : last + 1]
        part = _positive_ratios(indptr, counts.indices, counts.data, rows[first:last], columns)
        np.log(part[2], out=part[2])
        return part

    return _stack(in_threads(band, bands(counts.indptr, 16)), counts.shape[0])
