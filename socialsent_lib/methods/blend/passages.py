"""The tone of the passages that a word appears in: a signal of `blend`."""

import numpy as np

from socialsent_lib.corpus.grammar import GRAMMAR, negated, word_roles
from socialsent_lib.corpus.model import FEW_TOKENS, Blocks, Corpus, over_stretches
from socialsent_lib.machine import kernel
from socialsent_lib.methods.blend.weights import tuning_for

POST_LENGTH = 80  # a shorter document, in words and marks, is one utterance
PASSAGE_TOKENS = 300
PRIOR_PASSAGES = 5  # of neutral tone, which hold back a rare word


def posts_of(corpus: Corpus) -> np.ndarray | None:
    """The short documents, if they are set apart in this language and hold enough text."""
    if not tuning_for(corpus.language).post_window:
        return None
    lengths = np.diff(corpus.offsets)
    short = np.flatnonzero(lengths < POST_LENGTH)
    return short if lengths[short].sum() >= FEW_TOKENS else None


@kernel
def _add_passages(
    ids: np.ndarray,
    offsets: np.ndarray,
    flipped: np.ndarray,
    content: np.ndarray,
    tones: np.ndarray,
    sums: np.ndarray,
    tallies: np.ndarray,
) -> None:
    """To each distinct content word, add its passage's summed tone over the root of its length.

    `tallies` counts a word's passages, and how much of its own tone came back to it.
    """
    other = np.uint32(len(content) - 1)
    latest, passage = np.full(len(content), -1, np.int32), 0
    members, signs = (
        np.empty(PASSAGE_TOKENS + 1, np.uint32),
        np.empty(PASSAGE_TOKENS + 1, np.float32),
    )
    total = np.empty(tones.shape[1], np.float32)
    for document in range(len(offsets) - 1):
        for start in range(offsets[document], offsets[document + 1], PASSAGE_TOKENS):
            count, passage = 0, passage + 1
            for at in range(start, min(start + PASSAGE_TOKENS, offsets[document + 1])):
                word = min(np.uint32(ids[at]), other)
                members[count], signs[count] = word, 1 - 2 * flipped[at]
                count += content[word] & (latest[word] != passage)
                latest[word] = passage
            scale = np.float32(1 / np.sqrt(count + 3))
            total[:] = 0
            for member in range(count):
                word, sign = members[member], signs[member] * scale
                for x in range(len(total)):
                    total[x] += sign * tones[word, x]
            for member in range(count):
                word, sign = members[member], signs[member]
                tallies[word, 0] += 1
                tallies[word, 1] += scale
                for x in range(len(total)):
                    sums[word, x] += sign * total[x]


def passage_tones(
    corpus: Corpus, names: np.ndarray, scores: np.ndarray, negation: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """For each column of scores, the mean tone of the other words in each word's passages.

    Also the standard error of that mean, for passages whose tone has a variance of one.
    """
    roles = word_roles(corpus.words[: len(names)], corpus.language)
    content = (roles & GRAMMAR == 0) & ~names
    weights = (corpus.counts[: len(names)] * content).astype(np.float32)
    tones = scores - weights @ scores / max(weights.sum(), 1)
    flipping, content = roles * negation, np.append(content, False)

    def add(blocks: Blocks) -> tuple[np.ndarray, np.ndarray]:
        sums, tallies = np.zeros(tones.shape, np.float32), np.zeros((len(tones), 2))
        for _, ids, offsets in blocks:
            flipped = negated(ids, offsets, flipping)
            _add_passages(ids, offsets, flipped, content, tones, sums, tallies)
        return sums, tallies

    parts = over_stretches(add, corpus, posts_of(corpus), serial=True)
    sums, tallies = (np.sum(own, axis=0) for own in zip(*parts, strict=True))
    passages, own_share = tallies.T.astype(np.float32)
    means = (sums - own_share[:, None] * tones) / (passages + PRIOR_PASSAGES)[:, None]
    return means, np.sqrt(passages) / (passages + PRIOR_PASSAGES)
