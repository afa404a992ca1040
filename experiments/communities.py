"""The Reddit study: its protocol, its figures and its footnote 9."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import sparse, stats
from sklearn.manifold import TSNE

import socialsent_lib as ss
from socialsent_lib.plots.canvas import CYCLE, NEUTRAL, Plot, bars, canvas, label_points


def presence(corpus: "ss.Corpus") -> sparse.csr_array:
    """Documents by words: whether the one holds the other."""
    document = np.repeat(np.arange(len(corpus), dtype=np.int32), np.diff(corpus.offsets))
    real = corpus.ids >= 0
    shape = len(corpus), len(corpus.words)
    return sparse.csr_array((real[real], (document[real], corpus.ids[real])), shape=shape)


def paper_lexicon(corpus: "ss.Corpus") -> "ss.Lexicon":
    """SentProp on the 5,000 words in most comments, less those in over a tenth of them."""
    shares = pd.Series(presence(corpus).sum(axis=0) / corpus.documents, corpus.words)
    words = shares[shares <= 0.1].nlargest(5000).index
    return ss.induce(corpus, seeds="twitter", method="sentprop", words=words)


def profanity_test(corpus: "ss.Corpus", speaker: str, names: Sequence[str]) -> pd.Series:
    """Within one community: do texts that name the other also hold a form of "fuck"?"""
    own = corpus.select(corpus.metadata["subreddit"].str.lower() == speaker.lower())
    words, holds = pd.Index(own.words), presence(own)
    naming, swearing = (
        holds @ chosen for chosen in (words.isin(names), words.str.contains("fuck"))
    )
    table = pd.crosstab(naming, swearing)
    test = stats.chi2_contingency(table) if table.shape == (2, 2) else None
    counts = {"texts": own.documents, "naming": naming.sum(), "both": (naming & swearing).sum()}
    counts["expected"] = naming.sum() * swearing.mean()
    return pd.Series(counts | ({"chi2": test.statistic, "p": test.pvalue} if test else {}))


def word_figure(lexicons: Mapping[str, pd.Series], word: str, also: Sequence[str]) -> Plot:
    scores = pd.Series({name: own.get(word) for name, own in lexicons.items()}).dropna()
    shown = scores[list({*scores.nlargest(5).index, *scores.nsmallest(5).index, *also})]
    shown = shown.sort_index().sort_values(ascending=False)
    title = (
        f"“{word}” is most negative in r/{scores.idxmin()}, most positive in r/{scores.idxmax()}"
    )
    with canvas(title, height=3.8) as (figure, axes):
        bars(axes, shown.index, shown, name=f"published score (of {len(scores)} communities)")
    return figure


def pair_figure(lexicons: Mapping[str, pd.Series], a: str, b: str, words: Sequence[str]) -> Plot:
    x, y = lexicons[a].align(lexicons[b], join="inner")
    marked = [w for w in dict.fromkeys([*words, *(x - y).abs().nlargest(8).index]) if w in x.index]
    with canvas(f"Scores in r/{a} and r/{b} correlate only {x.corr(y):.2f}", height=5) as (
        figure,
        axes,
    ):
        axes.scatter(x, y, 4, NEUTRAL, alpha=0.35, linewidths=0)
        axes.scatter(x[marked], y[marked], 20, CYCLE[1])
        axes.set(xlabel=f"score in r/{a}", ylabel=f"score in r/{b}")
        label_points(axes, marked, x[marked], y[marked])
    return figure


def tau_figure(pairs: pd.DataFrame, marked: Mapping[str, float]) -> Plot:
    title = f"Most pairs agree moderately (median {pairs['tau_25'].median():.2f}); a few do not"
    with canvas(title, height=3.6) as (figure, axes):
        axes.hist(pairs["tau_25"], bins=40, color=NEUTRAL)
        for colour, (name, value) in zip(CYCLE, marked.items(), strict=False):
            axes.axvline(value, color=colour, label=name)
        axes.set(xlabel="tau-25%", ylabel="pairs of communities")
        axes.legend(loc="upper left")
    return figure


def map_figure(lexicons: Mapping[str, pd.Series], named: Sequence[str]) -> Plot:
    """Communities placed by how their scores of widely shared words correlate."""
    table = pd.DataFrame(lexicons)
    distances = 1 - table[table.notna().mean(axis=1) > 0.8].corr().fillna(0).to_numpy()
    spots = TSNE(metric="precomputed", init="random", perplexity=15, random_state=0).fit_transform(
        distances.clip(0)
    )
    chosen = [table.columns.get_loc(name) for name in named]
    while len(chosen) < 45:  # name next whichever lies furthest from all that are named
        gaps = np.linalg.norm(spots[:, None] - spots[chosen], axis=2).min(axis=1)
        chosen.append(int(gaps.argmax()))
    with canvas("Communities on one subject score words alike", 9, 7) as (figure, axes):
        axes.scatter(*spots.T, 12, NEUTRAL, alpha=0.45)
        axes.scatter(*spots[chosen].T, 16, CYCLE[0])
        axes.set(xticks=[], yticks=[], xlabel="t-SNE, first axis", ylabel="t-SNE, second axis")
        axes.margins(0.1)
        label_points(axes, table.columns[chosen], spots[chosen, 0], spots[chosen, 1], 8)
    return figure
