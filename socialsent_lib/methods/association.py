"""Scores with no propagation: a word's association with one pole less that with the other."""

from typing import Any

import numpy as np

from socialsent_lib.methods.draws import Draws
from socialsent_lib.methods.scores import Scores, Settings, standardise, strongest_seeds
from socialsent_lib.space.model import Space

PMI_SMOOTHING = 0.01


def _contrast(association: np.ndarray, seeds: Draws, usable: Any) -> Scores:
    association[~usable] = np.nan
    values = standardise(association @ seeds.weights)
    return Scores(
        values, evidence_words={"seeds": strongest_seeds(association, seeds, values[:, 0])}
    )


def pmi(space: Space, seeds: Draws, settings: Settings) -> Scores:
    """Turney and Littman 2003. A word's own frequency cancels between the poles."""
    counts = space.cooccurrences
    totals = counts.sum(axis=1)
    together = counts[seeds.rows].toarray().T + np.float32(PMI_SMOOTHING)
    return _contrast(np.log(together / np.maximum(totals[seeds.rows], 1)), seeds, totals > 0)


def cosine(space: Space, seeds: Draws, settings: Settings) -> Scores:
    """The same with cosines between word vectors."""
    vectors = space.vectors
    return _contrast(vectors @ vectors[seeds.rows].T, seeds, vectors.any(axis=1))
