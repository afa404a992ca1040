"""Dividing a corpus: into groups or periods to compare, and into independent clusters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress, pairwise
from typing import Any, TypeAlias
from unicodedata import normalize

import numpy as np
import pandas as pd

from socialsent_lib.corpus.model import Corpus
from socialsent_lib.messages import InputError, listed, note, require_range, unknown
from socialsent_lib.reading.columns import find_column, require_column
from socialsent_lib.reading.dates import parse_dates
from socialsent_lib.reading.sheets import cell_text

AUTHOR_COLUMNS = ("author", "speaker", "user", "username", "author_id", "user_id", "screen_name")
FEWEST_CLUSTERS = 5  # in a group, for any test
Labels: TypeAlias = str | Sequence[Any] | np.ndarray | pd.Series  # a column, or a label a document
MOST_PERIODS = 2_000
Bins = str | Sequence[Any] | None


@dataclass(frozen=True)
class Groups:
    documents: dict[str, np.ndarray]  # by group, in order
    times: dict[str, float]  # each group's mean year, or its value if that is a number
    periods: list[str]  # the groups, and between them any bins that hold no document


def coded(corpus: Corpus, column: Any) -> tuple[np.ndarray, list[str]]:
    """Each document's place among the distinct values, -1 if it has none; and those values."""
    if isinstance(column, str):
        column = corpus.metadata[require_column(corpus.metadata, column, "The corpus")]
    if len(column) != len(corpus):
        raise InputError(f"{len(column):,} labels were given for {len(corpus):,} documents.")
    codes, values = pd.factorize(pd.Series(column))
    spelt = [normalize("NFKC", cell_text(value)).strip() or None for value in values.tolist()]
    merged, names = pd.factorize(np.array(spelt, object))
    return np.append(merged, -1)[codes], names.tolist()


def _years(dates: np.ndarray) -> np.ndarray:
    return 1970 + dates.astype("datetime64[M]").astype(float) / 12


def periods_of(days: np.ndarray, bins: Bins) -> tuple[np.ndarray, list[str], np.ndarray]:
    """Each date's place among the periods (-1 outside them), their names, and when they start."""
    known = ~np.isnat(days)
    if isinstance(bins, str):
        if bins not in ("decade", "year", "month"):
            raise unknown("kind of bin", bins, ["decade", "year", "month"])
        starts = days.astype("datetime64[M]" if bins == "month" else "datetime64[Y]")
        if bins == "decade":
            starts = (starts.astype(int) // 10 * 10).astype(starts.dtype)  # 1970 starts a decade
        used = np.unique(starts[known])
        used = (
            np.arange(used[0], used[-1] + 1, 10 if bins == "decade" else 1) if len(used) else used
        )
        place = np.where(known, np.searchsorted(used, starts), -1)
        return place, used.astype(str).tolist(), _years(used)
    typed = [cell_text(edge).strip() for edge in (() if bins is None else bins)]
    edges = parse_dates(typed, "bins=")
    if len(edges) < 2 or not np.all(edges[1:] > edges[:-1]):
        raise InputError("bins= takes decade, year, month, or rising edges such as 1800,1850,1900.")
    years = all(len(edge) <= 4 for edge in typed)
    names = [f"{a}-{int(b) - 1}" if years else f"{a} to {b}" for a, b in pairwise(typed)]
    place = np.searchsorted(edges, days, "right") - 1
    return np.where(known & (place < len(names)), place, -1), names, _years(edges[:-1])


def group_documents(
    corpus: Corpus,
    by: Any,
    bins: Bins = None,
    names: Sequence[Any] | None = None,
    largest: int | None = None,
) -> Groups:
    """`by` is a metadata column, or a label for each document."""
    codes, values = coded(corpus, by)
    if bins is None:
        times = pd.to_numeric(pd.Series(values, dtype=object), errors="coerce").to_numpy(float)
        order = np.argsort(values if np.isnan(times).any() else times, kind="stable")
        place, labels = np.argsort(order), [values[at] for at in order]
    else:
        days = parse_dates(values, by if isinstance(by, str) else "by")
        times = _years(days)
        place, labels, _ = periods_of(days, bins)
    lengths = np.diff(corpus.offsets)
    group = np.where(lengths > 0, np.append(place, -1)[codes], -1)
    if outside := int(((group < 0) & (lengths > 0)).sum()):
        note(f"{outside:,} documents are in no group: their value is empty or outside the bins.")
    found = pd.Series(group).groupby(group).indices
    documents = {labels[at]: found[at] for at in sorted(found) if at >= 0}
    if not documents:
        raise InputError("No document is in any group: the column is empty, or outside the bins.")
    plain = pd.Index(list(documents)).str.casefold().str.rstrip(".")
    if alike := list(compress(documents, plain.duplicated(keep=False))):
        note(f"These groups are spelt nearly alike, and are kept apart: {listed(alike)}.")
    if names is not None:
        asked = [_named(normalize("NFKC", cell_text(name)), documents) for name in names]
        documents = {name: documents[name] for name in asked}
    if largest is not None:
        require_range("largest=", largest, 1, 10**6)
        top = set(sorted(documents, key=lambda name: -len(documents[name]))[:largest])
        documents = {name: members for name, members in documents.items() if name in top}
    means = {name: float(times[codes[members]].mean()) for name, members in documents.items()}
    return Groups(
        documents, means, labels if bins is not None and names is None else list(documents)
    )


def in_order(groups: Groups, corpus: Corpus, named: bool) -> Groups:
    """The groups as periods. Those that are not numbers must have been `named` in their order."""
    count, ordered = len(groups.times), not np.isnan(list(groups.times.values())).any()
    if count < 2 or not (ordered or named):
        raise InputError("A trend needs two or more periods in order: give bins=, or groups=.")
    if count > MOST_PERIODS or (count > 50 and len(corpus.ids) < 1000 * count):
        raise InputError(
            f"There are {count:,} periods, which is too many for this text (and {MOST_PERIODS:,} "
            "is the most for any). Give bins= as decade, year or month, or as a few edges."
        )
    return (
        groups
        if ordered
        else replace(groups, times=dict(zip(groups.times, range(count), strict=True)))
    )


def _named(name: str, documents: dict[str, np.ndarray]) -> str:
    alike = [known for known in documents if known.casefold() == name.casefold()]
    if name not in documents and len(alike) != 1:
        raise unknown("group", name, documents)
    return name if name in documents else alike[0]


def cluster_documents(corpus: Corpus, groups: Groups, column: Any = None) -> tuple[np.ndarray, str]:
    """Each document's cluster, and what a cluster is: the author, else the file, else itself."""
    own = np.arange(len(corpus))

    def clusters_by(name: Any) -> np.ndarray:
        codes = coded(corpus, name)[0]
        return np.where(codes < 0, len(corpus) + own, codes)

    if column is not None:
        if not isinstance(column, str):
            return clusters_by(column), "the given labels"
        is_own = column == "document" and not find_column(corpus.metadata, column)
        return own if is_own else clusters_by(column), column
    if author := find_column(corpus.metadata, *AUTHOR_COLUMNS):
        return clusters_by(author), author
    if "file" in corpus.metadata:
        files = clusters_by("file")
        sizes = [len(np.unique(files[members])) for members in groups.documents.values()]
        if np.median(sizes) >= FEWEST_CLUSTERS:
            return files, "file"
    return own, "document"
