"""The figures of the notebooks on accuracy and speed."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.stats import binomtest

from socialsent_lib.plots.canvas import CYCLE, bars, canvas


def lines_figure(title: str, tables: dict[str, pd.DataFrame], measure: str = "AUC") -> Figure:
    """A panel a table: each column against the index, which is on a logarithmic axis."""
    with canvas(title, 8.5, 3.5, ncols=len(tables), squeeze=False) as (figure, panels):
        for axes, (name, table) in zip(panels.flat, tables.items(), strict=True):
            axes.plot(table.index, table.astype(float), marker="o", label=list(table))
            axes.set(xscale="log", xlabel=table.index.name, ylabel=measure, title=name)
            axes.set_xticks(table.index, [_short(value) for value in table.index])
            axes.minorticks_off()
            if table.shape[1] > 1:
                axes.legend()
    return figure


def _short(value: float) -> str:
    return f"{value / 1e6:.{int(value < 1e7)}f}M" if value >= 1e5 else f"{value:,}"


def auc_by_method(results: pd.DataFrame, paper: pd.Series) -> Figure:
    """`results` has a row for each of two protocols and each method; the first sets the order."""
    protocols = results.index.unique("protocol")
    order = results.loc[protocols[0], "auc"].dropna().sort_values().index
    title = f"Under the {protocols[0]}, {order[-1]} has the highest AUC"
    with canvas(title) as (figure, axes):
        places = np.arange(len(order))
        for shift, protocol in zip((0.13, -0.13), protocols, strict=True):
            own = results.loc[protocol].loc[order]
            reach = [own["auc"] - own["auc_low"], own["auc_high"] - own["auc"]]
            axes.errorbar(
                own["auc"], places + shift, xerr=reach, fmt="o", markersize=4, label=protocol
            )
        label = "the paper, on its data"
        axes.scatter(paper.reindex(order), places, marker="x", color=CYCLE[-1], label=label)
        axes.set_yticks(places, order)
        axes.set_xlabel("AUC, with 95% interval over words")
        figure.legend(loc="outside lower center", ncols=3)
    return figure


def precision_by_round(table: pd.DataFrame) -> Figure:
    """`same_sign` percent of `shared` words after each number of rounds, with exact intervals."""
    table = table[table["shared"] > 0]
    right, words = table["same_sign"].astype(float), table["shared"]
    tests = (binomtest(round(r * n / 100), int(n)) for r, n in zip(right, words, strict=True))
    ends = 100 * np.array([test.proportion_ci() for test in tests]).reshape(-1, 2).T
    title = f"{right.min():.0f}% to {right.max():.0f}% of held-out words get the right sign"
    with canvas(title, height=3.5) as (figure, axes):
        axes.errorbar(table.index, right, abs(ends - right.to_numpy()), marker="o")
        axes.set(xscale="log", xlabel="rounds", ylabel="percent, with 95% interval", ylim=(0, 101))
        axes.set_xticks(table.index, [f"{at:,}\n({n} words)" for at, n in words.items()])
        axes.minorticks_off()
    return figure


def glossed_poles(title: str, entries: pd.DataFrame) -> Figure:
    """Both poles of a table that has the columns written, gloss, score and std."""
    with canvas(title, 9, 1.2 + 0.12 * len(entries), ncols=2) as (figure, panels):
        for axes, sign in zip(panels, (-1, 1), strict=True):
            own = entries[sign * entries["score"] > 0]
            labels = own["written"] + "  " + own["gloss"]
            bars(axes, labels, own["score"], 1.96 * own["std"], "score, with 95% interval")
    return figure
