"""Which documents are compared, in which cells and clusters, and with which covariates."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import lsqr

from socialsent_lib.corpus.model import Corpus
from socialsent_lib.groups.grouping import Groups, cluster_documents, coded
from socialsent_lib.messages import InputError, listed, note

MOST_LEVELS = 300  # of all covariates together
MOST_WITHIN = 12
_CATEGORICAL = re.compile(r"C\((.+)\)")


@dataclass(frozen=True)
class Terms:
    """A design matrix with a row a document, stored as one column number and one value a term."""

    columns: np.ndarray
    values: np.ndarray
    width: int

    @classmethod
    def of(cls, levels: np.ndarray, count: int, values: Any = 1.0) -> "Terms":
        """One term, with a column for each of `count` levels."""
        return cls(
            levels[:, None].astype(np.int32), (np.ones(len(levels)) * values)[:, None], count
        )

    def beside(self, others: Sequence["Terms"]) -> "Terms":
        parts = [self, *others]
        firsts = np.cumsum([0, *(part.width for part in parts)]).tolist()
        columns = np.hstack([part.columns + at for part, at in zip(parts, firsts, strict=False)])
        return Terms(columns, np.hstack([part.values for part in parts]), firsts[-1])

    def fitted(self, totals: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The weighted least-squares fit to each document's mean, `totals / weights`."""
        rows = np.arange(len(weights) + 1) * self.columns.shape[1]
        parts = self.values.ravel(), self.columns.ravel(), rows
        matrix = sparse.csr_array(parts, (len(weights), self.width))
        matrix = matrix @ sparse.diags_array((weights @ matrix**2 + 1e-12) ** -0.5)
        roots = np.sqrt(weights)
        weighted = sparse.diags_array(roots) @ matrix
        return matrix @ lsqr(weighted, totals / np.maximum(roots, 1e-12), 0, 1e-10, 1e-10)[0]


@dataclass(frozen=True)
class Design:
    """The documents in the study, sorted by cluster and then by cell.

    A cell is a group, a period, or a period within a group.
    """

    documents: np.ndarray  # their places in the corpus
    cells: np.ndarray
    clusters: np.ndarray
    covariates: list[Terms]
    groups: Groups
    within: list[str]  # cell c is period c % len(names) of group c // len(names)
    unit: str  # what a cluster is

    @property
    def names(self) -> list[str]:
        return list(self.groups.documents)

    @cached_property
    def sizes(self) -> dict[str, int]:
        """The number of clusters in each group or period."""
        count = len(self.groups.documents)
        return dict(
            zip(self.names, self.cluster_counts(self.cells % count, count).tolist(), strict=True)
        )

    @property
    def document_counts(self) -> dict[str, int]:
        counts = np.bincount(self.cells % len(self.names), minlength=len(self.names))
        return dict(zip(self.names, counts.tolist(), strict=True))

    @property
    def baseline(self) -> Terms:
        """The terms by which the tone of all the text, and not of one word, may differ."""
        return Terms.of(self.cells, len(self.names) * len(self.within)).beside(self.covariates)

    def cluster_counts(self, labels: np.ndarray, count: int) -> np.ndarray:
        """How many clusters hold a document with each label."""
        return np.bincount(np.unique(self.clusters * count + labels) % count, minlength=count)


def covariate_column(covariate: str) -> str:
    """`C(year)` asks for the column `year` as categories."""
    return _CATEGORICAL.sub(r"\1", covariate)


def design_of(
    corpus: Corpus,
    groups: Groups,
    cluster: Any = None,
    covariates: Sequence[str] = (),
    within: str | None = None,
) -> Design:
    clusters, unit = cluster_documents(corpus, groups, cluster)
    cells = np.full(len(corpus), -1)
    for at, members in enumerate(groups.documents.values()):
        cells[members] = at
    columns = {name: coded(corpus, covariate_column(name)) for name in covariates}
    columns |= {within: coded(corpus, within)} if within else {}
    for name, (codes, _) in columns.items():
        if missing := int((codes[cells >= 0] < 0).sum()):
            note(f"Left out {missing:,} documents that have no value for {name}.")
        cells[codes < 0] = -1
    documents = np.flatnonzero(cells >= 0)
    if not len(documents):
        raise InputError(f"No document in the groups has a value for each of {listed(columns)}.")
    levels = [""]
    if within:
        codes, values = columns[within]
        levels = sorted(values[code] for code in np.unique(codes[documents]))
        if len(levels) > MOST_WITHIN:
            raise InputError(
                f"{within} has {len(levels):,} values, and within= takes at most {MOST_WITHIN}. "
                "Keep only the documents of the groups that you want to compare."
            )
        cells += len(groups.documents) * pd.Index(levels).get_indexer(values)[codes]
    documents = documents[np.lexsort((cells[documents], clusters[documents]))]
    found = {
        name: _term(columns[name][0][documents], columns[name][1], name) for name in covariates
    }
    if sum(term.width for term, _ in found.values()) > MOST_LEVELS:
        raise InputError(
            f"The covariates have more than {MOST_LEVELS} categories in all. Merge some, such as "
            "days into years. To allow for authors or threads, name them with cluster=."
        )
    kinds = {name: kind for name, (_, kind) in found.items()}
    if kinds:
        note(f"Covariates: {listed(f'{name} as {kind}' for name, kind in kinds.items())}.")
    terms = [term for term, _ in found.values()]
    return Design(documents, cells[documents], clusters[documents], terms, groups, levels, unit)


def _term(codes: np.ndarray, values: list[str], name: str) -> tuple[Terms, str]:
    """A covariate is numeric if all of its values are numbers, unless it is written C(name)."""
    used, levels = np.unique(codes, return_inverse=True)
    written = pd.Series(values, dtype=object)[used]
    numbers = pd.to_numeric(written, errors="coerce").to_numpy(float)
    is_number = np.isfinite(numbers)
    if _CATEGORICAL.fullmatch(name) or is_number.mean() <= 0.5:
        return Terms.of(levels, len(used)), f"{len(used):,} categories"
    if not is_number.all():
        raise InputError(
            f"The covariate {name} holds numbers, but also {listed(written[~is_number], 5)}. "
            f"Empty those cells, or write C({name}) to treat every value as a category."
        )
    standard = (numbers[levels] - numbers[levels].mean()) / (numbers[levels].std() or 1)
    return Terms.of(np.zeros_like(levels), 1, standard), "a number"
