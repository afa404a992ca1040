"""An occurrence's frame: the two tokens on either side of it, punctuation included."""

import numpy as np

from socialsent_lib.corpus.model import Corpus
from socialsent_lib.corpus.repeats import hash_step
from socialsent_lib.corpus.tokens import GAP, MARK_TEXT
from socialsent_lib.machine import kernel

PLACES = 4  # before, after, second before, second after
FRAME_WORDS = 2000  # each has a column; names and rarer words share the next
EDGE = FRAME_WORDS + 1  # of a document, or of removed text; the marks' columns follow
COLUMNS = EDGE + 1 + len(MARK_TEXT)
SAMPLED = 400  # frames of each word, on average and at most


def frame_columns(names: np.ndarray) -> np.ndarray:
    """The column of each token id up to FRAME_WORDS; a mark's negative id counts from the end."""
    columns = np.arange(COLUMNS, dtype=np.uint32)
    columns[np.flatnonzero(names[:FRAME_WORDS])] = columns[len(names) : EDGE] = FRAME_WORDS
    columns[GAP] = EDGE
    return columns


@kernel
def frame_at(text: np.ndarray, at: int, columns: np.ndarray) -> tuple[int, int, int, int]:
    before = after = first = last = columns[EDGE]
    if at > 0:
        before = columns[min(text[at - 1], FRAME_WORDS)]
    if at > 1 and before != EDGE:
        first = columns[min(text[at - 2], FRAME_WORDS)]
    if at + 1 < len(text):
        after = columns[min(text[at + 1], FRAME_WORDS)]
    if at + 2 < len(text) and after != EDGE:
        last = columns[min(text[at + 2], FRAME_WORDS)]
    return before, after, first, last


@kernel
def _sample(
    ids: np.ndarray, offsets: np.ndarray, chances: np.ndarray, columns: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The draw is a hash of the document so far, so the documents' order does not matter."""
    words, frames = np.empty(len(ids), np.int32), np.empty((len(ids), PLACES), np.uint16)
    taken = 0
    for document in range(len(offsets) - 1):
        text = ids[offsets[document] : offsets[document + 1]]
        digest = np.uint64(len(text))
        for word in text[:16]:  # so that documents which only begin alike are drawn apart
            digest = hash_step(digest, word)
        for at, word in enumerate(text):
            digest = hash_step(digest, word)
            if 0 <= word < len(chances) and digest >> np.uint64(32) < chances[word] * 2.0**32:
                words[taken] = word
                for place, column in enumerate(frame_at(text, at, columns)):
                    frames[taken, place] = column
                taken += 1
    return words[:taken].copy(), frames[:taken].copy()


def sample_frames(
    corpus: Corpus, counts: np.ndarray, columns: np.ndarray, documents: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Frames sorted by word, and where each word's start. A word counted as zero gets none."""
    chances = (counts > 0) * SAMPLED / np.maximum(counts, SAMPLED)
    parts = [_sample(ids, at, chances, columns) for _, ids, at in corpus.blocks(documents)]
    words, frames = map(np.concatenate, zip(*parts, strict=True))
    starts = np.append(0, np.bincount(words, minlength=len(counts)).cumsum())
    return frames.take(np.argsort(words), axis=0), starts
