"""CountVec: best paths over a graph of raw count vectors (Velikovich et al. 2010)."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from socialsent_lib.machine import thread_count
from socialsent_lib.methods.draws import Draws
from socialsent_lib.methods.graphs import edges_of
from socialsent_lib.methods.scores import Scores, Settings, standardise, strongest_seeds
from socialsent_lib.space.algebra import multiply
from socialsent_lib.space.model import Space
from socialsent_lib.space.neighbours import nearest

DEPTH = 3


def count_graph(counts: sparse.csr_array, neighbours: int) -> sparse.csr_array:
    lengths = np.sqrt(counts.power(2).sum(axis=1))
    unit = sparse.csr_array(sparse.diags_array(1 / np.maximum(lengths, 1)) @ counts)

    @lru_cache(thread_count())
    def strip(start: int, stop: int) -> np.ndarray:
        """The cosines of these words with all rarer ones, whose rows are the sparser."""
        return multiply(unit[start:], unit[start:stop].T.toarray(order="C"))

    def tile(rows: slice, columns: slice) -> np.ndarray:
        below = slice(columns.start - rows.start, columns.stop - rows.start)
        return strip(rows.start, rows.stop)[below].T.copy()

    return edges_of(*nearest(tile, lengths > 0, neighbours), symmetric=True)


def best_paths(edges: sparse.csr_array, source: int, depth: int) -> np.ndarray:
    """The largest product of weights along a path of at most `depth` edges to each word."""
    best = np.zeros(edges.shape[0], np.float32)
    best[source] = 1
    for _ in range(depth):
        reached = np.flatnonzero(best)
        steps = edges[reached].tocoo()
        np.maximum.at(best, steps.col, best[reached][steps.row] * steps.data)
    return best


def fit(space: Space, seeds: Draws, settings: Settings) -> Scores:
    edges = count_graph(space.cooccurrences, min(settings.neighbours, len(space) - 1))
    paths = np.column_stack([best_paths(edges, row, DEPTH) for row in seeds.rows])
    positive, negative = (paths @ pole for pole in seeds.poles)
    balanced = positive - negative * positive.sum(axis=0) / negative.sum(axis=0)
    values = standardise(np.where(positive + negative > 0, balanced, np.nan))
    evidence_words = strongest_seeds(paths, seeds, values[:, 0])
    return Scores(values, evidence_words={"seeds": evidence_words})
