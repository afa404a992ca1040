"""Each word's tone by period, its trend, and whether the trends of two groups differ."""

from dataclasses import dataclass, field
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd

from socialsent_lib.groups.concepts import commonest_forms, concept_mentions
from socialsent_lib.groups.contexts import explain
from socialsent_lib.groups.design import Design, Terms
from socialsent_lib.groups.grouping import FEWEST_CLUSTERS
from socialsent_lib.groups.mentions import Mentions, over_vocabulary
from socialsent_lib.groups.regression import baseline_error, cell_means, regress, tally
from socialsent_lib.groups.significance import LEVEL, Test, ranked, reach, tested, typical
from socialsent_lib.groups.tones import Study, Tones
from socialsent_lib.messages import listed, note


@dataclass(frozen=True)
class Trajectories:
    """What `trajectories` returns. With `within`, each table's index also has the level `group`.

    Attributes
    ----------
    points : DataFrame
        By word and period: time, score (the mean tone), se, low, high, count and clusters.
    trends : DataFrame
        By word: the change along a fitted line, with its test. The largest sure change is first.
    differences : DataFrame
        With `within`, by word and pair of groups: the one's change less the other's.
    """

    points: pd.DataFrame
    trends: pd.DataFrame
    differences: pd.DataFrame = field(default_factory=pd.DataFrame)

    def table(self) -> pd.DataFrame:
        """All of it as one table, as the command writes it.

        Returns
        -------
        DataFrame
            The trends with a column `score_PERIOD` for each point, and then any differences
            between trends, in rows whose group reads "B - A".

        Examples
        --------
        >>> table = ss.trajectories("reviews.csv", by="year", bins="decade").table()
        """
        scores = self.points["score"].unstack().reindex(columns=self.trends.attrs["groups"])
        table = self.trends.join(scores.add_prefix("score_"))
        if len(self.differences):
            table = pd.concat([table, self.differences.rename(columns={"difference": "change"})])
        table.attrs = self.trends.attrs
        return table


@dataclass(frozen=True)
class _Line:
    """The regression on time, with an intercept and a slope for each group."""

    terms: Terms
    times: np.ndarray  # of the periods, scaled so that the whole span is one
    groups: list[str]
    test: Test
    least: int  # clusters that use a word, in one group
    whole: bool  # whether the whole vocabulary is reported

    def fit(self, named: bool, tones: Tones, mentions: Mentions) -> tuple[pd.DataFrame, ...]:
        periods, count = len(self.times), len(self.groups)
        group, period = divmod(mentions.cell, periods)
        used = tally(mentions, group, count)
        first, last = np.full((2, *used.counts.shape), np.nan)
        np.fmin.at(first, (mentions.target, group), self.times[period])
        np.fmax.at(last, (mentions.target, group), self.times[period])
        described = named or self.whole

        def estimate(*own: int) -> pd.DataFrame:
            """One group's change, or a second's less the first's, over the time that they share."""
            span = last[:, own].min(axis=1) - first[:, own].max(axis=1)
            enough = (used.clusters[:, own] >= self.least).all(axis=1) & (span > 0)
            contrast = np.zeros(self.terms.width)
            contrast[count + np.array(own)] = [-1, 1][-len(own) :]
            baseline = baseline_error(tones, self.terms, contrast)
            fit = regress(mentions, self.terms, contrast, enough | named, tones.estimator, baseline)
            fit.table[["estimate", "se"]] *= np.where(span > 0, span, np.nan)[:, None]
            too_few = f"in fewer than {self.least} clusters, or in fewer than two periods"
            table = tested(fit.table, enough, self.test.least_effect, too_few)
            table = table[["estimate", "se", "p", "df", "reason"]]
            if len(own) == 1:
                table.insert(4, "count", used.counts[:, own[0]])
                table.insert(5, "clusters", used.clusters[:, own[0]])
                directions = np.sign(table["estimate"]) * (named | (table["p"] < LEVEL) & described)
                sides = "early", "late"
                table = table.join(
                    explain(tones, mentions, fit.influence, directions.to_numpy(), sides)
                )
                if named:
                    table["forms"] = commonest_forms(tones, mentions, group == own[0])
            return table.assign(
                word=mentions.names, group=" - ".join(self.groups[at] for at in own[::-1])
            )

        trends = pd.concat([estimate(at) for at in range(count)])
        if not described:
            return (trends,)
        pairs = [estimate(*pair) for pair in combinations(range(count), 2)]
        points = cell_means(mentions, periods * count, tones.estimator)
        return trends, points, pd.concat(pairs) if pairs else pd.DataFrame()


def trace(study: Study, test: Test) -> Trajectories:
    space, tones, design = study.space, study.tones, study.design
    count, times = len(design.within), np.array(list(design.groups.times.values()), float)
    group, period = divmod(design.cells, len(times))
    scaled = (times - times.mean()) / np.ptp(times)
    terms = Terms.of(group, count).beside(
        [Terms.of(group, count, scaled[period]), *design.covariates]
    )
    least = 2 * test.least_clusters(int(design.cluster_counts(group, count).max()) // 2)
    line = _Line(terms, scaled, design.within, test, least, study.concepts is None)
    parts = over_vocabulary(partial(line.fit, False, tones), tones, len(space))
    tables = [pd.concat(own) for own in zip(*parts, strict=True)]
    usual = typical(tables[0])
    if study.concepts is not None:
        tables = list(
            line.fit(True, tones, concept_mentions(tones, study.concepts, space.tokeniser))
        )
    index = ["word", "group"] if design.within != [""] else ["word"]
    trends, cells, differences = tables
    points = _points(cells, design, times, test).set_index([*index, "period"])
    trends = ranked(trends.set_index(index), "change").drop(columns="group", errors="ignore")
    trends = _with_periods(trends, points, design.names, study.concepts is not None)
    trends.attrs = study.about | test.record(trends, least) | {"typical": usual}
    trends.attrs["periods"] = design.groups.periods
    if len(differences):
        differences = ranked(differences.set_index(index), "difference")
    return Trajectories(points.drop(columns="group", errors="ignore"), trends, differences)


def _points(cells: pd.DataFrame, design: Design, times: np.ndarray, test: Test) -> pd.DataFrame:
    """A period has a point only if enough clusters use the word for its interval to hold."""
    fewest = min(test.min_clusters or FEWEST_CLUSTERS, FEWEST_CLUSTERS)
    if thin := [name for name, size in design.sizes.items() if size < fewest]:
        note(
            f"These periods have fewer than {fewest} clusters, so they count towards the trends "
            f"but have no points of their own: {listed(thin)}."
        )
    cells = cells[cells["clusters"] >= fewest]
    group, period = divmod(cells["cell"].to_numpy(), len(times))
    score, half = cells["estimate"].to_numpy(), reach(cells).to_numpy()
    labels = {
        "group": np.array(design.within, object)[group],
        "period": np.array(design.names, object)[period],
    }
    return cells[["word"]].assign(
        **labels,
        time=times[period],
        score=score,
        se=cells["se"].to_numpy(),
        low=score - half,
        high=score + half,
        count=cells["count"].to_numpy(),
        clusters=cells["clusters"].to_numpy(),
    )


def _with_periods(
    trends: pd.DataFrame, points: pd.DataFrame, names: list[str], named: bool
) -> pd.DataFrame:
    """Add how many periods have a point and, for the words worth reading, which have none."""
    rows = trends.index.get_indexer(points.index.droplevel("period"))
    shown = np.zeros((len(trends), len(names)), bool)
    shown[rows, pd.Index(names).get_indexer(points.index.get_level_values("period"))] = True
    wanted = ((trends["p"] < LEVEL) | named).tolist()
    labels = np.array(names, object)
    left_out = [
        listed(labels[~own]) if read else "" for own, read in zip(shown, wanted, strict=True)
    ]
    trends.insert(list(trends).index("reason"), "periods", shown.sum(axis=1))
    return trends.assign(left_out=left_out)
