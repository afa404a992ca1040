"""The figure of the notebook on small corpora."""

import pandas as pd
from matplotlib.figure import Figure

from socialsent_lib.plots.canvas import canvas

_PANELS = {"Inquirer": "general meaning (the Inquirer)", "ratings": "meaning here (ratings)"}


def by_size(aucs: pd.DataFrame) -> Figure:
    """`aucs` has a row for each truth and size, and a column for each method."""
    behind = max((aucs.max(axis="columns") - aucs["both"]).max(), 0)
    title = f"Prior and corpus together are never more than {behind:.1f} points from the best"
    with canvas(title, 8.5, 3.8, ncols=2, sharey=True) as (figure, panels):
        for axes, (truth, name) in zip(panels, _PANELS.items(), strict=True):
            own = aucs.loc[truth]
            axes.plot(own.index, own, marker="o", label=list(own))
            axes.set(title=name, xlabel="tokens of reviews", ylim=(48, 100))
        panels[0].set_ylabel("AUC")
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure
