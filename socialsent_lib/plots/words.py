"""Figures of one lexicon."""

import numpy as np

from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.table import LABELS, Z95
from socialsent_lib.plots.canvas import (
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    Plot,
    bars,
    canvas,
    label_points,
)


def top_words(lexicon: Lexicon, count: int = 15, *, names: bool = False, title: str = "") -> Plot:
    """Both poles, with 95% intervals."""
    title = title or "The words that are most surely positive and negative"
    with canvas(title, height=1.2 + 0.22 * count, ncols=2) as (figure, panels):
        for axes, pole in zip(panels, ("negative", "positive"), strict=True):
            top = lexicon.top(count, pole, names=names)
            # A stem is hard to read, so it is shown by the first form that was met.
            words = top["forms"].str.split().str[0] if "forms" in top else top.index
            bars(axes, words, top["score"], Z95 * top["std"].fillna(0), "score, with 95% interval")
    return figure


def score_distribution(lexicon: Lexicon) -> Plot:
    table = lexicon.table
    title = f"{(table['label'] != 'neutral').mean():.0%} of {len(table):,} words are labelled polar"
    with canvas(title, height=3.4) as (figure, axes):
        parts = [table["score"][table["label"] == label].to_numpy() for label in LABELS]
        axes.hist(parts, bins=70, stacked=True, color=[NEGATIVE, NEUTRAL, POSITIVE], label=LABELS)
        axes.set(xlabel="score (standard deviations)", ylabel="words")
        axes.legend()
    return figure


def neighbourhood(lexicon: Lexicon, word: str, count: int = 18) -> Plot:
    """A word and its nearest words, each joined to its three nearest among them."""
    near, own = lexicon.neighbours(word, count), lexicon.explain(word, lines=0)
    words, scores = [own.word, *near.index], np.array([own.entry["score"], *near["score"]])
    assert lexicon.space is not None
    vectors = lexicon.vectors[[lexicon.space.index[each] for each in words]]
    left, values, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    x, y = (left[:, :2] * values[:2]).T
    agreeing = int((scores[1:] * scores[0] > 0).sum())
    title = f"{agreeing} of the {len(near)} words nearest to “{own.word}” share its sign"
    with canvas(title, height=5) as (figure, axes):
        for at, others in enumerate(np.argsort(-vectors @ vectors.T, axis=1)[:, 1:4]):
            for other in others:
                axes.plot(x[[at, other]], y[[at, other]], color="#dddddd", linewidth=0.8, zorder=0)
        limit, sizes = np.abs(scores).max(), [170] + [55] * len(near)
        dots = axes.scatter(
            x, y, sizes, scores, cmap="RdBu", vmin=-limit, vmax=limit, edgecolors="#555555"
        )
        figure.colorbar(dots, label="score", shrink=0.7)
        axes.set(
            xticks=[], yticks=[], xlabel="first principal axis", ylabel="second principal axis"
        )
        axes.margins(0.15)
        label_points(axes, words, x, y)
    return figure
