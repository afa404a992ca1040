"""SentProp: random walks from each pole over the lexical graph (Hamilton et al. 2016, 3.2)."""

import numpy as np
from scipy import sparse

from socialsent_lib.messages import note
from socialsent_lib.methods.draws import Draws
from socialsent_lib.methods.graphs import lexical_graph
from socialsent_lib.methods.scores import (
    EVIDENCE_WORDS,
    Scores,
    Settings,
    standardise,
    strongest_seeds,
)
from socialsent_lib.space.algebra import multiply
from socialsent_lib.space.model import Space

TOLERANCE = 1e-3
MOST_STEPS = 20_000


def transition(edges: sparse.csr_array) -> sparse.csr_array:
    """D^(-1/2) E D^(-1/2). The paper prints positive powers, with which the walk diverges."""
    degrees = edges.sum(axis=1)
    scale = sparse.diags_array(np.where(degrees > 0, degrees, 1) ** -0.5)
    return sparse.csr_array(scale @ edges @ scale, dtype=np.float32)


def random_walk(
    matrix: sparse.csr_array, restart: np.ndarray, beta: float, tolerance: float = TOLERANCE
) -> tuple[np.ndarray, bool]:
    """The fixed point of p = beta T p + (1 - beta) s for each column s, and whether it was reached.

    It stops when the steps to come could add less than `tolerance` to any word's visits.
    """
    step, matrix = (1 - beta) * restart, beta * matrix
    visits = step.copy()
    for count in range(1, MOST_STEPS + 1):
        step = multiply(matrix, step)
        visits += step
        if not count % 8 and np.all(step.sum(1) <= tolerance * (1 - beta) / beta * visits.sum(1)):
            return visits, True
    return visits, False


def fit(space: Space, seeds: Draws, settings: Settings, symmetric: bool = False) -> Scores:
    """The share of a word's visits that come from the positive seeds."""
    matrix = transition(lexical_graph(space, settings.neighbours, symmetric))
    poles = np.hstack(seeds.poles)
    # The walk is linear in its seeds: solve once a seed and combine, unless the runs are fewer.
    per_seed = len(poles) <= poles.shape[1]
    restart = np.zeros((len(space), min(poles.shape)), np.float32)
    restart[seeds.rows] = np.eye(len(poles)) if per_seed else poles
    visits, converged = random_walk(matrix, restart, settings.beta)
    positive, negative = np.hsplit(visits @ poles if per_seed else visits, 2)
    with np.errstate(invalid="ignore"):
        values = standardise(positive / (positive + negative))
    rows, cosines = space.neighbours(min(settings.neighbours, len(space) - 1))
    evidence_words = {"neighbours": np.where(np.isfinite(cosines), rows, -1)[:, :EVIDENCE_WORDS]}
    if per_seed:
        evidence_words["seeds"] = strongest_seeds(visits, seeds, values[:, 0])
    notes = [] if converged else [note("The random walk did not converge. Lower beta=.")]
    return Scores(values, evidence_words=evidence_words, notes=notes)
