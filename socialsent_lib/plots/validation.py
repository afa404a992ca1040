"""The figure of a validation."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from socialsent_lib.analysis.concordance import below
from socialsent_lib.analysis.validation import MEASURES, OWN, Validation
from socialsent_lib.plots.canvas import CYCLE, NEUTRAL, canvas, plain

MOST_BOXES = 11


def validation(
    checked: Validation,
    title: str | None = None,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Agreement with the codes for the lexicon and each baseline, and the scores by code.

    Parameters
    ----------
    checked : Validation
        From `validate`.
    title : str, optional
        In place of ours.
    xlabel, ylabel : str, optional
        In place of ours, on the panel of agreement.
    ax : Axes, optional
        Draw only the panel of agreement, here.

    Examples
    --------
    >>> figure = ss.plots.validation(ss.validate(lexicon, "reviews.csv", against="stars"))
    """
    if title is None:
        value = checked.figure(checked.table.iloc[0, 0])
        size = f"{len(checked.documents):,} coded documents"
        title = f"{MEASURES[checked.statistic]} is {value} on {size}"
    with canvas(title, 8.5, 3.4, ax=ax, ncols=2) as (figure, panels):
        first = ax or panels[0]
        _agreement(first, checked)
        given = {"xlabel": xlabel, "ylabel": ylabel}
        first.set(**{name: plain(text) for name, text in given.items() if text is not None})
        if ax is None:
            _scores_by_code(panels[1], checked)
    return figure


def _agreement(axes: Axes, checked: Validation) -> None:
    value, low, high = checked.table.iloc[:, :3].to_numpy().T
    places, colours = np.arange(len(value)), [CYCLE[0], *["#555555"] * (len(value) - 1)]
    axes.hlines(places, low, high, colours)
    axes.scatter(value, places, color=colours)
    for place, own in enumerate(value):
        text = checked.figure(own)
        axes.annotate(text, (own, place), (0, 6), textcoords="offset points", ha="center")
    axes.axvline(50 if checked.statistic == "auc" else 0, color=NEUTRAL, linewidth=0.8)
    names = [
        f"{plain(name)}\ncoverage {own:.0%}" for name, own in checked.table["coverage"].items()
    ]
    axes.set_yticks(places, names)
    name = f"{MEASURES[checked.statistic]}, with 95% interval\n(the grey line is chance)"
    axes.set(ylim=(len(value) - 0.5, -0.6), xlabel=name)
    axes.margins(x=0.1)


def _scores_by_code(axes: Axes, checked: Validation) -> None:
    rows, levels = checked.documents, checked.levels
    bands = rows["value"]
    if len(levels) > MOST_BOXES:
        shares = (rows["weight"] / rows["weight"].sum()).to_numpy()
        bands = pd.Series(5 * below(bands.to_numpy(), shares) // 1, rows.index)
    labels = []
    for place, (_, own) in enumerate(rows.groupby(bands)):
        scores, cuts = own[OWN].fillna(0), [0.05, 0.25, 0.5, 0.75, 0.95]
        at = np.quantile(scores, cuts, weights=own["weight"], method="inverted_cdf")
        axes.hlines([place, place], at[:2], at[:2:-1], CYCLE[0], linewidth=[1, 8])
        axes.plot(at[2], place, "o", color=CYCLE[0], markerfacecolor="white")
        low, high = own["value"].min(), own["value"].max()
        code = levels[low][:24] if low == high else f"{low:.3g} to {high:.3g}"
        labels.append(plain(f"{code} (n = {len(own):,})"))
    axes.set_yticks(range(len(labels)), labels)
    name = "the lexicon's document score\n(median, middle half and middle 90%)"
    axes.set(xlabel=name, ylabel=plain(checked.about["against"] or "code"))
    axes.set_ylim(-0.6, len(labels) - 0.4)
