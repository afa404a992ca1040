"""The lexical graph that the propagating methods share."""

import numpy as np
from scipy import sparse

from socialsent_lib.space.model import Space


def edges_of(rows: np.ndarray, weights: np.ndarray, symmetric: bool) -> sparse.csr_array:
    """From each word to its neighbours, wherever the weight is above zero."""
    real = weights > 0
    indptr = np.concatenate([[0], real.sum(axis=1).cumsum()])
    edges = sparse.csr_array((weights[real], rows[real], indptr), shape=(len(rows), len(rows)))
    return edges.maximum(edges.T).tocsr() if symmetric else edges


def lexical_graph(space: Space, neighbours: int, symmetric: bool) -> sparse.csr_array:
    """Each word joined to its nearest, by arccos(-cosine) (Hamilton et al. 2016, equation 3)."""
    rows, cosines = space.neighbours(min(neighbours, len(space) - 1))
    return edges_of(rows, np.arccos(np.clip(-cosines, -1, 1)), symmetric)
