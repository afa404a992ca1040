"""The vectors and word graphs of `blend`: all that does not depend on the seeds."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from socialsent_lib.corpus.grammar import AND, BUT, conjunction_counts
from socialsent_lib.corpus.tokens import COMMA
from socialsent_lib.machine import kernel
from socialsent_lib.methods.blend.morphology import families, opposites
from socialsent_lib.methods.blend.passages import posts_of
from socialsent_lib.methods.blend.weights import tuning_for
from socialsent_lib.space.algebra import gram, membership, truncated_svd, unit_rows, word_keys
from socialsent_lib.space.counts import ppmi, window_counts
from socialsent_lib.space.model import WINDOW, Space

COMMA_WEIGHT = 0.25  # of "x, y" beside "x and y"
BUT_WEIGHT = -0.5
CONJUNCTION_WEIGHT = 1.5  # of a conjunct beside an ordinary context
NAME_WEIGHT = 0.3
SINGULAR_POWER = 0.9


@dataclass(frozen=True)
class Geometry:
    vectors: np.ndarray  # centred, of length one; zero for a word with no context
    noise: np.ndarray  # the share of each vector's squared length that sampling could explain
    conjunctions: sparse.csr_array  # signed
    families: np.ndarray
    opposites: np.ndarray
    within_families: np.ndarray  # covariance of the differences between words of one stem
    between_opposites: np.ndarray


def geometry_of(space: Space) -> Geometry:
    """Computed once for a space, and saved with it."""

    def build() -> Geometry:
        return from_vectors(space, space.vectors) if space.corpus is None else from_corpus(space)

    return Geometry(**space.keep("geometry", lambda: vars(build())))


def from_corpus(
    space: Space, conjunction_weight: float = CONJUNCTION_WEIGHT, skip_negated: bool = True
) -> Geometry:
    corpus, names, size = space.counted, space.names, len(space)
    links = conjunction_counts(corpus, size)
    common = sparse.diags_array(~names & space.attested, dtype=np.float32)
    joined = common @ ppmi(links[AND] + COMMA_WEIGHT * links[COMMA], 1) @ common
    signed = joined + BUT_WEIGHT * (common @ ppmi(links[BUT], 1) @ common)
    joined.sort_indices()
    # With no smoothing of contexts the matrix is symmetric, so it is its own transpose.
    counts = partial(window_counts, corpus, space.attested, skip_negated=skip_negated)
    matrix = ppmi(counts(space.embedding.window or WINDOW), 1)
    if (posts := posts_of(corpus)) is not None:
        matrix = matrix + ppmi(counts(tuning_for(corpus.language).post_window, documents=posts), 1)
    matrix = matrix + conjunction_weight * joined
    _scale(matrix.indptr, matrix.indices, matrix.data, np.where(names, NAME_WEIGHT, 1))
    # A sparser matrix has a flatter spectrum: it needs more passes, and each costs less.
    passes = 2 if matrix.nnz > 4e6 else 4
    left, values = truncated_svd(matrix, matrix, space.dimensions, passes, word_keys(space.words))
    # The last columns of a randomised SVD are mostly noise, so they are tapered off.
    weights = values**SINGULAR_POWER * np.sqrt(1 - np.arange(len(values)) / len(values), dtype="f4")
    # A vector is the sum of what its contexts add. Were they unrelated, their squares would add.
    added = np.einsum("ij,ij,j->i", left, left, (weights / values) ** 2)
    left *= weights
    matrix.data **= 2
    noise = (matrix @ added) / np.maximum(np.einsum("ij,ij->i", left, left), 1e-20)
    return from_vectors(space, left, noise, signed)


def from_vectors(
    space: Space,
    vectors: np.ndarray,
    noise: np.ndarray | None = None,
    conjunctions: sparse.csr_array | None = None,
) -> Geometry:
    words, names, language = space.words, space.names, space.tokeniser.language
    usable = vectors.any(axis=1)
    unit = unit_rows(vectors)
    unit -= unit.sum(axis=0) / np.float32(max(1, usable.sum()))
    unit[~usable] = 0
    unit = unit_rows(unit)
    common = usable & ~names
    family, opposed = families(words, language), opposites(words, language)
    opposed = opposed[common[opposed].all(axis=1)]
    return Geometry(
        vectors=unit,
        noise=np.zeros(len(words), np.float32) if noise is None else np.minimum(noise, 1),
        conjunctions=sparse.csr_array(
            (len(words), len(words)) if conjunctions is None else conjunctions, dtype=np.float32
        ),
        families=family,
        opposites=opposed,
        within_families=_spread(_from_family_means(unit, family, common)),
        between_opposites=_spread(unit[opposed[:, 0]] - unit[opposed[:, 1]]),
    )


def _from_family_means(vectors: np.ndarray, family: np.ndarray, common: np.ndarray) -> np.ndarray:
    sizes = np.bincount(family, common)[family].astype(np.float32)
    related = np.flatnonzero(common & (sizes > 1))
    if not len(related):
        return vectors[:0]
    family, vectors = np.unique(family[related], return_inverse=True)[1], vectors[related]
    vectors -= (membership(family, np.ones(len(family))) @ vectors)[family]
    return vectors * np.sqrt(sizes[related, None])


def _spread(differences: np.ndarray) -> np.ndarray:
    """Their covariance with a mean variance of one, or less where they are too few to trust."""
    count, dimensions = differences.shape
    covariance = gram(differences)
    return covariance * dimensions / max(np.trace(covariance), 1e-9) * count / (count + 50)


@kernel
def _scale(indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, factors: np.ndarray) -> None:
    """Multiply rows and columns by their factors, in place: the matrix may fill the memory."""
    for row in range(len(factors)):
        for entry in range(indptr[row], indptr[row + 1]):
            data[entry] *= factors[row] * factors[indices[entry]]
