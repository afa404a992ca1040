"""A weighted regression of the tones of each target's mentions, with errors clustered.

All targets share one design, so two passes over the mentions fit them all.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from socialsent_lib.groups.design import Terms
from socialsent_lib.groups.mentions import Mentions
from socialsent_lib.groups.tones import Estimator, Tones
from socialsent_lib.machine import kernel

_MATRIX_CELLS = 2**22  # of X'WX, held at once


@kernel
def _tally(
    starts: np.ndarray,
    cluster: np.ndarray,
    group: np.ndarray,
    count: int,
    tone: np.ndarray,
    share: np.ndarray,
    weight: np.ndarray,
) -> np.ndarray:
    sums = np.zeros((4, len(starts) - 1, count))
    for target in range(len(starts) - 1):
        size = 0.0
        for at in range(starts[target], starts[target + 1]):
            own, size = group[at], size + share[at]
            sums[0, target, own] += 1
            sums[2, target, own] += weight[at]
            sums[3, target, own] += weight[at] * tone[at]
            if at + 1 == starts[target + 1] or (cluster[at + 1], group[at + 1]) != (
                cluster[at],
                own,
            ):
                sums[1, target, own] += min(size, 1)
                size = 0.0
    return sums


@dataclass(frozen=True)
class Tally:
    """Targets by groups."""

    counts: np.ndarray
    clusters: np.ndarray  # one that holds only a copy of a passage counts as its share of it
    weights: np.ndarray
    means: np.ndarray


def tally(mentions: Mentions, group: np.ndarray, count: int) -> Tally:
    m = mentions
    counts, clusters, weights, totals = _tally(
        m.starts, m.cluster, group, count, m.tone, m.share, m.weight
    )
    means = totals / np.where(weights > 0, weights, np.nan)
    return Tally(counts.astype(int), clusters.round().astype(int), weights, means)


@kernel
def _normal_equations(
    targets: np.ndarray,
    starts: np.ndarray,
    document: np.ndarray,
    tone: np.ndarray,
    weight: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    width: int,
) -> tuple[np.ndarray, np.ndarray]:
    """X'WX and X'Wy for each of these targets."""
    xx, xy = np.zeros((len(targets), width, width)), np.zeros((len(targets), width, 1))
    for slot, target in enumerate(targets):
        for at in range(starts[target], starts[target + 1]):
            row = document[at]
            for i in range(columns.shape[1]):
                weighted = weight[at] * values[row, i]
                xy[slot, columns[row, i], 0] += weighted * tone[at]
                for j in range(columns.shape[1]):
                    xx[slot, columns[row, i], columns[row, j]] += weighted * values[row, j]
    return xx, xy


@kernel
def _error_sums(
    targets: np.ndarray,
    starts: np.ndarray,
    document: np.ndarray,
    cluster: np.ndarray,
    tone: np.ndarray,
    weight: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    coefficients: np.ndarray,
    solved: np.ndarray,
    influence: np.ndarray,
) -> np.ndarray:
    """Fill in each mention's influence a, such that the estimate is the sum of a times tone.

    With e for a residual, the sums are of w e^2 over mentions; and over clusters, of 1,
    (sum of a e)^2, (sum of |a|)^2 and (sum of |a|)^4.
    """
    sums = np.zeros((5, len(targets)))
    for slot, target in enumerate(targets):
        error, pull = 0.0, 0.0
        for at in range(starts[target], starts[target + 1]):
            row, residual, own = document[at], tone[at], 0.0
            for i in range(columns.shape[1]):
                residual -= values[row, i] * coefficients[slot, columns[row, i]]
                own += weight[at] * values[row, i] * solved[slot, columns[row, i]]
            influence[at], error, pull = own, error + own * residual, pull + abs(own)
            sums[0, slot] += weight[at] * residual**2
            if at + 1 == starts[target + 1] or cluster[at + 1] != cluster[at]:
                for kind, value in enumerate((1.0, error**2, pull**2, pull**4)):
                    sums[kind + 1, slot] += value
                error, pull = 0.0, 0.0
    return sums


@dataclass(frozen=True)
class Fit:
    table: pd.DataFrame  # by target: estimate, se and df; NaN where there is no estimate
    influence: np.ndarray  # by mention


def regress(
    mentions: Mentions,
    terms: Terms,
    contrast: np.ndarray,
    wanted: np.ndarray,
    estimator: Estimator,
    baseline: float = 0.0,
) -> Fit:
    """For each wanted target, the estimate of `contrast` times the coefficients, and its error.

    `baseline` is the standard error of the same contrast for the tone of all the text.
    """
    m, design = mentions, (terms.columns, terms.values)
    found, influence = np.full((len(wanted), 3), np.nan), np.zeros(len(m.tone))
    chosen = np.flatnonzero(wanted & (np.diff(m.starts) > 0))
    for targets in np.array_split(chosen, len(chosen) * terms.width**2 // _MATRIX_CELLS + 1):
        own = targets, m.starts, m.document
        xx, xy = _normal_equations(*own, m.tone, m.weight, *design, terms.width)
        inverse = np.linalg.pinv(xx, 1e-11, hermitian=True)
        coefficients, solved = (inverse @ xy)[..., 0], inverse @ contrast
        sums = _error_sums(
            *own, m.cluster, m.tone, m.weight, *design, coefficients, solved, influence
        )
        squares, clusters, sandwich, second, fourth = sums
        size, rank = np.diff(m.starts)[targets], (xx * inverse).sum(axis=(1, 2)).round()
        with np.errstate(invalid="ignore", divide="ignore"):
            variance = sandwich * clusters / (clusters - 1) * (size - 1) / (size - rank)
            independent = squares / (size - rank) * (solved @ contrast) + baseline**2
            effective = second**2 / fourth if estimator.few_clusters else clusters
        variance = np.maximum(variance, independent) if estimator.floor else variance
        freedom = np.maximum(effective - np.count_nonzero(contrast), 1)
        # Where the covariates decide the group, no combination of the rows gives the contrast.
        estimable = np.abs(np.einsum("tij,tj->ti", xx, solved) - contrast).max(axis=1) < 1e-5
        rows = np.column_stack([coefficients @ contrast, np.sqrt(variance), freedom])
        found[targets[estimable]] = rows[estimable]
    return Fit(pd.DataFrame(found, columns=["estimate", "se", "df"]), influence)


def baseline_error(tones: Tones, terms: Terms, contrast: np.ndarray) -> float:
    """Each tone is measured against its group's usual tone, and that is an estimate too."""
    if not tones.estimator.centre:
        return 0.0
    each = np.arange(len(tones.sizes), dtype=np.int32)
    columns = tones.clusters, tones.cells, tones.levels, tones.sizes, tones.sizes
    documents = Mentions([""], np.array([0, len(each)]), each, each, each, *columns)
    fit = regress(documents, terms, contrast, np.ones(1, bool), Estimator(floor=False))
    return float(np.nan_to_num(fit.table["se"][0], posinf=0))


def cell_means(mentions: Mentions, cells: int, estimator: Estimator) -> pd.DataFrame:
    """A row for each target in each cell that uses it: its mean tone, with se and df."""
    parted, target, cell = mentions.by_cell(cells)
    zeros = np.zeros(parted.document.max(initial=0) + 1, int)
    fit = regress(parted, Terms.of(zeros, 1), np.ones(1), np.ones(len(cell), bool), estimator)
    used = tally(parted, np.zeros_like(parted.cell), 1)
    word = np.array(mentions.names, object)[target]
    sizes = {"count": used.counts[:, 0], "clusters": used.clusters[:, 0]}
    return fit.table.assign(word=word, cell=cell, **sizes)
