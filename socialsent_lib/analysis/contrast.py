"""Tests of difference and of trend, word by word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, special

from socialsent_lib.analysis.grouping import FEWEST_CLUSTERS
from socialsent_lib.analysis.substitutes import class_shares
from socialsent_lib.analysis.tone import WINDOW, Means, Tone
from socialsent_lib.machine import in_threads
from socialsent_lib.messages import require_range
from socialsent_lib.methods.scores import strongest_links
from socialsent_lib.space.counts import window_counts

USUAL_CLUSTERS = 20
_MEDIAN_SQUARE = 0.455  # of a standard normal variable


@dataclass(frozen=True)
class Test:
    """What to test."""

    words: Sequence[str] | None = None  # only these, named in advance
    least_effect: float = 0.0  # ask whether the difference is larger than this
    min_clusters: int | None = None  # that use a word, in each group

    def __post_init__(self) -> None:
        require_range("--least-effect", self.least_effect, 0, 100)
        require_range("--min-clusters", self.min_clusters or USUAL_CLUSTERS, 2, 10**9)

    def least_clusters(self, available: int) -> int:
        """Twenty, or three quarters of what a smaller group has."""
        return self.min_clusters or max(FEWEST_CLUSTERS, min(USUAL_CLUSTERS, 3 * available // 4))


def drift(estimates: np.ndarray, variances: np.ndarray) -> float:
    """The variance, beyond sampling, by which the typical well-measured word differs.

    Between real groups every word's company differs somewhat, by topic and style. A find must
    stand out from that as well. Between random halves this is zero.
    """
    if len(estimates) < 20:
        return 0.0
    precise = variances <= np.quantile(variances, 0.25)
    return max(0.0, float(np.median(estimates[precise] ** 2 / _MEDIAN_SQUARE - variances[precise])))


def false_discovery_rates(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's q, among the values that are not NaN."""
    tested = np.argsort(p)[: np.isfinite(p).sum()]
    q = np.full(len(p), np.nan)
    scaled = p[tested] * len(tested) / np.arange(1, len(tested) + 1)
    q[tested] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q


def _tested(
    tone: Tone, means: Means, factors: np.ndarray, testable: Any, test: Test
) -> pd.DataFrame:
    """The test of a weighted sum of the group means, for every word in the vocabulary."""
    words = tone.corpus.words[: len(tone.weights)]
    with np.errstate(invalid="ignore", divide="ignore"):
        parts = np.where(factors != 0, factors**2 * means.variance.astype(float), 0)
        estimate, variance = (factors * means.mean).sum(axis=0), parts.sum(axis=0)
        testable = testable & (variance > 0)
        typical = testable & tone.content
        extra = drift(estimate[typical], variance[typical])
        se = np.sqrt(variance + extra)
        freedom = se**4 / (parts**2 / means.freedom).sum(axis=0)  # Welch and Satterthwaite
        margins = (test.least_effect, -test.least_effect)
        p = sum(special.stdtr(freedom, (margin - np.abs(estimate)) / se) for margin in margins)
    table = pd.DataFrame(
        {
            "estimate": np.where(np.isfinite(se), estimate, np.nan),
            "se": np.where(testable, se, np.nan),
            "p": np.where(testable, np.minimum(p, 1), np.nan),
        },
        index=pd.Index(words, name="word"),
    )
    table.attrs["drift"] = extra**0.5
    return table


def _finish(table: pd.DataFrame, tone: Tone, test: Test, too_few: str) -> pd.DataFrame:
    """Keep the words asked for, correct for their number, and say why any has no test."""
    table["reason"] = np.where(table["p"].isna(), too_few, "")
    if test.words is None:
        table = table[~table.index.isin(tone.corpus.language.grammar_words)]
    else:
        typed = [test.words] if isinstance(test.words, str) else test.words
        entries = dict.fromkeys(map(tone.corpus.tokeniser.entry, typed))
        table = table.reindex(pd.Index(list(entries), name="word"))
        table = table.fillna({"reason": "not in the vocabulary"})
    table.insert(list(table).index("p") + 1, "q", false_discovery_rates(table["p"].to_numpy()))
    return table.sort_values("p", kind="stable")


def contrast(tone: Tone, means: Means, test: Test, least: int) -> pd.DataFrame:
    """Two groups: b less a."""
    tested = _tested(
        tone, means, np.array([[-1], [1]]), (means.clusters >= least).all(axis=0), test
    )
    scores = np.where(
        means.counts > 0, tone.scores + means.mean.astype(float) - means.centre(), np.nan
    )
    table = tested.rename(columns={"estimate": "difference"})
    table.insert(0, "score_a", scores[0])
    table.insert(1, "score_b", scores[1])
    for name, values in (("count", means.counts), ("clusters", means.clusters)):
        table[[f"{name}_a", f"{name}_b"]] = values.T.round().astype(int)
    return _finish(table, tone, test, f"in fewer than {least} clusters of one group")


def driving_contexts(tone: Tone, means: Means, groups: Sequence[np.ndarray]) -> pd.Series:
    """For each word, the context words that do most for the difference, and where they are used."""
    words, everything = tone.corpus.words[: len(tone.weights)], np.ones(len(tone.weights), bool)
    a, b = (
        sparse.diags_array(1 / np.maximum(counts, 1))
        @ window_counts(tone.corpus, everything, WINDOW, documents=documents)
        for counts, documents in zip(means.counts, groups, strict=True)
    )
    direction = np.sign(means.mean[1] - means.mean[0])
    found = strongest_links(sparse.csr_array(b - a), means.weights * tone.content, direction)
    sides = np.where(direction[:, None] * means.weights[found] > 0, "b", "a")
    described = (
        ", ".join(f"{words[at]} ({side})" for at, side in zip(*row, strict=True) if at >= 0)
        for row in zip(found.tolist(), sides.tolist(), strict=True)
    )
    return pd.Series(described, words)


def driving_substitutes(tone: Tone, means: Means, groups: Sequence[np.ndarray]) -> pd.Series:
    """For each word, the class that it resembles in each group and does most for the difference."""
    mixtures, examples = means.mixtures, tone.substitutes.examples
    a, b = in_threads(
        lambda at: class_shares(tone.corpus, groups[at], means.counts[at], mixtures), (0, 1)
    )
    pushes = (b - a) * mixtures.tones * np.sign(means.mean[1] - means.mean[0])[:, None]
    pushes *= means.counts.min(axis=0)[:, None] > 0
    rows, described = np.arange(len(pushes)), []
    for side, gains in (("a", pushes * (a > b)), ("b", pushes * (b > a))):
        labels = np.array([f"{words} ({side})" for words in examples], object)
        best = rows, gains.argmax(axis=1)
        described.append(np.where(gains[best] > 0, labels[mixtures.classes[best]], ""))
    joined = ["; ".join(filter(None, pair)) for pair in zip(*described, strict=True)]
    return pd.Series(joined, tone.corpus.words[: len(rows)])


@dataclass(frozen=True)
class Trajectories:
    points: pd.DataFrame  # by word and period: time, score, se, low, high, count, clusters
    trends: pd.DataFrame  # by word: change over the whole span along a fitted line, se, p, q


def trace(
    tone: Tone, means: Means, times: dict[str, float], test: Test, least: int
) -> Trajectories:
    """A least-squares line through the periods in which enough clusters use the word."""
    when = np.array(list(times.values()))[:, None]
    shown = means.clusters >= min(least, FEWEST_CLUSTERS)
    # Weights that do not depend on the estimated variances keep the test honest.
    weights = shown * np.sqrt(means.clusters.astype(float))
    with np.errstate(invalid="ignore", divide="ignore"):
        offsets = when - (weights * when).sum(axis=0) / weights.sum(axis=0)
        factors = weights * offsets / (weights * offsets**2).sum(axis=0) * np.ptp(when)
    testable = (shown.sum(axis=0) >= 2) & ((shown * means.clusters).sum(axis=0) >= 2 * least)
    trends = _tested(tone, means, np.where(testable, factors, 0), testable, test)
    trends = trends.rename(columns={"estimate": "change"}).assign(periods=shown.sum(axis=0))
    trends.loc[~testable, "change"] = np.nan
    listed = trends.index
    trends = _finish(trends, tone, test, "in too few periods or clusters")
    word, period = np.nonzero(shown.T & listed.isin(trends.index)[:, None])
    score = (tone.scores + means.mean.astype(float) - means.centre())[period, word]
    se = np.sqrt(means.variance[period, word].astype(float))
    reach = special.stdtrit(means.freedom[period, word], 0.975) * se
    points = {"time": when[period, 0], "score": score, "se": se}
    points |= {"low": score - reach, "high": score + reach}
    points |= {"count": means.counts[period, word].astype(int)}
    points |= {"clusters": means.clusters[period, word].round().astype(int)}
    labels = [listed[word], np.array(list(times))[period]]
    index = pd.MultiIndex.from_arrays(labels, names=["word", "period"])
    return Trajectories(pd.DataFrame(points, index), trends)
