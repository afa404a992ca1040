"""Label propagation with clamped seeds (Zhu and Ghahramani 2002)."""

import numpy as np
from scipy import sparse

from socialsent_lib.messages import note
from socialsent_lib.methods.draws import Draws
from socialsent_lib.methods.graphs import lexical_graph
from socialsent_lib.methods.scores import Scores, Settings, standardise
from socialsent_lib.space.algebra import conjugate_gradients, multiply
from socialsent_lib.space.model import Space


def harmonic(edges: sparse.csr_array, labels: np.ndarray) -> tuple[np.ndarray, bool]:
    """The limit of the propagation: each word without a label is the mean of its neighbours."""
    degrees = np.maximum(edges.sum(axis=1), 1e-9).astype(np.float32)[:, None]
    free = (labels == 0) / np.sqrt(degrees)
    found, converged = conjugate_gradients(
        lambda x: x - free * multiply(edges, free * x), free * multiply(edges, labels), 1e-5, 2000
    )
    return labels + free * found, converged


def fit(space: Space, seeds: Draws, settings: Settings) -> Scores:
    from scipy.sparse.csgraph import connected_components

    edges = lexical_graph(space, settings.neighbours, symmetric=True)
    labels = np.zeros((len(space), seeds.weights.shape[1]), np.float32)
    labels[seeds.rows] = seeds.weights / np.abs(seeds.weights).max(axis=0)
    values, converged = harmonic(edges, labels)
    component = connected_components(edges, directed=False)[1]
    for column, drawn in zip(values.T, seeds.weights.T, strict=True):
        column[~np.isin(component, component[seeds.rows[drawn != 0]])] = np.nan
    notes = [] if converged else [note("Label propagation did not converge.")]
    return Scores(standardise(values), notes=notes)
