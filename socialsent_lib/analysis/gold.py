"""The gold lexicons. Only evaluation reads them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.datasets import fetch
from socialsent_lib.lexicon.loading import scale_middle
from socialsent_lib.lexicon.model import Lexicon, load_lexicon
from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.word_tables import without_options

# Each gold's lists of labels and of ratings, in the data set gold_lexicons.
NAMED = {
    "inquirer": ("inquirer", "kuperman"),
    "finance": ("finance", None),
    "twitter": ("twitter", "twitter-scores"),
    "twitter_words": ("twitter", "twitter-scores"),  # without its hashtags
    "bingliu": ("bingliu", None),
    "mpqa": ("mpqa", None),
}


@dataclass(frozen=True)
class Gold:
    labels: pd.Series  # -1, 0 or 1, by word
    ratings: pd.Series  # may be empty
    spare_neutral: pd.Index | None = None  # to sample from, where there is no neutral class

    def among(self, words: pd.Index, random_seed: int = 0) -> pd.Series:
        """The labels of these words, with neutral ones added to match the Inquirer's share."""
        labels = self.labels[self.labels.index.isin(words)]
        if self.spare_neutral is None:
            return labels
        spare = self.spare_neutral.intersection(words).sort_values()
        count = min(len(spare), round(len(labels) * NEUTRAL_SHARE / (1 - NEUTRAL_SHARE)))
        drawn = np.random.default_rng(random_seed).permutation(spare)[:count]
        return pd.concat([labels, pd.Series(0.0, drawn)])


# The General Inquirer's classes: negative, neutral, positive.
INQUIRER_SHARES = (1892 / 8640, 5183 / 8640, 1565 / 8640)
NEUTRAL_SHARE = INQUIRER_SHARES[1]


@cache
def released_scores(name: str) -> pd.Series:
    """One of the word lists that the SentProp paper's authors released, as they wrote it."""
    path = fetch("gold_lexicons") / "socialsent/data/lexicons" / f"{name}.json"
    return pd.Series(json.loads(path.read_bytes()), dtype=float).sort_index()


def load_gold(gold: Any) -> Gold:
    """By name, from a lexicon file, or from a `Lexicon`, Series or dict of numbers."""
    if isinstance(gold, Gold):
        return gold
    if isinstance(gold, str) and gold.lower() in NAMED:
        return _named(gold.lower())
    if isinstance(gold, str | Path):
        if not Path(gold).expanduser().exists():
            raise InputError(f"{gold}: no such file. The named gold lexicons are {listed(NAMED)}.")
        with without_options("the columns word and score, or read it with load_lexicon"):
            gold = load_lexicon(gold)
    if isinstance(gold, Lexicon):
        values = gold.table["score"].sort_index()
        labels = gold.table["label"].map({"negative": -1.0, "neutral": 0.0, "positive": 1.0})
    else:
        values = pd.Series(gold, dtype=float).sort_index()
        values = values.dropna() - scale_middle(values, "The gold lexicon")
        labels = np.sign(values)
    return Gold(labels.sort_index(), values if values.nunique() > 3 else values.iloc[:0])


def _named(name: str) -> Gold:
    labels_name, ratings_name = NAMED[name]
    labels = released_scores(labels_name)
    if name == "twitter_words":
        labels = labels[~labels.index.str.startswith("#")]
    ratings = released_scores(ratings_name) if ratings_name else labels.iloc[:0]
    ratings = ratings[ratings.index.isin(labels.index)]
    if name in ("inquirer", "mpqa"):
        return Gold(labels, ratings)
    polar, inquirer = labels[labels != 0], released_scores("inquirer")
    return Gold(polar, ratings, inquirer.index[inquirer == 0].difference(polar.index))
