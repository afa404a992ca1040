"""Figures of one lexicon."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.table import Z95
from socialsent_lib.messages import require_range
from socialsent_lib.plots.canvas import (
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    bars,
    canvas,
    label_points,
    plain,
    pole_colours,
)


def top_words(
    lexicon: Lexicon,
    count: int = 15,
    *,
    names: bool = False,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """The most surely positive and negative words, as bars with 95% intervals.

    Parameters
    ----------
    lexicon : Lexicon
    count : int, default 15
        How many words to show at each pole.
    names : bool, default False
        Let the names of people and places be among them.
    title, xlabel, ylabel : str, optional
        Your own title and axis labels. An empty string leaves one out.
    ax : matplotlib.axes.Axes, optional
        Draw here, and not in a new figure.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> ss.plots.top_words(lexicon, 10, title="Praise and blame").savefig("top.pdf")
    """
    top = lexicon.top(count, names=names).sort_values("score", ascending=False)
    title = "The words that are most surely positive and negative" if title is None else title
    name = "score, with 95% interval" if top["std"].notna().any() else "score"
    height = 1.2 + 0.19 * len(top)
    with canvas(title, 6.5, height, xlabel=xlabel, ylabel=ylabel, ax=ax) as (figure, axes):
        bars(axes, _written(top), top["score"], Z95 * top["std"].fillna(0), name)
    return figure


def departures(
    lexicon: Lexicon,
    count: int = 12,
    *,
    names: bool = False,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """The words that the text moves most surely, each from its prior to its score.

    Parameters
    ----------
    lexicon : Lexicon
        One that was induced with `prior=`.
    count : int, default 12
        The most words to show in each direction.
    names : bool, default False
        Let the names of people and places be among them.
    title, xlabel, ylabel : str, optional
        Your own title and axis labels. An empty string leaves one out.
    ax : matplotlib.axes.Axes, optional
        Draw here, and not in a new figure.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> ss.plots.departures(ss.induce("reviews.csv", prior=lexicon)).savefig("departures.pdf")
    """
    moved = lexicon.departures(count, names=names).sort_values("shift", ascending=False)
    if title is None:
        title = "The words whose tone here departs most surely from their prior"
        title = title if len(moved) else "No word's tone here surely departs from its prior"
    places, colours = np.arange(len(moved)), pole_colours(moved["shift"])
    height = 1.9 + 0.21 * len(moved)
    with canvas(title, 6.5, height, xlabel=xlabel, ylabel=ylabel, ax=ax) as (figure, axes):
        axes.axvline(0, color="#333333", linewidth=0.8)
        axes.hlines(places, moved["prior"], moved["score"], colours, linewidth=4, alpha=0.35)
        axes.plot(moved["prior"], places, "o", color=NEUTRAL, mfc="white", label="prior")
        reach, name = Z95 * moved["shift_std"], "here, with 95% interval"
        axes.errorbar(moved["score"], places, xerr=reach, fmt="none", color="#333333", lw=0.9)
        axes.scatter(moved["score"], places, c=colours, zorder=3)
        axes.plot([], [], "o-", color="#333333", linewidth=0.9, label=name)
        axes.set_yticks(places, [plain(word) for word in _written(moved)])
        axes.set(ylim=(len(moved) - 0.3, -0.7), xlabel="score")
        axes.legend(loc="lower right")
    return figure


def score_distribution(
    lexicon: Lexicon,
    *,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """A histogram of all the words' scores, coloured by label.

    Parameters
    ----------
    lexicon : Lexicon
    title, xlabel, ylabel : str, optional
        Your own title and axis labels. An empty string leaves one out.
    ax : matplotlib.axes.Axes, optional
        Draw here, and not in a new figure.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> figure, (left, right) = plt.subplots(ncols=2, sharex=True)
    >>> ss.plots.score_distribution(films, title="Films", ax=left)
    >>> ss.plots.score_distribution(books, title="Books", ax=right)
    """
    table = lexicon.table
    if title is None:
        polar = (table["label"] != "neutral").mean()
        title = f"{polar:.0%} of {len(table):,} words are labelled positive or negative"
    with canvas(title, height=3.4, xlabel=xlabel, ylabel=ylabel, ax=ax) as (figure, axes):
        colours = {"negative": NEGATIVE, "positive": POSITIVE, "neutral": NEUTRAL}
        parts = [table["score"][table["label"] == label].to_numpy() for label in colours]
        axes.hist(parts, bins=70, stacked=True, color=list(colours.values()), label=list(colours))
        axes.set(xlabel="score", ylabel="number of words")
        axes.legend()
    return figure


def neighbourhood(
    lexicon: Lexicon,
    word: str,
    count: int = 18,
    *,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """A map of a word and its nearest words, each joined to its three nearest among them.

    Parameters
    ----------
    lexicon : Lexicon
        One that was induced in this process: a saved lexicon has no vectors.
    word : str
        The word in the middle, drawn larger.
    count : int, default 18
        How many neighbours to show, from 2 to 100.
    title, xlabel, ylabel : str, optional
        Your own title and axis labels. An empty string leaves one out.
    ax : matplotlib.axes.Axes, optional
        Draw here, and not in a new figure.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> ss.plots.neighbourhood(lexicon, "predictable").savefig("predictable.pdf")
    """
    require_range("count=", count, 2, 100)
    near, own = lexicon.neighbours(word, count), lexicon.explain(word, lines=0)
    shown = lexicon.table.loc[[own.word, *near.index]]
    words, scores = _written(shown), shown["score"].to_numpy()
    assert lexicon.space is not None
    vectors = lexicon.vectors[[lexicon.space.index[each] for each in shown.index]]
    left, values, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    x, y = (left[:, :2] * values[:2]).T
    if title is None:
        agreeing = int((scores[1:] * scores[0] > 0).sum())
        title = f"{agreeing} of the {len(near)} words nearest to “{words[0]}” share its sign"
    with canvas(title, height=5, xlabel=xlabel, ylabel=ylabel, ax=ax) as (figure, axes):
        for at, others in enumerate(np.argsort(-vectors @ vectors.T, axis=1)[:, 1:4]):
            for other in others:
                axes.plot(x[[at, other]], y[[at, other]], color="#dddddd", linewidth=0.8, zorder=0)
        limit, sizes = np.abs(scores).max(), [170] + [55] * len(near)
        dots = axes.scatter(
            x, y, sizes, scores, cmap="RdBu", vmin=-limit, vmax=limit, edgecolors="#555555"
        )
        axes.figure.colorbar(dots, ax=axes, label="score", shrink=0.7)
        axes.set(
            xticks=[], yticks=[], xlabel="first principal axis", ylabel="second principal axis"
        )
        axes.margins(0.15)
        label_points(axes, words, x, y)
    return figure


def _written(rows: pd.DataFrame) -> list[str]:
    """A stem that is never written alone is hard to read, so its first written form is shown."""
    forms = rows["forms"].fillna("") if "forms" in rows else [""] * len(rows)
    return [
        word if not written or f" {word} " in f" {written} " else written.split()[0]
        for word, written in zip(rows.index, forms, strict=True)
    ]
