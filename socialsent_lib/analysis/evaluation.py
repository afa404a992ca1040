"""A lexicon against gold: AUC, ternary F1 and Kendall's tau (Hamilton et al. 2016, 4.2)."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import kendalltau

from socialsent_lib.analysis.gold import Gold, load_gold
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.messages import InputError

Measure = Callable[[np.ndarray, np.ndarray], float]


def auc(scores: np.ndarray, labels: np.ndarray) -> float:
    """The chance, in percent, that a positive outscores a negative. It is never flipped."""
    positive, negative = scores[labels > 0], np.sort(scores[labels <= 0])
    if not len(positive) or not len(negative):
        return np.nan
    below = np.searchsorted(negative, positive) + np.searchsorted(negative, positive, "right")
    return 50 * float(below.mean()) / len(negative)


def class_mass_labels(scores: np.ndarray, shares: Sequence[float]) -> np.ndarray:
    """-1, 0 or 1 by rank, cut at the shares of the negative, neutral and positive classes."""
    cuts = np.round(np.cumsum(shares)[:2] * len(scores))
    labels = np.empty(len(scores), int)
    labels[np.argsort(scores, kind="stable")] = (
        np.searchsorted(cuts, range(len(scores)), "right") - 1
    )
    return labels


def macro_f1(predicted: np.ndarray, labels: np.ndarray) -> float:
    """In percent, over the classes that occur in `labels`."""
    return 100 * float(
        np.mean(
            [
                2
                * np.sum((predicted == c) & (labels == c))
                / (np.sum(predicted == c) + np.sum(labels == c))
                for c in np.unique(labels)
            ]
        )
    )


def ternary_f1(scores: np.ndarray, labels: np.ndarray) -> float:
    shares = [np.mean(labels == value) for value in (-1, 0, 1)]
    return macro_f1(class_mass_labels(scores, shares), labels) if all(shares) else np.nan


def tau(scores: np.ndarray, ratings: np.ndarray) -> float:
    return (
        float(kendalltau(scores, ratings, method="asymptotic").statistic)
        if len(scores) > 2
        else np.nan
    )


def _scores(lexicon: Any) -> pd.Series:
    """Seeds are never scored."""
    if isinstance(lexicon, Lexicon):
        return lexicon.table["score"][~lexicon.table["seed"]]
    return pd.Series(lexicon, dtype=float).dropna()


def _tasks(gold: Gold, words: pd.Index, random_seed: int) -> dict[str, tuple[Measure, pd.Series]]:
    labels = gold.among(words, random_seed)
    if not (labels > 0).any() or not (labels < 0).any():
        raise InputError(
            "The lexicon and the gold share no positive or no negative word. Gold scores must be "
            "signed: above zero for positive words, below for negative ones."
        )
    return {
        "auc": (auc, labels[labels != 0]),
        "ternary_f1": (ternary_f1, labels),
        "tau": (tau, gold.ratings[gold.ratings.index.isin(words)]),
    }


def resampled(
    measure: Measure,
    scores: Sequence[pd.Series],
    truth: pd.Series,
    resamples: int,
    random_seed: int,
) -> np.ndarray:
    """The measure for each set of scores: on all the rows, then on each resample of them."""
    random, size = np.random.default_rng(random_seed), len(truth)
    picks = [np.arange(size), *(random.integers(size or 1, size=size) for _ in range(resamples))]
    columns, values = [own[truth.index].to_numpy() for own in scores], truth.to_numpy()
    return np.array([[measure(column[at], values[at]) for at in picks] for column in columns])


def interval(values: np.ndarray) -> np.ndarray:
    """The middle 95% of the finite values."""
    known = values[np.isfinite(values)]
    return np.percentile(known, [2.5, 97.5]) if len(known) else np.full(2, np.nan)


def evaluate(
    lexicon: Any, gold: Any = "inquirer", *, resamples: int = 200, random_seed: int = 0
) -> pd.Series:
    """auc and ternary_f1 (in percent) and tau, each with NAME_words, NAME_low and NAME_high.

    The 95% intervals come from resampling the words. A measure that the gold cannot give is NaN.
    """
    scores, found = _scores(lexicon), dict[str, float]()
    for name, (measure, truth) in _tasks(load_gold(gold), scores.index, random_seed).items():
        values = resampled(measure, [scores], truth, resamples, random_seed)[0]
        low, high = interval(values[1:])
        found |= {name: values[0], f"{name}_low": low, f"{name}_high": high}
        found[f"{name}_words"] = len(truth) if np.isfinite(values[0]) else 0
    return pd.Series(found, dtype=float)


def compare_methods(
    first: Any, second: Any, gold: Any = "inquirer", *, resamples: int = 1000, random_seed: int = 0
) -> pd.DataFrame:
    """A paired bootstrap over the words that both lexicons score; difference is second - first."""
    scores = _scores(first), _scores(second)
    shared, rows = scores[0].index.intersection(scores[1].index), {}
    for name, (measure, truth) in _tasks(load_gold(gold), shared, random_seed).items():
        a, b = resampled(measure, scores, truth, resamples, random_seed)
        if np.isfinite(a[0]):
            gaps = (b - a)[1:]
            p = min(1, 2 * (1 + min((gaps <= 0).sum(), (gaps >= 0).sum())) / (1 + resamples))
            rows[name] = a[0], b[0], b[0] - a[0], *interval(gaps), p, len(truth)
    columns = ["first", "second", "difference", "low", "high", "p", "words"]
    return pd.DataFrame.from_dict(rows, "index", columns=columns)
