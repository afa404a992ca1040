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

    corpus = space.counted
    words = np.array(corpus.words, object)
    # gensim reads at most 10,000 tokens of a document.
    cuts = np.union1d(corpus.offsets, np.arange(0, len(corpus.ids), 10_000))[1:-1]
    documents = [words[ids[ids >= 0]].tolist() for ids in np.split(corpus.ids, cuts)]
    model = Word2Vec(vector_size=300, window=4, min_count=1, workers=2)
    model.build_vocab_from_freq(
        dict(zip(space.words, corpus.counts.clip(1).tolist(), strict=False))
    )
    model.train(documents, total_examples=len(documents), epochs=model.epochs)
    return ss.load_vectors(model.wv[space.words], words=space.words, language=corpus.language.code)
