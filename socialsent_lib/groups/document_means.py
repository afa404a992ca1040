"""Mean document scores by group or over time."""

import numpy as np
import pandas as pd
from scipy import special

from socialsent_lib.groups.grouping import FEWEST_CLUSTERS, Bins, periods_of
from socialsent_lib.messages import require_range
from socialsent_lib.reading.columns import require_column
from socialsent_lib.reading.dates import parse_dates
from socialsent_lib.reading.sheets import cell_text


def mean_scores(
    scores: pd.DataFrame,
    by: str,
    *,
    bins: Bins = None,
    smooth: float = 0,
    cluster: str | None = None,
) -> pd.DataFrame:
    """The mean score of the documents of each group or period, with a 95% interval.

    Parameters
    ----------
    scores : DataFrame
        From `Lexicon.score`, with the columns named below kept.
    by : str
        The column that holds the groups or the dates.
    bins : "decade", "year", "month" or a list of edges, optional
        The periods, when `by` holds dates.
    smooth : float, default 0
        The standard deviation, in periods, of a Gaussian window over the documents.
    cluster : str, optional
        A column, such as the author, whose documents are not independent.

    Returns
    -------
    DataFrame
        mean, se, low, high, documents and, for periods, time. A mean that rests on fewer than
        five clusters in effect has no interval.

    Examples
    --------
    >>> scores = lexicon.score("reviews.csv", keep=["year"])
    >>> means = ss.mean_scores(scores, by="year", bins="decade")
    """
    require_range("smooth=", smooth, 0, 10**6)
    scored = scores.dropna(subset="score")
    group, labels = pd.factorize(scored[require_column(scores, by, "The scores")], sort=True)
    places = pd.to_numeric(pd.Series(labels), errors="coerce").to_numpy(float)
    if bins is not None:
        days = parse_dates([cell_text(value) for value in labels.tolist()], by)
        period, labels, places = periods_of(days, bins)
        group = np.append(period, -1)[group]
    steps = np.arange(len(labels)) if np.isnan(places).any() else places
    steps = steps / (np.diff(np.sort(steps)).min() if len(steps) > 1 else 1)
    own = np.arange(len(scored))
    units = (
        own
        if cluster is None
        else pd.factorize(scored[require_column(scores, cluster, "The scores")])[0]
    )
    units = np.where(units < 0, len(own) + own, units)
    cells = (
        scored["score"]
        .groupby([group, units])
        .agg(["sum", "size"])
        .drop(-1, level=0, errors="ignore")
    )
    cell_group, cell_unit = (cells.index.get_level_values(level).to_numpy() for level in (0, 1))
    starts, rows = np.searchsorted(cell_group, np.arange(len(labels) + 1)), {}
    for at in np.unique(cell_group):
        near = slice(None) if smooth else slice(starts[at], starts[at + 1])
        weight = np.exp(-0.5 * ((steps[cell_group[near]] - steps[at]) / (smooth or 1)) ** 2)
        unit = pd.factorize(cell_unit[near])[0]
        total, size = (np.bincount(unit, weight * cells[name].to_numpy()[near]) for name in cells)
        mean, freedom = total.sum() / size.sum(), size.sum() ** 2 / (size**2).sum() - 1
        variance = ((total - mean * size) ** 2).sum() / size.sum() ** 2
        se = (
            np.sqrt(variance * (freedom + 1) / freedom)
            if freedom + 1.5 >= FEWEST_CLUSTERS
            else np.nan
        )
        reach = special.stdtrit(freedom, 0.975) * se
        documents = cells["size"].iloc[starts[at] : starts[at + 1]].sum()
        rows[labels[at]] = mean, se, mean - reach, mean + reach, documents, places[at]
    columns = ["mean", "se", "low", "high", "documents", "time"]
    table = pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis(by)
    return table.drop(columns="time") if np.isnan(places).any() else table.sort_values("time")
