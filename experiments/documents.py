"""Document scores against labels that the induction never saw, beside VADER."""

import pandas as pd
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import socialsent_lib as ss
from socialsent_lib.analysis.evaluation import auc


def vader(texts: pd.Series) -> pd.Series:
    analyser = SentimentIntensityAnalyzer()
    return texts.map(lambda text: analyser.polarity_scores(text)["compound"])


def document_auc(lexicon: "ss.Lexicon", labelled: pd.DataFrame, sample: int = 1500) -> pd.Series:
    """On all the texts; and, because VADER is slow, both on the same random sample."""
    some = labelled.sample(min(sample, len(labelled)), random_state=0)
    scored = {
        "ours": lexicon.score(labelled["text"])["score"],
        "ours, no negation": lexicon.score(labelled["text"], negation=False)["score"],
        "ours, sample": lexicon.score(some["text"])["score"],
        "VADER, sample": vader(some["text"]),
    }
    aucs = {
        n: auc(s.fillna(0).to_numpy(), labelled["label"][s.index].to_numpy())
        for n, s in scored.items()
    }
    return pd.Series({"texts": len(labelled), **aucs})
