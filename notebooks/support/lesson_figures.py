"""The figures of notebook 07."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from socialsent_lib.plots.canvas import CYCLE, NEUTRAL, bars, canvas, label_points, plain


def contexts(word: str, table: pd.DataFrame) -> Figure:
    """A word's first contexts by each column."""
    first = [f"“{table[column].idxmax()}” by {column}" for column in table]
    title = f"The first context of “{word}” is {', and '.join(first)}"
    with canvas(title, height=3.4, ncols=table.shape[1]) as (figure, panels):
        for axes, column in zip(panels, table, strict=True):
            top = table[column].nlargest(10)
            bars(axes, top.index, top, name=column)
    return figure


def singular_values(exact: np.ndarray, library: np.ndarray) -> Figure:
    kept = len(library)
    share = (exact[:kept] ** 2).sum() / (exact**2).sum()
    title = f"The first {kept} of {len(exact):,} directions hold {share:.0%} of the variation"
    with canvas(title, height=3.4) as (figure, axes):
        axes.plot(np.arange(len(exact)) + 1, exact, label="exact")
        axes.plot(np.arange(kept) + 1, library, ".", markersize=4, label="the library's")
        axes.set(xscale="log", xlabel="direction", ylabel="singular value")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.legend()
    return figure


def visits(table: pd.DataFrame, word: str) -> Figure:
    """Each word's visits from either pole, with the words at the ends named."""
    table = table[(table["positive"] > 0) & (table["negative"] > 0)]
    ends = [word, *table["score"].nlargest(5).index, *table["score"].nsmallest(5).index]
    named = table[table.index.isin(ends)]
    with canvas(
        "The further a word lies above the line, the more positive its score", height=5
    ) as (figure, axes):
        limit = table["score"].abs().quantile(0.99)
        colours = {"c": table["score"], "cmap": "RdBu", "vmin": -limit, "vmax": limit}
        x, y = table["negative"], table["positive"]
        dots = axes.scatter(x, y, 14, edgecolors=NEUTRAL, linewidths=0.3, **colours)
        middle = (y / x)[table["score"].abs().idxmin()]  # where the score is zero
        axes.plot([x.min(), x.max()], [middle * x.min(), middle * x.max()], color=NEUTRAL)
        axes.set(xscale="log", xlabel="visits from the negative seeds")
        axes.set(yscale="log", ylabel="visits from the positive seeds")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        figure.colorbar(dots, label="score", shrink=0.7)
        label_points(axes, named.index, named["negative"], named["positive"])
    return figure


def agreement(ours: pd.DataFrame, theirs: pd.DataFrame) -> Figure:
    """A panel a signal and a dot a word."""
    r = ours.corrwith(theirs)
    title = f"Our signals correlate {r.min():.2f} to {r.max():.2f} with the library's"
    with canvas(title, 9, 2.9, ncols=ours.shape[1]) as (figure, panels):
        for axes, name in zip(panels, ours, strict=True):
            axes.scatter(ours[name], theirs[name], 6, alpha=0.5, linewidths=0)
            axes.set(title=f"{name}: r = {r[name]:.2f}", xlabel="ours")
        panels[0].set_ylabel("the library's")
    return figure


def shares(table: pd.DataFrame) -> Figure:
    """A bar a word, with its positive shares stacked to the right and the others to the left."""
    table = table.loc[table.sum(axis=1).sort_values().index]
    labels = [plain(word) for word in table.index]
    with canvas("Each score is the sum of its signals' shares") as (figure, axes):
        right, left = (table.clip(*side).cumsum(axis=1) for side in ((0, None), (None, 0)))
        starts = right.where(table > 0, left) - table
        for name, colour in zip(table, CYCLE, strict=False):
            axes.barh(labels, table[name], left=starts[name], color=colour, label=name)
        axes.plot(table.sum(axis=1), labels, "D", color="black", label="score")
        axes.axvline(0, color="#333333", linewidth=0.8)
        axes.set_xlabel("share of the score (standard deviations)")
        axes.use_sticky_edges = False
        axes.legend(loc="lower right")
    return figure


def differences(tests: pd.DataFrame) -> Figure:
    """Each word's difference, with `half` of its interval on either side."""
    tests = tests.sort_values("difference", ascending=False)
    finds = tests["q"] < 0.05
    title = f"{finds.sum()} of {len(tests)} topics differ at q < 0.05 (marked *)"
    with canvas(title, height=1.3 + 0.26 * len(tests)) as (figure, axes):
        labels = tests.index + np.where(finds, " *", "")
        name = "tone where the film was liked, less where it was not, with 95% interval"
        bars(axes, labels, tests["difference"], tests["half"], name)
    return figure
