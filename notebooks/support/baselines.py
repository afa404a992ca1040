"""Other people's tools, which the notebooks compare with."""

from importlib.util import find_spec

import numpy as np
import pandas as pd
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import socialsent_lib as ss


def has_gensim() -> bool:
    """gensim has no build for the newest Python, where the notebooks do without it and say so."""
    found = find_spec("gensim") is not None
    if not found:
        print("gensim is not installed, so its baseline is left out.")
    return found


def vader(texts: pd.Series) -> pd.Series:
    analyser = SentimentIntensityAnalyzer()
    return texts.map(lambda text: analyser.polarity_scores(text)["compound"])


def word2vec(space: "ss.Space") -> "ss.Space":
    """gensim's CBOW vectors for the same words, from the same tokens."""
    from gensim.models import Word2Vec

    corpus = space.require_corpus("word2vec")
    words = np.array(corpus.words, object)
    # gensim reads at most 10,000 tokens of a document.
    cuts = np.union1d(corpus.offsets, np.arange(0, len(corpus.ids), 10_000))[1:-1]
    documents = [words[ids[ids >= 0]].tolist() for ids in np.split(corpus.ids, cuts)]
    least = int(corpus.counts[len(space) - 1])
    model = Word2Vec(documents, vector_size=300, window=4, min_count=least, workers=2)
    return ss.load_vectors(model.wv[space.words], words=space.words, language=corpus.language.code)
