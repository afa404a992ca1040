"""A lexicon against gold: AUC, ternary F1 and Kendall's tau (Hamilton et al. 2016, 4.2)."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy.stats import kendalltau

from socialsent_lib.analysis.gold import Gold, load_gold
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.messages import InputError, checks_options

Measure = Callable[[np.ndarray, np.ndarray], float]
Scored: TypeAlias = Lexicon | pd.Series | Mapping[str, float]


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
    classes = np.unique(labels)[:, None]
    said, true = predicted == classes, labels == classes
    return 200 * float(np.mean((said & true).sum(axis=1) / (said.sum(axis=1) + true.sum(axis=1))))


def ternary_f1(scores: np.ndarray, labels: np.ndarray) -> float:
    shares = [np.mean(labels == value) for value in (-1, 0, 1)]
    return macro_f1(class_mass_labels(scores, shares), labels) if all(shares) else np.nan


def tau(scores: np.ndarray, ratings: np.ndarray) -> float:
    return float(kendalltau(scores, ratings, method="asymptotic")[0]) if len(scores) > 2 else np.nan


def _scores(lexicon: Scored) -> pd.Series:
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


@checks_options
def evaluate(
    lexicon: Scored, gold: Any = "inquirer", *, resamples: int = 200, random_seed: int = 0
) -> pd.Series:
    """Measure a lexicon against a gold one. Seeds are left out.

    Parameters
    ----------
    lexicon : Lexicon, Series or mapping of word to score
        What to measure.
    gold : str, path, Lexicon or mapping, default "inquirer"
        "inquirer", "finance", "twitter", "twitter_words", "bingliu", "mpqa", or your own.
    resamples : int, default 200
        How often the words are resampled for the 95% intervals.
    random_seed : int, default 0
        Fixes the resamples.

    Returns
    -------
    Series
        auc and ternary_f1 (in percent) and tau, each with NAME_low, NAME_high and NAME_words.
        A measure that the gold cannot give is NaN.

    Examples
    --------
    >>> found = ss.evaluate(lexicon, {"superb": 1, "witty": 1, "grim": -1, "vile": -1})
    """
    scores, found = _scores(lexicon), dict[str, float]()
    for name, (measure, truth) in _tasks(load_gold(gold), scores.index, random_seed).items():
        values = resampled(measure, [scores], truth, resamples, random_seed)[0]
        low, high = interval(values[1:])
        found |= {name: values[0], f"{name}_low": low, f"{name}_high": high}
        found[f"{name}_words"] = len(truth) if np.isfinite(values[0]) else 0
    return pd.Series(found, dtype=float)


@checks_options
def compare_methods(
    first: Scored,
    second: Scored,
    gold: Any = "inquirer",
    *,
    resamples: int = 1000,
    random_seed: int = 0,
) -> pd.DataFrame:
    """Test whether one lexicon agrees with a gold one better than another does.

    The test is a paired bootstrap over the words that both lexicons score.

    Parameters
    ----------
    first, second : Lexicon, Series or mapping of word to score
        The lexicons to compare.
    gold, resamples, random_seed : optional
        As in `evaluate`.

    Returns
    -------
    DataFrame
        A row for each measure: first, second, difference (second less first), low, high, p, words.

    Examples
    --------
    >>> gold = {"superb": 1, "witty": 1, "grim": -1, "vile": -1}
    >>> test = ss.compare_methods(ss.induce(space, method="sentprop"), lexicon, gold)
    """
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
