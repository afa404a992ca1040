"""What a page shows. A lexicon, a contrast and trends are each put into this one form."""

import tomllib
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, Literal

import pandas as pd

from socialsent_lib.corpus.tokens import Tokeniser

WORDING = tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8"))
FIGURE_WORDS = 12  # on each side


@dataclass(frozen=True)
class Column:
    """A column of the table, and the narrowest place that has room for it."""

    key: str
    heading: str
    kind: Literal["text", "signed", "count", "share", "chance", "interval"] = "text"
    place: Literal["phone", "desktop", "panel"] = "panel"


@dataclass(frozen=True)
class Chart:
    """Words at two ends. Their rows have word, low, high, label and the column `estimate`."""

    sides: dict[str, pd.DataFrame]  # under their headings
    estimate: str
    caption: str


@dataclass(frozen=True)
class Content:
    """`table` is in the order shown, and has word, low, high, label, count and name."""

    title: str
    finding: str
    reading: list[str]  # paragraphs on what sign and size mean
    table: pd.DataFrame
    estimate: str  # the column that low and high enclose
    columns: list[Column]
    labels: dict[str, str]  # each label, and its colour: a class in page.css
    charts: list[Chart]
    terms: dict[str, str]
    provenance: dict[str, Any]
    tokeniser: Tokeniser
    seeds: pd.DataFrame = field(default_factory=pd.DataFrame)
    suggestions: list[str] = field(default_factory=list)
    signals: dict[str, Any] = field(default_factory=dict)  # a share for each row
    related: dict[str, Any] = field(default_factory=dict)  # columns of row numbers, -1 for none
    points: dict[str, Any] = field(default_factory=dict)  # each word's periods


def present(columns: list[Column], table: pd.DataFrame) -> list[Column]:
    """Those of the columns that the table has, with anything in them."""
    return [column for column in columns if column.key in table and table[column.key].notna().any()]


def terms(kind: str, columns: list[Column]) -> dict[str, str]:
    """The definitions that every page of this kind needs, and those of its optional columns."""
    optional = {
        c.heading: WORDING["columns"][c.key] for c in columns if c.key in WORDING["columns"]
    }
    return WORDING["terms"][kind] | optional | WORDING["terms"]["all"]
