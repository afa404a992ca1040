"""The Amharic paper's measures, and the ones that we add."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

import socialsent_lib as ss
from socialsent_lib.analysis.evaluation import auc, interval, macro_f1, resampled
from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.methods.expansion import grow
from socialsent_lib.seeds import BUILT_IN


def _scores(lexicon: "ss.Lexicon", tweets: pd.DataFrame, **scoring: Any) -> np.ndarray:
    return lexicon.score(tweets["text"], **scoring)["score"].fillna(0).to_numpy()


def classify(lexicon: "ss.Lexicon", tweets: pd.DataFrame, **scoring: Any) -> pd.Series:
    """By the sign of the score. A tie, or no known word, counts as wrong and as not subjective."""
    return judge(_scores(lexicon, tweets, **scoring), tweets["label"].to_numpy())


def judge(scores: np.ndarray, labels: np.ndarray) -> pd.Series:
    return pd.Series(
        {
            "accuracy": 100 * np.mean(np.sign(scores) == labels),
            "macro_f1": macro_f1(np.sign(scores), labels),
            "auc": auc(scores, labels),
            "subjective": 100 * np.mean(scores != 0),
        }
    )


def with_intervals(lexicon: "ss.Lexicon", tweets: pd.DataFrame, resamples: int = 500) -> pd.Series:
    """Macro-F1 and AUC, with 95% intervals from resampling the texts."""
    scores, labels = pd.Series(_scores(lexicon, tweets)), tweets["label"].reset_index(drop=True)
    row = {"texts": float(len(labels))}
    for name, measure, own in (("macro_f1", macro_f1, np.sign(scores)), ("auc", auc, scores)):
        values = resampled(measure, [own], labels, resamples, 0)[0]
        low, high = interval(values[1:])
        row |= {name: values[0], f"{name}_low": low, f"{name}_high": high}
    return pd.Series(row)


def coverage(lexicon: "ss.Lexicon", corpus: "ss.Corpus") -> pd.Series:
    """How many of the corpus's tokens the lexicon labels positive and negative."""
    counts = pd.Series(corpus.counts, corpus.words)
    by_label = counts.groupby(lexicon.table["label"]).sum().reindex(["positive", "negative"])
    return pd.Series({**by_label, "percent": 100 * by_label.sum() / corpus.tokens})


def agreement(table: pd.DataFrame, held_out: pd.Series) -> pd.Series:
    """Of the polar entries that are held-out dictionary words, the share with the same sign."""
    ours, theirs = table["score"][table["label"] != "neutral"].align(held_out, join="inner")
    return pd.Series({"shared": len(ours), "same_sign": 100 * (ours * theirs > 0).mean()})


def stemmer_quality(forms: pd.DataFrame) -> pd.DataFrame:
    tokeniser = Tokeniser.of("am")
    stems = forms.assign(
        own=forms["form"].map(tokeniser.entry), its=forms["lemma"].map(tokeniser.entry)
    )
    parts = stems.assign(same=stems["own"] == stems["its"]).groupby("part")
    return pd.DataFrame(
        {
            "forms": parts.size(),
            "percent_with_lemma_stem": 100 * parts["same"].mean(),
            "percent_lemmas_distinct": 100 * parts["its"].nunique() / parts["lemma"].nunique(),
        }
    )


def synthetic_ppmi(size: int, entries: int) -> sparse.csr_array:
    """A symmetric matrix whose rows fill up by Zipf's law."""
    random, chances = np.random.default_rng(0), 1 / (np.arange(size) + 50)
    rows, columns = random.choice(size, (2, entries // 2), p=chances / chances.sum()).astype(
        np.int32
    )
    half = sparse.csr_array(
        (random.random(len(rows), np.float32), (rows, columns)), shape=(size, size)
    )
    return half + half.T


def expand_synthetic(share: float) -> None:
    """Six lists for 200 rounds, on this share of the paper's vocabulary."""
    matrix = synthetic_ppmi(int(231_270 * share), int(20_000_000 * share))
    grow(matrix, np.split(np.arange(516), 6), np.ones((6, matrix.shape[0]), bool), 200)


def seed_table(seeds: "ss.Seeds") -> pd.DataFrame:
    """Table 1: ours from the dictionary, the built-in ones, and the paper's."""

    def counts(own: "ss.Seeds") -> pd.DataFrame:
        poles = np.where(pd.Series(own.signed) > 0, "positive", "negative")
        return pd.crosstab(np.array([own.classes[word] for word in own.signed]), poles)

    paper = {"negative": [99, 145, 36], "positive": [79, 120, 40]}
    tables = {
        "dictionary": counts(seeds),
        "built-in": counts(BUILT_IN["amharic"]),
        "paper": pd.DataFrame(paper, ["adjective", "noun", "verb"]),
    }
    table = pd.concat({name: own.T for name, own in tables.items()}, names=["seeds", "pole"])
    return table.rename_axis(columns=None)


def ablate(
    unstemmed: "ss.Lexicon", stemmed: "ss.Lexicon", tweets: pd.DataFrame, centre: bool
) -> pd.Series:
    variants = {
        "no stems, no negation": (unstemmed, False),
        "stems, no negation": (stemmed, False),
        "stems and negation": (stemmed, True),
    }
    return pd.Series(
        {
            name: classify(lexicon, tweets, negation=negation, centre=centre)["accuracy"]
            for name, (lexicon, negation) in variants.items()
        }
    )
