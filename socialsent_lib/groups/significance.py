"""From estimates to p, q and a ranking by how large each difference surely is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from socialsent_lib.groups.grouping import FEWEST_CLUSTERS
from socialsent_lib.messages import require_range

USUAL_CLUSTERS = 10
LEVEL = 0.05
_MEDIAN_SIZE = 0.6745  # of a standard normal variable


@dataclass(frozen=True)
class Test:
    """What to test."""

    least_effect: float = 0.0  # ask whether the difference is larger than this
    min_clusters: int | None = None  # that use a word, in each group

    def __post_init__(self) -> None:
        require_range("least_effect=", self.least_effect, 0, 100)
        require_range("min_clusters=", self.min_clusters or USUAL_CLUSTERS, 2, 10**9)

    def least_clusters(self, available: int) -> int:
        """Ten, or three quarters of what a smaller group has."""
        return self.min_clusters or max(FEWEST_CLUSTERS, min(USUAL_CLUSTERS, 3 * available // 4))

    def record(self, table: pd.DataFrame, least: int) -> dict[str, float]:
        """For the `attrs` of a whole result, so that they stay true of a part of it."""
        tested = int(table["q"].count())
        return {"least_effect": self.least_effect, "min_clusters": least, "tested": tested}


def reach(table: pd.DataFrame, level: float = LEVEL) -> pd.Series:
    """Half the width of the interval that misses the truth with this chance."""
    return -special.stdtrit(table["df"], level / 2) * table["se"]


def tested(
    fit: pd.DataFrame, enough: np.ndarray, least_effect: float, too_few: str
) -> pd.DataFrame:
    """Add the t test's p and, where there is none, the reason."""
    reasons = {
        too_few: ~enough,
        "the covariates leave nothing to compare": fit["estimate"].isna(),
        "its mentions all have the same tone": ~(fit["se"] > 1e-6) | np.isinf(fit["se"]),
    }
    reason = np.select(list(reasons.values()), list(reasons), "").astype(object)
    fit = fit.assign(se=fit["se"].where(reason == ""), df=fit["df"].where(reason == ""))
    sizes = (fit["estimate"].abs() + margin for margin in (-least_effect, least_effect))
    p = sum(special.stdtr(fit["df"], -size / fit["se"]) for size in sizes)
    return fit.assign(p=np.minimum(p, 1), reason=reason)


def false_discovery_rates(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's q, among the values that are not NaN."""
    order = np.argsort(p)[: np.isfinite(p).sum()]
    q = np.full(len(p), np.nan)
    scaled = p[order] * len(order) / np.arange(1, len(order) + 1)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q


def ranked(table: pd.DataFrame, estimate: str) -> pd.DataFrame:
    """Add q and the intervals, and put the largest sure differences first.

    `at_least` is the end nearer zero of an interval that is widened for the choice of the finds
    among all tests (Benjamini and Yekutieli 2005). It is zero for a word that is not a find.
    """
    q, size = false_discovery_rates(table["p"].to_numpy()), table["estimate"]
    finds = q < LEVEL
    widened = reach(table[finds], LEVEL * finds.sum() / max(np.isfinite(q).sum(), 1))
    sure, half = np.where(np.isnan(q), np.nan, 0), reach(table)
    sure[finds] = np.sign(size[finds]) * (size[finds].abs() - widened).clip(0)
    added = {"q": q, "low": size - half, "high": size + half, "at_least": sure}
    table, after = table.copy(), list(table).index("p") + 1
    for at, (name, column) in enumerate(added.items(), after):
        table.insert(at, name, column)
    return table.iloc[np.lexsort((table["p"], -np.abs(sure)))].rename(
        columns={"estimate": estimate}
    )


def typical(table: pd.DataFrame) -> float:
    """The median size of a word's true difference, from the quarter that is measured best."""
    precise = table[table["se"] <= table["se"].quantile(0.25)]
    excess = (precise["estimate"] / _MEDIAN_SIZE) ** 2 - precise["se"] ** 2
    return _MEDIAN_SIZE * float(np.sqrt(max(excess.median(), 0))) if len(precise) >= 5 else np.nan
