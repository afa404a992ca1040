"""Repeated text: how many copies there are of the run of tokens around each token."""

import numpy as np

from socialsent_lib.corpus.model import Corpus, on_disk
from socialsent_lib.machine import kernel

RUN = 8
SPAN = 2**25  # copies are counted within this many tokens, which bounds the memory


@kernel
def hash_step(digest: np.uint64, token: np.int32) -> np.uint64:
    """The hash of a run of tokens, with one more."""
    digest = (digest ^ np.uint64(np.uint32(token))) * np.uint64(0x9E3779B97F4A7C15)
    return digest ^ digest >> np.uint64(32)


@kernel
def _copies(ids: np.ndarray, offsets: np.ndarray, table: np.ndarray) -> np.ndarray:
    """A slot of the table holds 20 bits of a run's hash and a count of 12 bits."""
    slots, size = np.empty(len(ids), np.uint32), np.uint64(len(table))
    marks, runs = np.empty(len(ids), np.uint32), 0
    for document in range(len(offsets) - 1):
        text = ids[offsets[document] : offsets[document + 1]]
        length = min(RUN, len(text))  # a shorter document is one run
        for start in range(len(text) - length + 1 if length else 0):
            digest = np.uint64(length)
            for word in text[start : start + length]:
                digest = hash_step(digest, word)
            slots[runs] = (digest >> np.uint64(32)) * size >> np.uint64(32)
            marks[runs] = digest & np.uint64(0xFFFFF)
            runs += 1
    for run in range(runs):
        slot = slots[run]
        while table[slot] and table[slot] >> 12 != marks[run]:
            slot = (slot + 1) % len(table)
        table[slot] = marks[run] << 12 | min((table[slot] & 4095) + 1, 4095)
        slots[run] = slot
    copies, run = np.ones(len(ids), np.uint16), 0
    for document in range(len(offsets) - 1):
        length = min(RUN, offsets[document + 1] - offsets[document])
        for start in range(offsets[document], offsets[document + 1] - max(length, 1) + 1):
            count = table[slots[run]] & 4095
            run += 1
            for at in range(start, start + length if count > 1 else start):
                copies[at] = max(copies[at], count)
    return copies


def copies_of(corpus: Corpus) -> np.ndarray:
    """For each token, the count of the most repeated run that covers it."""
    blocks = corpus.blocks(size=SPAN)
    found = (_copies(ids, at, np.zeros(2 * len(ids) + 1, np.uint32)) for _, ids, at in blocks)
    return on_disk(found, np.uint16)
