"""An axis that parts seeds of different poles and gathers those of the same pole."""

import numpy as np

from socialsent_lib.methods.draws import Draws
from socialsent_lib.methods.scores import Scores, Settings, standardise
from socialsent_lib.space.algebra import unit_rows
from socialsent_lib.space.model import Space

# Rothe et al. 2016
SEPARATION_WEIGHT, LEARNING_RATE, DECAY, BATCH = 0.4, 5.0, 0.99, 100
STEPS = 300


def _project(space: Space, seeds: Draws, axes: np.ndarray) -> Scores:
    """Neither objective knows which end is which, so the seeds orient each axis."""
    values = space.vectors @ axes.T.astype(np.float32)
    values *= np.sign((values[seeds.rows] * seeds.weights).sum(axis=0))
    values[~space.vectors.any(axis=1)] = np.nan
    return Scores(standardise(values))


def orthogonal_step(axes: np.ndarray, change: np.ndarray) -> np.ndarray:
    """The first row of the orthogonal matrix nearest to Q, once `change` is added to that row.

    Only this row enters the loss, and the SVD that restores orthogonality has this closed form.
    """
    return unit_rows(2 * axes + change)


def densifier(space: Space, seeds: Draws, settings: Settings) -> Scores:
    """Rothe et al. 2016, with a one-dimensional subspace; all runs are trained together."""
    vectors, random = space.vectors[seeds.rows], np.random.default_rng(settings.random_seed)
    runs = np.arange(seeds.weights.shape[1])[:, None]

    def sample(pole: np.ndarray) -> np.ndarray:
        chances = pole.T.astype(float)
        return np.stack(
            [random.choice(len(p), (STEPS, BATCH), p=p / p.sum()) for p in chances], axis=1
        )

    positive, other_positive, negative, other_negative = map(sample, np.repeat(seeds.poles, 2, 0))
    together = (SEPARATION_WEIGHT - 1) / 2
    terms = (
        (positive, negative, SEPARATION_WEIGHT),
        (positive, other_positive, together),
        (negative, other_negative, together),
    )
    axes = unit_rows(random.standard_normal((len(runs), vectors.shape[1])))
    for step in range(STEPS):
        places = axes @ vectors.T
        pull = np.zeros_like(places)
        for first, second, weight in terms:
            side = weight * np.sign(places[runs, first[step]] - places[runs, second[step]])
            np.add.at(pull, (runs, first[step]), side)
            np.add.at(pull, (runs, second[step]), -side)
        axes = orthogonal_step(axes, LEARNING_RATE * DECAY**step / BATCH * pull @ vectors)
    return _project(space, seeds, axes)


def densray(space: Space, seeds: Draws, settings: Settings) -> Scores:
    """Dufter and Schütze 2019: with squared distances, the axis is an eigenvector."""
    basis, coordinates = np.linalg.qr(space.vectors[seeds.rows].T.astype(float))
    axes = []
    for weights in seeds.weights.T:
        pairs = -np.outer(weights, weights)  # above zero between the poles, below within one
        laplacian = np.diag(pairs.sum(axis=1)) - pairs
        axes.append(basis @ np.linalg.eigh(coordinates @ laplacian @ coordinates.T)[1][:, -1])
    return _project(space, seeds, np.array(axes))
