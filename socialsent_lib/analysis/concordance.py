"""AUC and Spearman's correlation for weighted documents, with errors from their influence.

A document's influence is how far the measure moves with its weight. The errors are the spread of
these, so a sort is the dearest step. docs/validating.md gives the assumptions.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special


@dataclass(frozen=True)
class Estimate:
    value: float
    influence: np.ndarray  # of each document; they sum to zero

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.influence - other.influence)


def below(values: np.ndarray, amounts: np.ndarray) -> np.ndarray:
    """For each value, the sum of the amounts at lower values and half of those at equal ones."""
    places = np.unique(values, return_inverse=True)[1]
    sums = np.bincount(places, amounts)
    return (sums.cumsum() - sums / 2)[places]


def auc(scores: np.ndarray, codes: np.ndarray, weights: np.ndarray) -> Estimate:
    """The chance that a document with the higher code outscores one with the lower."""
    is_high = codes == codes.max()
    high, low = (own * weights / (own @ weights) for own in (is_high, ~is_high))
    placement = np.where(is_high, below(scores, low), 1 - below(scores, high))
    value = float(high @ placement)
    return Estimate(value, (high + low) * (placement - value))


def spearman(scores: np.ndarray, codes: np.ndarray, weights: np.ndarray) -> Estimate:
    """Pearson's correlation of mid-ranks. It is taken as zero if all the scores are equal."""
    if not np.ptp(scores):
        return Estimate(0.0, np.zeros(len(scores)))
    shares = weights / weights.sum()
    u, v = (below(values, shares) - 0.5 for values in (scores, codes))
    uv, uu, vv = shares @ (u * v), shares @ u**2, shares @ v**2
    # A document adds its own product to each moment, and raises the ranks of those above it.
    d_uv = u * v - below(scores, shares * v) - below(codes, shares * u)
    d_uu, d_vv = u**2 - 2 * below(scores, shares * u), v**2 - 2 * below(codes, shares * v)
    value = uv / np.sqrt(uu * vv)
    change = d_uv / np.sqrt(uu * vv) - value / 2 * (d_uu / uu + d_vv / vv)
    return Estimate(float(value), shares * (change - shares @ change))


@dataclass(frozen=True)
class Sampling:
    """How the documents were drawn: clusters, independently within each stratum."""

    strata: np.ndarray
    clusters: np.ndarray
    used: np.ndarray  # false for a document that was drawn, but whose code is left out

    def error(self, estimate: Estimate) -> tuple[float, int]:
        """The standard error, and its degrees of freedom."""
        influence = np.zeros(len(self.used))
        influence[self.used] = estimate.influence
        totals = pd.Series(influence).groupby([self.strata, self.clusters]).sum()
        strata = totals.groupby(level=0)
        parts = (strata.var() * strata.size()).fillna(strata.sum() ** 2)  # a lone cluster
        return float(np.sqrt(parts.sum())), max(len(totals) - strata.ngroups, 1)

    def interval(self, estimate: Estimate, least: float, pairs: int) -> tuple[float, float]:
        """95%, on the logit scale of a measure that runs from `least` to 1: Fisher's z for -1."""
        (error, freedom), span = self.error(estimate), 1 - least
        share = (estimate.value - least) / span
        if min(share, 1 - share) < 1e-9:  # no spread; but so many independent pairs all agreed
            bound = 0.025 ** (1 / pairs)
            ends = np.array([bound, 1] if share > 0.5 else [0, 1 - bound])
        else:
            reach = special.stdtrit(freedom, 0.975) * error / span / (share * (1 - share))
            ends = special.expit(special.logit(share) + np.array([-reach, reach]))
        low, high = least + span * ends
        return low, high

    def test(self, difference: Estimate) -> tuple[float, float, float]:
        """The 95% interval of a difference on the same documents, and its two-sided p."""
        (error, freedom), value = self.error(difference), difference.value
        if error < 1e-12:  # the two rank alike, or the documents are too few to show a spread
            return (0.0, 0.0, 1.0) if abs(value) < 1e-12 else (np.nan, np.nan, np.nan)
        reach = special.stdtrit(freedom, 0.975) * error
        return value - reach, value + reach, 2 * special.stdtr(freedom, -abs(value) / error)
