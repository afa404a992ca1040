"""The pages of a contrast between two groups, and of trends."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.groups.significance import LEVEL
from socialsent_lib.languages import get_language
from socialsent_lib.messages import listed
from socialsent_lib.report.content import (
    FIGURE_WORDS,
    WORDING,
    Chart,
    Column,
    Content,
    present,
    terms,
)
from socialsent_lib.report.page import listed_values
from socialsent_lib.report.provenance import cluster_sizes, counted, record_of, seed_examples

_OPTIONAL = {"low": np.nan, "high": np.nan, "count": np.nan, "name": False}
_COLOURS = {"change": ("positive", "negative"), "difference": ("purple", "brown")}


def contrast_content(contrast: pd.DataFrame) -> Content:
    about, table = _parts(contrast)
    a, b = about.get("groups", ("group a", "group b"))
    if min(len(a), len(b)) < 3 or (a + b).isdigit():  # "warmer in 1" would say nothing
        a, b = (f"{about['by'] or 'group'} {name}" for name in (a, b))
    table["count"] = table.reindex(columns=["count_a", "count_b"]).sum(axis=1, min_count=1)
    for key in table.columns.intersection(["contexts", "phrase"]):  # these say (a) and (b: 60%)
        table[key] = [
            re.sub(r"\(([ab])(?=[:)])", lambda side: f"({a if side[1] == 'a' else b}", text)
            for text in table[key].fillna("")
        ]
    details = [
        Column("score_a", f"tone in {a}", "signed"),
        Column("score_b", f"tone in {b}", "signed"),
        Column("count_a", f"mentions in {a}", "count"),
        Column("count_b", f"mentions in {b}", "count"),
        Column("clusters_a", f"clusters in {a}", "count"),
        Column("clusters_b", f"clusters in {b}", "count"),
    ]
    return _content(
        table,
        about,
        title=f"How the tone of words differs between {a} and {b}",
        estimate="difference",
        sides=(f"warmer in {b}", f"warmer in {a}"),
        sign=f"A difference above zero means that a word is warmer in {b} than in {a}: the words "
        "around it are more positive there. A difference below zero means the reverse.",
        details=details,
    )


def trend_content(trends: pd.DataFrame, points: pd.DataFrame | None = None) -> Content:
    """`trends` is laid out as by `Trajectories.table`. Only `points` has the periods' intervals."""
    about, table = _parts(trends)
    periods = [name for name in table if name.startswith("score_")]
    points = _points_in(table, periods) if points is None else points.reset_index()
    table = table.drop(columns=periods)
    is_pair = table["count"].isna() & ("group" in table)  # one group's trend less another's
    content = _content(
        table[~is_pair],
        about,
        title="How the tone of words changes over time",
        estimate="change",
        sides=("warming", "cooling"),
        sign="A change above zero means that a word is warming: the words around it are more "
        "positive in later periods than in earlier ones. A change below zero means the reverse.",
        details=[Column("periods", "periods drawn", "count")],
    )
    content = replace(content, points=_by_word(points))
    return _with_pairs(content, table[is_pair]) if is_pair.any() else content


def _parts(result: pd.DataFrame) -> tuple[dict[str, Any], pd.DataFrame]:
    """The record of how it was made, and a plain table: pandas would copy `attrs` at each step."""
    about = record_of(result)
    table = pd.DataFrame(result).reset_index(drop="word" in result)
    return about, table.assign(**{key: table.get(key, empty) for key, empty in _OPTIONAL.items()})


def _content(
    table: pd.DataFrame,
    about: dict[str, Any],
    *,
    title: str,
    estimate: str,
    sides: tuple[str, str],
    sign: str,
    details: list[Column],
) -> Content:
    """What the two kinds share: each word has an estimate and a test."""
    tested, found = table["q"].notna(), table["q"] < LEVEL
    labels = [*sides, "unclear", "untested"]
    cases = [found & (table[estimate] > 0), found, tested]
    table = table.assign(label=np.select(cases, labels[:3], labels[3]))
    columns = present(_columns(estimate, details), table)
    drawn = table[tested & ~table["name"]]
    language = get_language((about.get("lexicon", {}) | about).get("language") or "en")
    ends = {
        side[0].upper() + side[1:]: drawn[(drawn[estimate] > 0) == up].head(FIGURE_WORDS)
        for side, up in zip(sides, (True, False), strict=True)
    }
    caption = "The words with the strongest evidence, apart from names. Grey ones may be chance."
    noun = "trend" if "group" in table else "word"
    finding = (
        f"Of {counted(int(tested.sum()), noun)} that could be tested, "
        f"{f'{found.sum():,}' if found.any() else 'none'} showed a {estimate} beyond chance "
        f"(q under {LEVEL})."
    )
    if about.get("tested", 0) > tested.sum():
        finding = f"This page shows {tested.sum():,} of the {about['tested']:,} {noun}s tested."
    return Content(
        title=title,
        finding=finding,
        reading=[f"{sign} {_poles(about)}", _size(about, estimate), WORDING["stance"]],
        table=table,
        estimate=estimate,
        columns=columns,
        labels=dict(zip(labels, [*_COLOURS[estimate], "neutral", "neutral"], strict=True)),
        charts=[Chart(ends, estimate, caption)],
        terms=WORDING["terms"]["tests"] | terms(estimate, columns),
        provenance=about,
        tokeniser=Tokeniser(language, tuple(about.get("phrases", ()))),
    )


def _with_pairs(content: Content, pairs: pd.DataFrame) -> Content:
    found, tested = pairs["q"] < LEVEL, pairs["q"].notna()
    label = np.select([found, tested], ["trends differ", "unclear"], "untested")
    named = pairs["word"].isin(content.table["word"][content.table["name"]])
    return replace(
        content,
        finding=f"{content.finding} The groups' trends differed in {found.sum():,} of "
        f"{counted(int(tested.sum()), 'comparison')}.",
        table=pd.concat([content.table, pairs.assign(label=label, name=named)]),
        labels=content.labels | {"trends differ": "purple"},
        terms=content.terms | {pairs["group"].iloc[0]: WORDING["pairs"]},
    )


def _columns(estimate: str, details: list[Column]) -> list[Column]:
    return [
        Column("word", "word", place="phone"),
        Column("group", "group", place="desktop"),
        Column(estimate, estimate, "signed", "phone"),
        Column("low", "95% interval", "interval", "desktop"),
        Column("label", "label", place="phone"),
        Column("reason", "why untested"),
        Column("p", "p", "chance"),
        Column("q", "q", "chance", "desktop"),
        Column("count", "count", "count", "phone"),
        *details,
        Column("forms", "written as"),
        Column("phrase", "set phrase"),
        Column("contexts", "words behind it"),
    ]


def _poles(about: dict[str, Any]) -> str:
    lexicon = about.get("lexicon", about)
    positive, negative = (seed_examples(lexicon, pole) for pole in ("positive", "negative"))
    if not positive or not negative:
        return ""
    return f"Positive words are those like {positive}; negative ones are those like {negative}."


def _size(about: dict[str, Any], estimate: str) -> str:
    text = "The unit is the standard deviation, or usual spread, of the tone around one mention."
    if about.get("typical", np.nan) > 0:
        text += f" For scale, the typical word's {estimate} is {about['typical']:.2f}."
    if about.get("clusters"):
        span = f"from {about['groups'][0]} to {about['groups'][-1]}"
        extent = span if estimate == "change" else f"with {cluster_sizes(about)}"
        text += f" The evidence is counted by {about['cluster']}, {extent}."
    if about.get("least_effect"):
        text += f" The test asks whether a {estimate} is larger than {about['least_effect']:g}."
    if about.get("covariates"):
        text += f" Held equal: {listed(about['covariates'])}."
    return text


def _points_in(table: pd.DataFrame, periods: list[str]) -> pd.DataFrame:
    """The columns score_PERIOD as rows. A file has no times, so they are evenly spaced."""
    index = [key for key in ("word", "group") if key in table]
    points = table.melt(index, periods, "period", "score")
    time = pd.Index(periods).get_indexer(points["period"])
    return points.assign(time=time, period=points["period"].str.removeprefix("score_"))


def _by_word(points: pd.DataFrame) -> dict[str, list[list[Any]]]:
    """Lists in the order that `periods` in panel.js reads them."""
    points = points.dropna(subset="score").sort_values("time", kind="stable")
    keys = ["group", "period", "time", "score", "low", "high", "count"]
    columns = (listed_values(own) for _, own in points.reindex(columns=keys).round(3).items())
    by_word: dict[str, list[list[Any]]] = {}
    for word, *values in zip(points["word"], *columns, strict=True):
        by_word.setdefault(word, []).append(values)
    return by_word
