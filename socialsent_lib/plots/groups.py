"""Figures of differences between texts, groups and periods."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from socialsent_lib.groups.significance import LEVEL
from socialsent_lib.groups.trends import Trajectories
from socialsent_lib.messages import InputError
from socialsent_lib.plots.canvas import CYCLE, NEUTRAL, bars, canvas, plain

UNIT = "standard deviations of a mention's tone"


def word_shift(
    contributions: pd.DataFrame,
    count: int = 20,
    title: str | None = None,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """The words that do most for a mean score, or for a difference between two.

    Parameters
    ----------
    contributions : DataFrame
        From `Lexicon.contributions`.
    count : int, default 20
        How many words to show.
    title, xlabel, ylabel : str, optional
        In place of ours.
    ax : Axes, optional
        Draw here, and not in a new figure.

    Examples
    --------
    >>> figure = ss.plots.word_shift(lexicon.contributions(["not a bad film", "dull"]))
    """
    top, total = contributions.head(count), contributions["contribution"].sum()
    between = "count_against" in top
    if title is None:
        title = f"The words behind a {'difference' if between else 'score'} of {total:+.2f}"
    labels = []
    for word, row in top.iterrows():
        use = ", used more" if row["contribution"] * row["value"] > 0 else ", used less"
        labels.append(f"{'(not) ' * row['negated']}{word}{use * between}")
    height = 1.2 + 0.22 * len(top)
    with canvas(title, height=height, xlabel=xlabel, ylabel=ylabel, ax=ax) as (figure, axes):
        bars(axes, labels, top["contribution"], name="contribution to the mean document score")
    return figure


def band(
    axes: Axes, x: Any, middle: Any, low: Any, high: Any, colour: str = CYCLE[0], label: str = ""
) -> None:
    """A line with its interval. NaN leaves a gap, and a point that stands alone gets a bar."""
    axes.fill_between(x, low, high, color=colour, alpha=0.18, linewidth=0)
    known = np.pad(np.isfinite(np.asarray(low, float)), 1)
    alone = known[1:-1] & ~known[:-2] & ~known[2:]
    at, bottom, top = (np.asarray(own)[alone] for own in (x, low, high))
    axes.vlines(at, bottom, top, colour, alpha=0.3, linewidth=4)
    size = 3.5 if len(x) < 40 else 1.5
    axes.plot(x, middle, color=colour, marker="o", markersize=size, label=plain(label))
    axes.axhline(0, color=NEUTRAL, linewidth=0.8)


def mean_scores(
    means: pd.DataFrame,
    title: str | None = None,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Mean document scores: a line over time, or a bar a group, with 95% intervals.

    Parameters
    ----------
    means : DataFrame
        From `mean_scores`.
    title, xlabel, ylabel : str, optional
        In place of ours.
    ax : Axes, optional
        Draw here, and not in a new figure.

    Examples
    --------
    >>> scores = lexicon.score("reviews.csv", keep=["shop"])
    >>> figure = ss.plots.mean_scores(ss.mean_scores(scores, by="shop"))
    """
    name, over_time, mean = "mean document score, with 95% interval", "time" in means, means["mean"]
    if title is None:
        title = f"Scores are highest for {mean.idxmax()}, lowest for {mean.idxmin()}"
    height = 3.8 if over_time else 1.3 + 0.3 * len(means)
    with canvas(title, height=height, xlabel=xlabel, ylabel=ylabel, ax=ax) as (figure, axes):
        if over_time:
            band(axes, means["time"], mean, means["low"], means["high"])
            axes.set(xlabel=plain(means.index.name), ylabel=name)
        else:
            bars(axes, means.index, mean, (means["high"] - mean).fillna(0), name)
    return figure


def differences(
    contrast: pd.DataFrame,
    count: int = 20,
    title: str | None = None,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """The largest sure differences. A grey band shows how much the typical word differs.

    Parameters
    ----------
    contrast : DataFrame
        From `compare`.
    count : int, default 20
        How many words to show.
    title, xlabel, ylabel : str, optional
        In place of ours.
    ax : Axes, optional
        Draw here, and not in a new figure.

    Examples
    --------
    >>> figure = ss.plots.differences(ss.compare("reviews.csv", by="shop"))
    """
    top = contrast.dropna(subset="p").head(count).sort_values("difference", ascending=False)
    if top.empty:
        raise InputError("No word of this contrast was tested, so there is nothing to draw.")
    (a, b), typical = contrast.attrs.get("groups", "ab"), contrast.attrs.get("typical", np.nan)
    lead = "The largest sure differences" if (top["q"] < LEVEL).any() else "No sure difference"
    labels = [f"{word}{' *' * (q < LEVEL)}" for word, q in top["q"].items()]
    name = f"← warmer in {a}      warmer in {b} →\nin {UNIT}, with 95% intervals (* q < {LEVEL})"
    title, height = f"{lead} between {a} and {b}" if title is None else title, 1.5 + 0.22 * len(top)
    with canvas(title, height=height, xlabel=xlabel, ylabel=ylabel, ax=ax) as (figure, axes):
        bars(axes, labels, top["difference"], top["high"] - top["difference"], name)
        if typical > 0:
            shade = axes.axvspan(-typical, typical, color=NEUTRAL, alpha=0.3, linewidth=0, zorder=0)
            axes.legend([shade], ["the typical word"])
    return figure


def trajectories(
    traced: Trajectories,
    words: Sequence[str] | None = None,
    title: str | None = None,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """A panel for each word's tone over time. A period with too few clusters is a gap.

    Parameters
    ----------
    traced : Trajectories
        From `trajectories`. With `within`, each group is a line.
    words : list of str, optional
        By default the six with the largest sure change. With `ax`, they share one panel.
    title, xlabel, ylabel : str, optional
        In place of ours.
    ax : Axes, optional
        Draw here, and not in a new figure.

    Examples
    --------
    >>> figure = ss.plots.trajectories(ss.trajectories("reviews.csv", by="year", bins="decade"))
    """
    drawable = traced.points.index.unique("word")
    asked = traced.trends.index.unique("word") if words is None else words
    asked = [asked] if isinstance(asked, str) else asked
    shown = [word for word in asked if word in drawable][: 6 if words is None else None]
    if not shown:
        raise InputError("None of these words is used enough in any period to be drawn.")
    columns = min(3, len(shown))
    rows = -(-len(shown) // columns)
    if title is None:
        title = f"The tone of each word's company, in {UNIT}, with 95% intervals"
    grid: Any = {"nrows": rows, "ncols": columns, "squeeze": False, "sharex": True}
    size = 8.5, 0.8 + 2.5 * rows
    with canvas(title, *size, xlabel=xlabel, ylabel=ylabel, ax=ax, **grid) as (figure, panels):
        for word, axes in zip(shown, [ax] * len(shown) if ax else panels.flat, strict=False):
            _trajectory(axes, traced, word, shared=ax is not None)
        for axes in [] if ax else panels.flat[len(shown) :]:
            axes.remove()
    return figure


def _trajectory(axes: Axes, traced: Trajectories, word: str, shared: bool) -> None:
    points, about = traced.points.xs(word), traced.trends.attrs
    grouped = points.index.nlevels > 1
    groups = sorted(traced.trends.index.unique("group")) if grouped else [""]
    for at, group in enumerate(groups):
        if grouped and group not in points.index:
            continue
        own = (points.xs(group) if grouped else points).reindex(about["periods"])
        q = traced.trends["q"][(word, group) if grouped else word]
        test = "not tested" if np.isnan(q) else f"trend q = {q:.2g}"
        label = ", ".join(filter(None, [word * shared, group, test]))
        colour = CYCLE[(len(axes.get_legend_handles_labels()[0]) if shared else at) % len(CYCLE)]
        band(axes, own["time"], own["score"], own["low"], own["high"], colour, label)
    axes.set(xlabel=plain(about["by"] or "time"), ylabel="tone")
    axes.tick_params(labelbottom=True)
    axes.legend(fontsize=8, handlelength=1)
    if not shared:
        axes.set_title(plain(word))
