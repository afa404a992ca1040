"""Repeated text: which tokens copy earlier ones, exactly or as a template with varying slots.

As in a compressor, a few tokens around each anchor are looked up among the earlier anchors, and a
hit is extended in both directions. Anchors depend only on the text, so copies share them.
About one word in three is an anchor, so a copy of barely RUN tokens is now and then missed.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from socialsent_lib.corpus.model import Corpus, count_words, on_disk
from socialsent_lib.corpus.tokens import GAP
from socialsent_lib.machine import bands, in_threads, kernel, prefetch, thread_count

KEY = 6  # tokens that are hashed at an anchor
RUN = 10  # this many equal tokens in a row are a copy, and so is the whole of a shorter document
SLOT = 3  # the most tokens in a template's slot
TEMPLATE = 12  # a template has this many fixed tokens or more, and four for each one that varies
_HALF = np.uint64(32)
SPAN = 2**25  # copies are found within this many tokens, which bounds the memory


@kernel
def hash_step(digest: np.uint64, token: np.int32) -> np.uint64:
    """The hash of a run of tokens, with one more."""
    digest = (digest ^ np.uint64(np.uint32(token))) * np.uint64(0x9E3779B97F4A7C15)
    return digest ^ digest >> np.uint64(32)


@kernel
def _document_hashes(ids: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    hashes = np.zeros(len(offsets) - 1, np.uint64)
    for document in range(len(hashes)):
        text, digest = ids[offsets[document] : offsets[document + 1]], np.uint64(0)
        for at in range(len(text)):  # a sum, unlike a chain, need not wait for each step
            digest += hash_step(hash_step(np.uint64(0), text[at]), np.int32(at))
        hashes[document] = digest
    return hashes


@kernel
def _anchors(
    ids: np.ndarray,
    offsets: np.ndarray,
    order: np.ndarray,
    anchors: np.ndarray,
    start: int,
    keys: np.ndarray,
) -> int:
    """Note the place, document and key of each word that is no commoner than its two neighbours.

    A document's start is an anchor too, and the only one of a document shorter than RUN. Anchors
    are numbered from `start`, and the next free number is returned. A key holds a hash in its
    upper half, and the anchor's number in its lower half.
    """
    places, documents, count = anchors[:, 0], anchors[:, 1], start
    for document in order:
        text, first = ids[offsets[document] : offsets[document + 1]], count
        if not len(text):
            continue
        places[count], count = 0, count + 1
        for at in range(len(text) - KEY + 1 if len(text) >= RUN else 0):
            places[count] = at
            count += (at > 0) & (text[at + 2] >= max(text[at + 1], text[at + 3]))
        width = KEY if len(text) >= RUN else len(text)
        for anchor in range(first, count):
            digest = np.uint64(min(len(text), RUN))
            for at in range(places[anchor], places[anchor] + width):
                digest = hash_step(digest, text[np.uint32(at)])
            keys[anchor], documents[anchor] = digest << _HALF | np.uint64(anchor), document
            places[anchor] += offsets[document]
    return count


@kernel
def _extend(
    own: np.ndarray, other: np.ndarray, apart: int, sources: np.ndarray
) -> tuple[int, int, int]:
    """Follow two texts from their starts for as long as they agree, stepping over slots.

    Returns how many tokens of `own` agree before any slot, how many agree in all, and how many were
    passed. `sources` gets the place in `other` of each token that was passed. The texts start
    `apart` tokens from each other, and slots may not close that gap: any text agrees with itself.
    """
    at = there = equal = 0
    exact = -1
    while True:
        while at < len(own) and there < len(other) and own[at] == other[there]:
            sources[at] = there
            at, there, equal = at + 1, there + 1, equal + 1
        exact = at if exact < 0 else exact
        if at == len(own) or there == len(other):
            return exact, equal, at
        skip = skip_there = 0
        for choice in range(SLOT * SLOT):
            a, b = at + 1 + choice // SLOT, there + 1 + choice % SLOT
            agree = min(3, len(own) - a)  # three tokens after the slot, or all up to both ends
            fits = agree >= 0 and agree == min(3, len(other) - b) and abs(a - b) < apart
            for step in range(agree if fits else 0):
                fits &= own[a + step] == other[b + step]
            if fits:
                skip, skip_there = a - at, b - there
                break
        if not skip:
            return exact, equal, at
        sources[at : at + skip] = there
        at, there = at + skip, there + skip_there


@kernel
def _copied(
    ids: np.ndarray, offsets: np.ndarray, anchors: np.ndarray, pairs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The places of the tokens that copy earlier ones, and the places that they copy."""
    places, documents = anchors[:, 0], anchors[:, 1]
    found, sources = np.empty(len(ids), np.int32), np.empty(len(ids), np.int32)
    ahead, behind = np.empty(len(ids), np.int32), np.empty(len(ids), np.int32)
    count, done, document = 0, 0, -1
    for pair in range(len(pairs)):
        prefetch(places, 2 * pairs[min(pair + 16, len(pairs) - 1), 0])
        prefetch(ids, places[pairs[min(pair + 8, len(pairs) - 1), 0]])
        prefetch(ids, places[pairs[min(pair + 8, len(pairs) - 1), 1]])
        earlier, anchor = pairs[pair, 0], pairs[pair, 1]
        if documents[anchor] != document:
            document, done = documents[anchor], 0
        at = places[anchor]
        if at < done:
            continue
        there, start, end = places[earlier], offsets[document], offsets[document + 1]
        first, last = offsets[documents[earlier]], offsets[documents[earlier] + 1]
        apart = at - there if document == documents[earlier] else len(ids)
        after = _extend(ids[at:end], ids[there:last], apart, ahead)
        before = _extend(ids[max(start, done) : at][::-1], ids[first:there][::-1], apart, behind)
        fixed = before[1] + after[1]
        if fixed >= max(TEMPLATE, 4 * (before[2] + after[2] - fixed)):
            back, forth = before[2], after[2]
        elif before[0] + after[0] >= min(RUN, max(end - start, last - first)):
            back, forth = before[0], after[0]
        else:
            continue
        for step in range(-back, forth):
            found[count] = at + step
            source = there + ahead[step] if step >= 0 else there - 1 - behind[-1 - step]
            ahead_of_itself = document == documents[earlier] and source >= at + step
            sources[count], count = at + step - 1 if ahead_of_itself else source, count + 1
        done = at + forth
    return found[:count], sources[:count]


@kernel
def _originals(found: np.ndarray, sources: np.ndarray, size: int) -> np.ndarray:
    """Follow each copy of a copy back to the first."""
    original = np.zeros(size, np.int32)  # a place plus one; zero for a token that is no copy
    for at, place in enumerate(found):
        original[place] = original[sources[at]] or sources[at] + 1
    return original[found] - 1


def _repeats(ids: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places of copies, and the places that they copy."""
    # Documents are visited in the order of their hashes, so that input order changes nothing.
    order = np.argsort(_document_hashes(ids, offsets), kind="stable")
    before = np.append(0, (np.diff(offsets)[order] + 1).cumsum())  # room for anchors
    anchors, keys = np.empty((before[-1], 2), np.int32), np.empty(before[-1], np.uint64)

    def keyed(share: tuple[int, int]) -> np.ndarray:
        start = before[share[0]]
        return keys[start : _anchors(ids, offsets, order[slice(*share)], anchors, start, keys)]

    shares = bands(before, thread_count())
    keys = np.concatenate(in_threads(keyed, shares))
    keys.sort()  # which puts each anchor right after the latest one with the same hash
    numbers, hashes = keys.view("<u4").reshape(-1, 2).T
    twins = np.flatnonzero(hashes[1:] == hashes[:-1])
    pairs = np.column_stack([numbers[twins], numbers[twins + 1]])
    pairs.view("<u8").ravel().sort()
    parts = np.split(pairs, np.searchsorted(pairs[:, 1], [before[at] for at, _ in shares[1:]]))
    found, sources = zip(*in_threads(partial(_copied, ids, offsets, anchors), parts), strict=True)
    return np.concatenate(found), np.concatenate(sources)


def copies_of(corpus: Corpus) -> np.ndarray:
    """For each token, how many copies of it there are, itself included."""

    def counted() -> Iterator[np.ndarray]:
        for _, ids, offsets in corpus.blocks(size=SPAN):
            found, sources = _repeats(ids, offsets)
            originals = _originals(found, sources, len(ids))
            firsts, later = np.unique(originals, return_counts=True)
            copies = np.ones(len(ids), np.uint16)
            copies[firsts] = np.minimum(later + 1, 2**16 - 1)
            copies[found] = copies[originals]
            yield copies

    return on_disk(counted(), np.uint16)


def without_repeats(corpus: Corpus) -> Corpus:
    """The corpus with a gap for each token of every copy but the first. Words keep their ids."""
    counts = corpus.counts.copy()

    def blanked() -> Iterator[np.ndarray]:
        for _, ids, offsets in corpus.blocks(size=SPAN):
            found = _repeats(ids, offsets)[0]
            counts[:] -= count_words(ids[found], len(counts))
            kept = ids.copy()
            kept[found] = GAP
            yield kept

    return replace(corpus, ids=on_disk(blanked()), counts=counts)
