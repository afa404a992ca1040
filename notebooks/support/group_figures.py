"""The figures of the notebooks on communities, on history and on real differences."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.manifold import TSNE

from socialsent_lib.lexicon.table import Z95
from socialsent_lib.plots.canvas import CYCLE, NEUTRAL, bars, canvas, label_points
from socialsent_lib.plots.groups import band


def word_figure(lexicons: Mapping[str, pd.Series], word: str, also: Sequence[str]) -> Figure:
    scores = pd.Series({name: own.get(word) for name, own in lexicons.items()}).dropna()
    shown = scores[list({*scores.nlargest(5).index, *scores.nsmallest(5).index, *also})]
    shown = shown.sort_index().sort_values(ascending=False)
    title = (
        f"“{word}” is most negative in r/{scores.idxmin()}, most positive in r/{scores.idxmax()}"
    )
    with canvas(title, height=3.8) as (figure, axes):
        bars(axes, shown.index, shown, name=f"published score (of {len(scores)} communities)")
    return figure


def pair_figure(lexicons: Mapping[str, pd.Series], a: str, b: str, words: Sequence[str]) -> Figure:
    x, y = lexicons[a].align(lexicons[b], join="inner")
    marked = [w for w in dict.fromkeys([*words, *(x - y).abs().nlargest(8).index]) if w in x.index]
    with canvas(f"Scores in r/{a} and r/{b} correlate {x.corr(y):.2f}", height=5) as (
        figure,
        axes,
    ):
        axes.scatter(x, y, 4, NEUTRAL, alpha=0.35, linewidths=0)
        axes.scatter(x[marked], y[marked], 20, CYCLE[1])
        axes.set(xlabel=f"score in r/{a}", ylabel=f"score in r/{b}")
        label_points(axes, marked, x[marked], y[marked])
    return figure


def tau_figure(pairs: pd.DataFrame, marked: Mapping[str, float]) -> Figure:
    title = f"The median pair of communities has a tau-25% of {pairs['tau_25'].median():.2f}"
    with canvas(title, height=3.6) as (figure, axes):
        axes.hist(pairs["tau_25"], bins=40, color=NEUTRAL)
        for colour, (name, value) in zip(CYCLE, marked.items(), strict=False):
            axes.axvline(value, color=colour, label=name)
        axes.set(xlabel="tau-25%", ylabel="pairs of communities")
        axes.legend(loc="upper left")
    return figure


def map_figure(lexicons: Mapping[str, pd.Series], named: Sequence[str]) -> Figure:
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
    with canvas("Communities that score words alike lie near each other", 9, 7) as (figure, axes):
        axes.scatter(*spots.T, 12, NEUTRAL, alpha=0.45)
        axes.scatter(*spots[chosen].T, 16, CYCLE[0])
        axes.set(xticks=[], yticks=[], xlabel="t-SNE, first axis", ylabel="t-SNE, second axis")
        axes.margins(0.1)
        label_points(axes, table.columns[chosen], spots[chosen, 0], spots[chosen, 1], 8)
    return figure


def published_figure(
    decades: Mapping[int, pd.DataFrame], words: Sequence[str], title: str
) -> Figure:
    with canvas(title, 8.5, 5, nrows=2, ncols=3, sharex=True) as (figure, grid):
        for axes, word in zip(grid.flat, words, strict=False):
            own = pd.DataFrame({y: t.loc[word] for y, t in decades.items() if word in t.index}).T
            if len(own):
                band(
                    axes,
                    own.index,
                    own["score"],
                    *(own["score"] + s * Z95 * own["std"] for s in (-1, 1)),
                )
            axes.set(title=word, xlabel="decade", ylabel="published score")
            axes.tick_params(labelbottom=True)
        for axes in grid.flat[len(words) :]:
            axes.remove()
    return figure


def similarity_figure(tables: Mapping[str, pd.DataFrame]) -> Figure:
    title = "How near each word is to the neighbours that the paper names"
    with canvas(title, 8.5, 3.4, ncols=len(tables)) as (figure, panels):
        for axes, (word, table) in zip(panels, tables.items(), strict=True):
            axes.plot(table.index.astype(str), table, marker="o", label=list(table))
            axes.set(title=word, xlabel="period", ylabel="cosine")
            axes.tick_params(axis="x", rotation=30)
            axes.legend()
    return figure


def against_truth(table: pd.DataFrame, truth: str, name: str, labelled: Sequence[str]) -> Figure:
    """Each row's `difference` against the column `truth`. Finds are filled."""
    r = table["difference"].corr(table[truth])
    title = f"The differences found correlate {r:.2f} with the truth"
    with canvas(title, height=5) as (figure, axes):
        for is_find, own in table.groupby(table["q"] < 0.05):
            colour, label = (CYCLE[0], "q < 0.05") if is_find else (NEUTRAL, "not a find")
            axes.scatter(own[truth], own["difference"], 18, colour, label=label)
        axes.axhline(0, color=NEUTRAL, linewidth=0.8)
        axes.axvline(0, color=NEUTRAL, linewidth=0.8)
        axes.set(xlabel=name, ylabel="difference in tone, from compare")
        axes.margins(0.12)
        axes.legend(loc="lower right")
        label_points(axes, labelled, table[truth][labelled], table["difference"][labelled])
    return figure
