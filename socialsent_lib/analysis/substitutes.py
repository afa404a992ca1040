"""The tone of an occurrence as that of the similar words which could stand in its place.

"Too soft to win" could take *weak*, and "so soft and warm" could take *gentle*. Words are gathered
into classes, and each word is modelled as a mixture of the classes near it. The fit does not
know the groups, so a mean of these tones can be tested like any other mean.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from socialsent_lib.analysis.frames import (
    COLUMNS,
    FRAME_WORDS,
    PLACES,
    frame_at,
    frame_columns,
    sample_frames,
)
from socialsent_lib.corpus.model import Corpus
from socialsent_lib.machine import bands, in_threads, kernel, serial_blas
from socialsent_lib.methods.blend import geometry_of
from socialsent_lib.space.algebra import membership, multiply, unit_rows
from socialsent_lib.space.model import Space

MEMBERS = 8000  # the most frequent content words make up the classes
CLASSES = 384
PARTITIONS = 3  # into that many classes each, so that no one chance grouping decides a result
FEWEST_MEMBERS = 12  # of the average class
SCORE_WEIGHT = 0.4  # of a word's score beside its unit vector, so that classes keep the poles apart
PRIOR_FRAMES = 1000  # of the usual kind, added to each class's own
TRUST = np.array([0.7, 0.7, 0.4, 0.4], np.float32)  # in each place, since they are not independent
NEAREST, KEPT = 144, 48  # classes tried for a word, and those that stay in its mixture
SHARPNESS = 4.0  # a class starts with a share of exp(this times its cosine with the word)
ROUNDS = 3  # of expectation-maximisation


class Mixtures(NamedTuple):
    """What the kernels need."""

    columns: np.ndarray
    ratios: np.ndarray  # places by columns by classes: how much likelier than usual
    classes: np.ndarray  # words by KEPT, as are the next two
    shares: np.ndarray  # falling; all zero for a word that has no mixture
    tones: np.ndarray  # less the word's mean


@dataclass(frozen=True)
class Substitutes:
    mixtures: Mixtures
    usual: np.ndarray  # the mean score of each word's substitutes
    examples: list[str]  # the most frequent words of each class

    @classmethod
    def none(cls) -> "Substitutes":
        ratios, empty = np.ones((PLACES, COLUMNS, 1), np.float32), np.empty((0, 1), np.float32)
        columns = np.zeros(COLUMNS, np.uint32)
        return cls(
            Mixtures(columns, ratios, empty.astype(np.uint16), empty, empty), np.zeros(1), []
        )

    def muted(self, evenness: np.ndarray) -> Mixtures:
        """With each frame word heard only as far as the groups use it evenly."""
        heard = np.ones((COLUMNS, 1), np.float32)
        heard[: min(len(evenness), FRAME_WORDS), 0] = evenness[:FRAME_WORDS]
        return self.mixtures._replace(ratios=self.mixtures.ratios**heard)


def _k_means(
    points: np.ndarray, weights: np.ndarray, count: int, random: np.random.Generator
) -> np.ndarray:
    centres = points[random.choice(len(points), count, replace=False, p=weights / weights.sum())]
    for _ in range(5):
        nearness = points @ centres.T - (centres**2).sum(axis=1) / 2
        labels = np.unique(nearness.argmax(axis=1), return_inverse=True)[1]
        centres = multiply(membership(labels, weights), points)
    return labels


@kernel
def _class_counts(
    frames: np.ndarray, starts: np.ndarray, members: np.ndarray, labels: np.ndarray
) -> np.ndarray:
    counts = np.zeros((labels.max() + 1, PLACES, COLUMNS), np.float32)
    for member, word in enumerate(members):
        for row in range(starts[word], starts[word + 1]):
            for place in range(PLACES):
                counts[labels[member], place, frames[row, place]] += 1
    return counts


def _ratios(counts: np.ndarray) -> np.ndarray:
    usual = counts.sum(axis=0) + 1
    usual /= usual.sum(axis=1, keepdims=True)
    ratios = (counts / usual + PRIOR_FRAMES) / (counts.sum(axis=2, keepdims=True) + PRIOR_FRAMES)
    return np.ascontiguousarray((ratios ** TRUST[:, None]).transpose(1, 2, 0))


@kernel
def _fit(ratios: np.ndarray, frame: tuple, one: int) -> float:
    """How well a class fits a frame."""
    near = ratios[0, frame[0], one] * ratios[1, frame[1], one]
    return near * ratios[2, frame[2], one] * ratios[3, frame[3], one]


@kernel
def _refine(
    frames: np.ndarray,
    starts: np.ndarray,
    ratios: np.ndarray,
    classes: np.ndarray,
    shares: np.ndarray,
    rounds: int,
) -> None:
    """Move each word's shares, in place, towards the classes that explain its frames."""
    width = classes.shape[1]
    for word in range(len(classes)):
        own, share = frames[starts[word] : starts[word + 1]], shares[word]
        fits = np.empty((len(own), width), np.float32)
        for row in range(len(own)):
            frame = own[row, 0], own[row, 1], own[row, 2], own[row, 3]
            for at in range(width):
                fits[row, at] = _fit(ratios, frame, classes[word, at])
        for _ in range(rounds):
            credit = np.zeros(width, np.float32)
            for fit in fits:
                total = np.float32(1e-20)
                for at in range(width):
                    total += fit[at] * share[at]
                for at in range(width):
                    credit[at] += fit[at] / total
            share *= credit / np.float32(max(len(own), 1))


def fit_substitutes(space: Space, scores: np.ndarray, content: np.ndarray) -> Substitutes:
    corpus, vectors = space.require_corpus("Comparing groups"), geometry_of(space).vectors
    columns, scored = frame_columns(space.names), np.isfinite(scores)
    modelled = content | space.names
    frames, starts = sample_frames(corpus, corpus.counts[: len(space)] * modelled, columns)
    members = np.flatnonzero(scored & content if (scored & content).any() else scored)[:MEMBERS]
    points = np.column_stack([vectors[members], SCORE_WEIGHT * scores[members]])
    weights = np.diff(starts)[members] + 1.0
    count = min(CLASSES, len(members) // FEWEST_MEMBERS + 1)
    random = np.random.default_rng(space.embedding.random_seed)
    partitions = [_k_means(points, weights, count, random) for _ in range(PARTITIONS)]
    belonging = sparse.vstack([membership(labels, weights) for labels in partitions], "csr")
    centres = multiply(belonging, points)
    directions, class_scores = unit_rows(centres[:, :-1]), centres[:, -1] / SCORE_WEIGHT
    ratios = _ratios(
        np.concatenate([_class_counts(frames, starts, members, labels) for labels in partitions])
    )
    own_classes = sparse.eye_array(len(space), format="csr")[:, members] @ belonging.T

    def mix(band: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        first, last = band
        odds = np.exp(SHARPNESS * (vectors[first:last] @ directions.T))
        # A word's own class has learnt that word's frames, whatever their tone.
        odds[own_classes[first:last].nonzero()] = 0
        nearest = np.argpartition(-odds, min(NEAREST, len(directions)) - 1, axis=1)
        classes = nearest[:, :NEAREST].astype(np.uint16)
        shares = np.take_along_axis(odds, classes, axis=1)
        _refine(frames, starts[first : last + 1], ratios, classes, shares, ROUNDS)
        kept = np.argsort(-shares, axis=1)[:, :KEPT]
        return np.take_along_axis(classes, kept, axis=1), np.take_along_axis(shares, kept, axis=1)

    work = starts + 50 * np.arange(len(starts))  # a word costs about as much as 50 frames
    with serial_blas():
        parts = in_threads(mix, bands(work, 32 + len(space) // 1000))
    classes, shares = map(np.concatenate, zip(*parts, strict=True))
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1e-20)
    usual = (shares * class_scores[classes]).sum(axis=1)
    tones = class_scores[classes] - usual[:, None]
    rows = np.split(members[belonging.indices], belonging.indptr[1:-1])
    examples = [", ".join(space.words[word] for word in np.sort(row)[:2]) for row in rows]
    return Substitutes(Mixtures(columns, ratios, classes, shares, tones), usual, examples)


@kernel
def substitute_tones(text: np.ndarray, mixtures: Mixtures, found: np.ndarray) -> None:
    """For each token of a document, its substitutes' expected score, less the word's usual one."""
    columns, ratios, classes, shares, tones = mixtures
    for place, word in enumerate(text):
        weighted, total = np.float32(0), np.float32(1e-20)
        if 0 <= word < len(shares) and shares[word, 0] > 0:
            frame = frame_at(text, place, columns)
            for at in range(shares.shape[1]):
                chance = shares[word, at] * _fit(ratios, frame, classes[word, at])
                weighted, total = weighted + chance * tones[word, at], total + chance
        found[place] = weighted / total


def class_shares(
    corpus: Corpus, documents: np.ndarray, counts: np.ndarray, mixtures: Mixtures
) -> np.ndarray:
    """How each word's uses in these documents divide among its classes."""
    shares = mixtures.shares.copy()
    frames, starts = sample_frames(corpus, counts * shares.any(axis=1), mixtures.columns, documents)
    _refine(frames, starts, mixtures.ratios, mixtures.classes, shares, 1)
    return shares
