"""Figures of differences between texts, groups and periods."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from socialsent_lib.analysis.contrast import Trajectories
from socialsent_lib.lexicon.table import Z95
from socialsent_lib.messages import InputError
from socialsent_lib.plots.canvas import CYCLE, NEUTRAL, Plot, bars, canvas, plain


def word_shift(contributions: pd.DataFrame, count: int = 20, title: str = "") -> Plot:
    """The words that do most for a mean score, or a difference: from `Lexicon.contributions`."""
    top, total = contributions.head(count), contributions["contribution"].sum()
    between = "count_against" in top
    title = title or f"The words behind a {'difference' if between else 'score'} of {total:+.2f}"
    labels = []
    for word, row in top.iterrows():
        use = ", used more" if row["contribution"] * row["value"] > 0 else ", used less"
        labels.append(f"{'(not) ' * row['negated']}{word}{use * between}")
    with canvas(title, height=1.2 + 0.22 * len(top)) as (figure, axes):
        bars(axes, labels, top["contribution"], name="contribution to the mean document score")
    return figure


def band(axes: Axes, x: pd.Series, middle: pd.Series, low: pd.Series, high: pd.Series) -> None:
    axes.fill_between(x, low, high, color=CYCLE[0], alpha=0.2, linewidth=0)
    axes.plot(x, middle, color=CYCLE[0], marker="o" if len(x) < 40 else "", markersize=3.5)
    axes.axhline(0, color=NEUTRAL, linewidth=0.8)


def mean_scores(means: pd.DataFrame, title: str = "") -> Plot:
    """From `mean_scores`: a line over time, or a bar a group, with 95% intervals."""
    name, over_time = "mean document score, with 95% interval", "time" in means
    title = (
        title
        or f"Scores are highest for {means['mean'].idxmax()}, lowest for {means['mean'].idxmin()}"
    )
    with canvas(title, height=3.8 if over_time else 1.3 + 0.3 * len(means)) as (figure, axes):
        if over_time:
            band(axes, means["time"], means["mean"], means["low"], means["high"])
            axes.set(xlabel=plain(means.index.name), ylabel=name)
        else:
            bars(axes, means.index, means["mean"], (means["high"] - means["mean"]).fillna(0), name)
    return figure


def differences(contrast: pd.DataFrame, count: int = 20, title: str = "") -> Plot:
    """From `compare`: the words with the smallest p. A star marks q under 0.05."""
    tested = contrast.dropna(subset="p")
    top = tested.head(count).sort_values("difference", ascending=False)
    a, b = contrast.attrs.get("groups", "ab")
    title = (
        title
        or f"{(tested['q'] < 0.05).sum():,} of {len(tested):,} words differ between {a} and {b}"
    )
    labels = [f"{word}{' *' * (q < 0.05)}" for word, q in top["q"].items()]
    name = f"tone in {b} less tone in {a}, with 95% interval (* q < 0.05)"
    with canvas(title, height=1.2 + 0.22 * len(top)) as (figure, axes):
        bars(axes, labels, top["difference"], Z95 * top["se"], name)
    return figure


def trajectories(traced: Trajectories, words: Sequence[str] | None = None, title: str = "") -> Plot:
    """From `trajectories`: a panel for each of these words, or of the six with the smallest p."""
    asked = traced.trends.index[:6] if words is None else words
    shown = [word for word in asked if word in traced.points.index]
    if not shown:
        raise InputError("None of these words is used enough in any period to be drawn.")
    columns = min(3, len(shown))
    rows = int(np.ceil(len(shown) / columns))
    title = title or "Each word's tone by period, with 95% intervals"
    with canvas(title, 8.5, 0.7 + 2.3 * rows, nrows=rows, ncols=columns, squeeze=False) as (
        figure,
        grid,
    ):
        for axes, word in zip(grid.flat, shown, strict=False):
            points, q = traced.points.loc[word], traced.trends["q"][word]
            band(axes, points["time"], points["score"], points["low"], points["high"])
            trend = "too rare to test" if np.isnan(q) else f"trend q = {q:.2g}"
            axes.set(title=plain(f"{word} ({trend})"), xlabel="time", ylabel="score")
        for axes in grid.flat[len(shown) :]:
            axes.remove()
    return figure
