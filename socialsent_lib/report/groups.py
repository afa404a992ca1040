"""The pages of a contrast between two groups, and of trends."""

from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.languages import LANGUAGES
from socialsent_lib.messages import listed
from socialsent_lib.report.content import FIGURE_WORDS, WORDING, Column, Content, present, terms
from socialsent_lib.report.page import listed_values
from socialsent_lib.report.provenance import counted, seed_examples

_LEVEL = 0.05
_OPTIONAL = {"low": np.nan, "high": np.nan, "name": False}
_DESIGN = ("by", "groups", "bins", "within", "cluster", "covariates", "concepts")


def contrast_content(contrast: pd.DataFrame) -> Content:
    a, b = contrast.attrs.get("groups", ("group a", "group b"))
    table = contrast.reset_index() if "word" not in contrast else contrast
    counts = table.reindex(columns=["count_a", "count_b"]).sum(axis=1, min_count=1)
    details = [
        Column("score_a", f"tone in {a}", "signed"),
        Column("score_b", f"tone in {b}", "signed"),
        Column("count_a", f"mentions in {a}", "count"),
        Column("count_b", f"mentions in {b}", "count"),
        Column("clusters_a", f"clusters in {a}", "count"),
        Column("clusters_b", f"clusters in {b}", "count"),
    ]
    return _content(
        "contrast",
        table.assign(count=counts),
        contrast.attrs,
        title=f"Words whose tone differs between {a} and {b}",
        estimate="difference",
        sides=(f"higher in {b}", f"higher in {a}"),
        sign=f"A difference above zero means that a word stands among more positive words in {b} "
        f"than in {a}. A difference below zero means the reverse.",
        details=details,
        points={},
    )


def trend_content(trends: pd.DataFrame, points: pd.DataFrame | None) -> Content:
    table = trends.reset_index() if "word" not in trends else trends
    if "count" not in table:
        totals = np.nan
        if points is not None:
            by_row = points["count"].groupby(level=trends.index.names).sum()
            totals = by_row.reindex(trends.index).to_numpy()
        table = table.assign(count=totals)
    return _content(
        "trends",
        table,
        trends.attrs,
        title="Words whose tone changes over time",
        estimate="change",
        sides=("rising", "falling"),
        sign="A change above zero means that a word stands among more positive words in the later "
        "periods than in the earlier ones. A change below zero means the reverse.",
        details=[Column("periods", "periods", "count")],
        points={} if points is None else _points(points),
    )


def _content(
    kind: str,
    table: pd.DataFrame,
    attrs: dict[Any, Any],
    *,
    title: str,
    estimate: str,
    sides: tuple[str, str],
    sign: str,
    details: list[Column],
    points: dict[str, Any],
) -> Content:
    """What the two kinds share: each word has an estimate and a test."""
    about = {key: attrs[key] for key in _DESIGN if key in attrs} | attrs.get("provenance", {})
    tested, found, above = table["q"].notna(), table["q"] < _LEVEL, table[estimate] > 0
    labels = {
        sides[0]: "positive",
        sides[1]: "negative",
        "unclear": "neutral",
        "untested": "neutral",
    }
    table = pd.DataFrame(
        table
    ).assign(  # a new frame, since pandas copies attrs at each step
        label=np.select([found & above, found, tested], list(labels)[:3], "untested"),
        **{key: table.get(key, empty) for key, empty in _OPTIONAL.items()},
    )
    columns = present(_columns(estimate, details), table)
    drawn = table[tested & ~table["name"]]
    # Where nothing is found, the figure still shows how uncertain the best candidates are.
    drawn = drawn.sort_values("q", key=lambda q: q >= _LEVEL, kind="stable")
    noun = "trend" if "group" in table else "word"
    return Content(
        title=title,
        finding=f"Of {counted(int(tested.sum()), noun)} that could be tested, {found.sum():,} "
        f"{'shows' if found.sum() == 1 else 'show'} a {estimate} beyond chance (q under {_LEVEL}).",
        reading=[f"{sign} {_poles(about)}", _size(attrs), WORDING["stance"]],
        table=table,
        estimate=estimate,
        columns=columns,
        labels=labels,
        figure={
            side[0].upper() + side[1:]: drawn[(drawn[estimate] > 0) == up].head(FIGURE_WORDS)
            for side, up in zip(sides, (True, False), strict=True)
        },
        caption="The words with the strongest evidence, apart from names. Grey ones may be chance.",
        terms=WORDING["terms"]["tests"] | terms(kind, columns),
        provenance=about,
        people=frozenset().union(*(language.group_words for language in LANGUAGES.values())),
        points=points,
    )


def _columns(estimate: str, details: list[Column]) -> list[Column]:
    return [
        Column("word", "word", place="phone"),
        Column("group", "group", place="phone"),
        Column(estimate, estimate, "signed", "phone"),
        Column("low", "95% interval", "interval", "desktop"),
        Column("label", "label", place="phone"),
        Column("reason", "why untested"),
        Column("p", "p", "chance"),
        Column("q", "q", "chance", "desktop"),
        Column("count", "count", "count", "phone"),
        *details,
        Column("phrase", "set phrase"),
        Column("contexts", "words behind it"),
    ]


def _poles(about: dict[str, Any]) -> str:
    positive, negative = (seed_examples(about, pole) for pole in ("positive", "negative"))
    return f"Positive here means like {positive}; negative, like {negative}." if positive else ""


def _size(attrs: dict[Any, Any]) -> str:
    text = "The unit is the standard deviation of one mention's tone."
    if np.isfinite(typical := attrs.get("typical") or np.nan):
        text += f" For scale, the typical word differs by {abs(typical):.2f}."
    if attrs.get("covariates"):
        text += f" Held equal: {listed(attrs['covariates'])}."
    return text


def _points(points: pd.DataFrame) -> dict[str, list[dict[str, Any]]]:
    table = points.reset_index().dropna(subset="score").sort_values("time", kind="stable")
    table = table.assign(period=table["period"].astype(str))
    keys = [
        key for key in ("group", "period", "time", "score", "low", "high", "count") if key in table
    ]
    by_word: dict[str, list[dict[str, Any]]] = {}
    for word, *values in zip(
        table["word"], *(listed_values(table[key]) for key in keys), strict=True
    ):
        by_word.setdefault(word, []).append(dict(zip(keys, values, strict=True)))
    return by_word
