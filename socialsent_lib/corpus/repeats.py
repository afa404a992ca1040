"""Repeated text: which tokens copy earlier ones, exactly or as a template with varying slots.

As in a compressor, a few tokens around each anchor are looked up among the earlier anchors, and a
hit is extended in both directions. Anchors depend only on the text, so copies share them.
About one word in three is an anchor, so a copy of barely RUN tokens is now and then missed.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from socialsent_lib.corpus.model import Corpus, count_words, on_disk
from socialsent_lib.corpus.tokens import GAP
from socialsent_lib.machine import kernel

RUN = 8  # this many equal tokens in a row are a copy, and so is the whole of a shorter document
SLOT = 3  # the most tokens in a template's slot
TEMPLATE = 12  # a template has this many fixed tokens or more, and four for each one that varies
SPAN = 2**25  # copies are found within this many tokens, which bounds the memory


@kernel
def hash_step(digest: np.uint64, token: np.int32) -> np.uint64:
    """The hash of a run of tokens, with one more."""
    digest = (digest ^ np.uint64(np.uint32(token))) * np.uint64(0x9E3779B97F4A7C15)
    return digest ^ digest >> np.uint64(32)


@kernel
def _anchors(ids: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The place, document and hash of each word that is no commoner than its two neighbours.

    A document's start is an anchor too, and the only one of a document shorter than RUN.
    """
    places, documents = np.empty(len(ids) + 1, np.int32), np.empty(len(ids) + 1, np.int32)
    hashes, count = np.empty(len(ids) + 1, np.uint32), 0
    for document in range(len(offsets) - 1):
        text, first = ids[offsets[document] : offsets[document + 1]], count
        if not len(text):
            continue
        places[count], count = 0, count + 1
        for at in range(len(text) - 4 if len(text) >= RUN else 0):
            places[count] = at
            count += (at > 0) & (text[at + 2] >= max(text[at + 1], text[at + 3]))
        width = 5 if len(text) >= RUN else len(text)
        for anchor in range(first, count):
            digest = np.uint64(min(len(text), RUN))
            for at in range(places[anchor], places[anchor] + width):
                digest = hash_step(digest, text[np.uint32(at)])
            hashes[anchor], documents[anchor] = digest, document
            places[anchor] += offsets[document]
    return places[:count], documents[:count], hashes[:count]


@kernel
def _extend(own: np.ndarray, other: np.ndarray, sources: np.ndarray) -> tuple[int, int, int]:
    """Follow two texts from their starts for as long as they agree, stepping over slots.

    Returns how many tokens of `own` agree before any slot, how many agree in all, and how many were
    passed. `sources` gets the place in `other` of each token that was passed.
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
            fits = agree >= 0 and agree == min(3, len(other) - b)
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
    ids: np.ndarray, offsets: np.ndarray, anchors: tuple, pairs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The places of the tokens that copy earlier ones, in order, and the places that they copy."""
    places, documents = anchors
    found, sources = np.empty(len(ids), np.int32), np.empty(len(ids), np.int32)
    ahead, behind = np.empty(len(ids), np.int32), np.empty(len(ids), np.int32)
    count = done = 0
    for anchor, earlier in pairs:
        at, there = places[anchor], places[earlier]
        if at < done:
            continue
        start, end = offsets[documents[anchor]], offsets[documents[anchor] + 1]
        first, last = offsets[documents[earlier]], offsets[documents[earlier] + 1]
        after = _extend(ids[at:end], ids[there:last], ahead)
        before = _extend(ids[max(start, done) : at][::-1], ids[first:there][::-1], behind)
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
            sources[count], count = min(source, at + step - 1), count + 1
        done = at + forth
    return found[:count], sources[:count]


@kernel
def _originals(found: np.ndarray, sources: np.ndarray, size: int) -> np.ndarray:
    """Follow each copy of a copy back to the first."""
    original = np.zeros(size, np.int32)  # a place plus one; zero for a token that is no copy
    for at, place in enumerate(found):
        original[place] = original[sources[at]] or sources[at] + 1
    return original[found] - 1


def _repeats(corpus: Corpus) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """For each span: its ids, the places of copies, and the places that they copy."""
    for _, ids, offsets in corpus.blocks(size=SPAN):
        places, documents, hashes = _anchors(ids, offsets)
        # Sorting by hash and then by place puts each anchor right after its latest twin.
        keys = np.empty((len(hashes), 2), "<u4")
        keys[:, 0], keys[:, 1] = np.arange(len(hashes), dtype=np.uint32), hashes
        keys.view("<u8").ravel().sort()
        twins = np.flatnonzero(keys[1:, 1] == keys[:-1, 1])
        pairs = np.column_stack([keys[twins, 0], keys[twins + 1, 0]])
        pairs.view("<u8").ravel().sort()
        pairs = pairs[:, ::-1].astype(np.int32)
        yield ids, *_copied(ids, offsets, (places, documents), pairs)


def copies_of(corpus: Corpus) -> np.ndarray:
    """For each token, how many copies of it there are, itself included."""

    def counted() -> Iterator[np.ndarray]:
        for ids, found, sources in _repeats(corpus):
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
        for ids, found, _ in _repeats(corpus):
            counts[:] -= count_words(ids[found], len(counts))
            kept = ids.copy()
            kept[found] = GAP
            yield kept

    return replace(corpus, ids=on_disk(blanked()), counts=counts)
