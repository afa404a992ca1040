"""Growing seed lists by PPMI cosine, as in the Amharic paper's algorithm 1 (docs/methods.md)."""

import numpy as np
from scipy import sparse

from socialsent_lib.corpus.grammar import GRAMMAR, word_roles
from socialsent_lib.messages import progress
from socialsent_lib.methods.draws import Draws
from socialsent_lib.methods.scores import Scores, Settings
from socialsent_lib.space.counts import ppmi, window_counts
from socialsent_lib.space.model import Space

WINDOW = 2
WORDS_A_ROUND = 10


def grow(
    matrix: sparse.csr_array, starts: list[np.ndarray], allowed: np.ndarray, rounds: int
) -> tuple[np.ndarray, np.ndarray]:
    """Lists by words: the round in which each word joined (-1: never), and its final cosine.

    A round offers each list the ten words nearest its centroid that it has not yet been offered,
    and the list takes those that it is `allowed`. The matrix is symmetric.
    """
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    inverse = np.divide(1, lengths, where=lengths > 0, out=np.zeros_like(lengths))
    joined = np.full(allowed.shape, -1)
    cosines = np.zeros(allowed.shape, np.float32)
    for at, new in enumerate(progress("Expanding", starts)):
        total, products = np.zeros((2, len(lengths)))
        unseen = inverse.copy()
        unseen[new] = 0
        for number in range(rounds + 1):
            joined[at, new] = number
            added = matrix[new].sum(axis=0)
            contexts = np.flatnonzero(added)
            total += added
            products += added[contexts] @ matrix[contexts]  # only these rows can change anything
            nearness = products * unseen
            offered = np.argpartition(-nearness, min(WORDS_A_ROUND, len(total) - 1))[:WORDS_A_ROUND]
            offered = offered[nearness[offered] > 0]
            unseen[offered] = 0
            new = offered[allowed[at, offered]]
        cosines[at] = products * inverse / max(np.sqrt((total**2).sum()), 1e-9)
    return joined, cosines


def fit(space: Space, seeds: Draws, settings: Settings) -> Scores:
    corpus = space.counted
    counted = (word_roles(space.words, corpus.language) & GRAMMAR == 0) & space.attested
    matrix = ppmi(window_counts(corpus, counted, space.embedding.window or WINDOW), 1)
    known, veto = settings.parts_of_speech or {}, settings.veto or {}
    parts = np.array([known.get(word, "") for word in space.words])
    vetoes = np.sign([veto.get(word, 0) for word in space.words])
    labels = list(zip(seeds.classes, seeds.signs.tolist(), strict=True))
    lists = sorted(set(labels))
    starts = [seeds.rows[[label == own for label in labels]] for own in lists]
    allowed = np.array(
        [(vetoes != -sign) & ((parts == part) | (not part or not known)) for part, sign in lists]
    )
    allowed[:, seeds.rows] = False
    joined, cosines = grow(matrix, starts, allowed, settings.rounds)
    # A word claimed by several lists goes to the nearest centroid.
    claims = np.where(joined >= 0, np.maximum(cosines, 1e-4), -1)
    best, words = claims.argmax(axis=0), np.arange(len(space))
    strength = np.where(claims.max(axis=0) > 0, claims.max(axis=0) / claims.max(), np.nan)
    part, sign = (np.array(column)[best] for column in zip(*lists, strict=True))
    columns = {
        "label": np.where(sign > 0, "positive", "negative"),
        "part_of_speech": np.where(part == "", parts, part),
        "round": joined[best, words],
    }
    return Scores((sign * strength)[:, None], columns=columns)
