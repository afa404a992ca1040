"""Negation and conjunction, found in the stream of ids by the language's rules."""

import operator
from collections.abc import Iterable
from functools import reduce

import numpy as np
from scipy import sparse

from socialsent_lib.corpus.model import Blocks, Corpus, over_stretches
from socialsent_lib.corpus.tokens import COMMA, FACE
from socialsent_lib.languages import Language
from socialsent_lib.machine import kernel

# A word's roles are bits.
GRAMMAR, NEGATOR, NEGATOR_AFTER, AND, BUT, DEGREE, NEGATION_END, EMOTICON = (
    1 << bit for bit in range(8)
)
NEGATION_REACH = 3


def word_roles(words: Iterable[str], language: Language) -> np.ndarray:
    lists = {
        GRAMMAR: language.grammar_words,
        NEGATOR: language.negators,
        NEGATOR_AFTER: language.negators_after,
        AND: language.ands,
        BUT: language.buts,
        DEGREE: language.degree_words,
        NEGATION_END: language.negation_ends,
    }
    roles: dict[str, int] = {}
    for role, members in lists.items():
        for word in members:
            roles[word] = roles.get(word, 0) | role
    found = (roles.get(w, 0 if w.isalpha() or not FACE.fullmatch(w) else EMOTICON) for w in words)
    return np.fromiter(found, np.uint8)


@kernel
def _negated(ids: np.ndarray, offsets: np.ndarray, roles: np.ndarray) -> np.ndarray:
    found, other = np.zeros(len(ids), np.bool_), np.uint32(len(roles) - 1)
    for document in range(len(offsets) - 1):
        start, end = offsets[document], offsets[document + 1]
        text = ids[start:end]
        for at in range(len(text)):
            role = roles[min(np.uint32(text[at]), other)]
            if role & (NEGATOR | NEGATOR_AFTER):
                step = 1 if role & NEGATOR else -1
                for near in range(at + step, at + step * (NEGATION_REACH + 1), step):
                    if not 0 <= near < len(text) or text[near] < 0:
                        break
                    its = roles[min(np.uint32(text[near]), other)]
                    if its & (BUT | EMOTICON):
                        break
                    found[start + near] |= not its & GRAMMAR
                    if its & NEGATION_END or (step < 0 and not its & DEGREE):
                        break
    return found


def negated(ids: np.ndarray, offsets: np.ndarray, roles: np.ndarray) -> np.ndarray:
    """Which tokens are content words within reach of a negator.

    A negation stops before a mark, a "but" or an emoticon, and after a word that uses it up, as
    "doubt" does. A negator that follows its word reaches back only past degree words.
    """
    if not roles.any():
        return np.zeros(len(ids), bool)
    return _negated(ids, offsets, np.append(roles, np.uint8(0)))


@kernel
def _joined(ids: np.ndarray, offsets: np.ndarray, roles: np.ndarray) -> np.ndarray:
    """Rows of (left word, right word, link), where the link is AND, BUT or COMMA."""
    pairs, count = np.empty((len(ids) // 2 + 1, 3), np.int32), 0
    other = np.uint32(len(roles) - 1)
    for document in range(len(offsets) - 1):
        text = ids[offsets[document] : offsets[document + 1]]
        for at in range(1, len(text) - 1):
            link = (
                COMMA if text[at] == COMMA else roles[min(np.uint32(text[at]), other)] & (AND | BUT)
            )
            if not link:
                continue
            left, right = at - 1, at + 1
            if link != COMMA and left and text[left] == COMMA:
                left -= 1
            while right < len(text) - 1 and roles[min(np.uint32(text[right]), other)] & DEGREE:
                right += 1
            ends = (
                roles[min(np.uint32(text[left]), other)] | roles[min(np.uint32(text[right]), other)]
            )
            if not ends & (GRAMMAR | DEGREE) and text[left] != text[right]:
                pairs[count, 0], pairs[count, 1], pairs[count, 2] = text[left], text[right], link
                count += 1
    return pairs[:count]


def conjunction_counts(corpus: Corpus, size: int) -> dict[int, sparse.csr_array]:
    """How often two content words are joined by AND, by BUT and by a COMMA, in either order."""
    roles = np.append(word_roles(corpus.words[:size], corpus.language), np.uint8(GRAMMAR))
    links = AND, BUT, COMMA

    def count(blocks: Blocks) -> dict[int, sparse.csr_array]:
        totals = {link: sparse.csr_array((size, size), dtype=np.float32) for link in links}
        for _, ids, offsets in blocks:
            pairs = _joined(ids, offsets, roles)
            for link in links:
                left, right, _ = pairs[pairs[:, 2] == link].T
                ones = np.ones(len(left), np.float32)
                totals[link] += sparse.csr_array((ones, (left, right)), shape=(size, size))
        return totals

    parts = list(over_stretches(count, corpus, serial=True))
    totals = {link: reduce(operator.add, (part[link] for part in parts)) for link in links}
    return {link: counts + counts.T for link, counts in totals.items()}
