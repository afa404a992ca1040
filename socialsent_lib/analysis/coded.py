"""Documents that people have coded: their texts, codes and weights, and how they were drawn."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.analysis.codes import BLANKS, read_codes, spelling
from socialsent_lib.analysis.concordance import Sampling
from socialsent_lib.analysis.strata import is_sample, stratum_weights
from socialsent_lib.messages import InputError, listed, note
from socialsent_lib.reading.columns import find_column, require_column
from socialsent_lib.reading.sheets import parse_number
from socialsent_lib.reading.sources import Reader, Source, metadata_frame
from socialsent_lib.storage import from_cell

SAMPLE_COLUMNS = ("stratum", "sample_weight", "document")
FEWEST = 4


@dataclass(frozen=True)
class Coding:
    """The options that say where the codes are, and how to read them."""

    against: Any  # a column, or a code for each document
    order: Sequence[Any] | None
    missing: Sequence[Any]
    weight: str | None
    cluster: str | None

    @property
    def columns(self) -> list[str]:
        return [name for name in (self.against, self.weight, self.cluster) if isinstance(name, str)]


@dataclass(frozen=True)
class Coded:
    table: pd.DataFrame  # by place in the input: code, value, weight and text
    sampling: Sampling
    about: dict[str, Any]


def read_documents(source: Source, reader: Reader) -> tuple[pd.Series, pd.DataFrame]:
    """The texts and the kept columns, in input order."""
    batches = list(reader.batches(source))
    texts = pd.Series([text for batch in batches for text in batch.documents], dtype=object)
    if texts.empty:
        raise InputError("The input is empty: it holds no document.")
    return texts, pd.concat(map(metadata_frame, batches), ignore_index=True)


def read_coded(source: Source, coding: Coding, reader: Reader) -> Coded:
    texts, columns = read_documents(source, reader)
    given, order = _codes(source, columns, coding)
    cells = given.map({value: spelling(value) for value in given.dropna().unique()}).fillna("")
    values = read_codes(cells, order, coding.missing)
    if is_sample(texts.head(1).astype(str)):  # the reader took the strata for the only prose
        raise InputError("This sample has no documents. Copy the column of text back into it.")
    last, others = values.iloc[-1], values.iloc[:-1]
    if last > others.max() > 0 and np.isclose(last, others.sum()):
        raise InputError(
            f"The last row's code, {cells.iloc[-1]}, is the sum of all the others. If the row is a "
            "total, delete it."
        )
    answered, used = values.notna() | ~cells.isin(BLANKS), values.notna()
    left_out = cells[~used].replace("", "blank").value_counts()
    if len(left_out):
        counts = listed((f"{code} ({count:,})" for code, count in left_out.items()), 8)
        note(f"Documents left out for their code: {counts}.")
    distinct = values.value_counts()
    if used.sum() < FEWEST or len(distinct) < 2 or (len(distinct) == 2 and distinct.min() < 2):
        found = listed((f"{c} ({n:,})" for c, n in cells[used].value_counts().items()), 8)
        raise InputError(
            f"Validation needs at least {FEWEST} coded documents, and two or more of each of two "
            f"codes. Found: {found or 'no code'}."
        )
    weights, strata, clusters, design = _design(columns[answered], coding)
    if strata is None:  # DeLong's errors take the number of documents with each code as given
        by_code = len(distinct) == 2 and not any(design.values())
        strata = values[answered].fillna(np.inf).to_numpy() if by_code else np.zeros(len(weights))
    if design["stratified"]:  # the apostrophes that kept a spreadsheet from running the text
        texts = texts.map(lambda text: from_cell(text) if isinstance(text, str) else text)
    kept = used[answered].to_numpy()
    table = pd.DataFrame({"code": cells, "value": values, "text": texts})[used]
    table.insert(2, "weight", weights[kept])
    against = coding.against if isinstance(coding.against, str) else None
    about = {"against": against, "left_out": int(left_out.sum()), **design, **reader.report()}
    return Coded(table.rename_axis("document"), Sampling(strata, clusters, kept), about)


def _codes(source: Source, columns: pd.DataFrame, coding: Coding) -> tuple[pd.Series, Any]:
    """The codes as given, and their order if the user or an ordered Categorical has one."""
    given = coding.against
    if isinstance(given, str):
        name = require_column(columns, given, "The input")
        is_own = isinstance(source, pd.DataFrame) and name in source
        given = source[name] if isinstance(source, pd.DataFrame) and is_own else columns[name]
    elif not pd.api.types.is_list_like(given):
        raise InputError("Give against= the name of a column, or a code for each document.")
    given = given if isinstance(given, pd.Series) else pd.Series(list(given))
    if len(given) != len(columns):
        raise InputError(f"against= has {len(given):,} codes for {len(columns):,} documents.")
    if isinstance(source, pd.DataFrame | pd.Series) and given is coding.against:
        is_shuffled = source.index.is_unique and source.index.isin(given.index).all()
        given = given.reindex(source.index) if is_shuffled else given  # as pandas would pair them
    is_ordered = coding.order is None and getattr(given.dtype, "ordered", False)
    order = list(given.cat.categories) if is_ordered else coding.order
    return given.astype(object).reset_index(drop=True), order


def _design(
    columns: pd.DataFrame, coding: Coding
) -> tuple[np.ndarray, np.ndarray | None, np.ndarray, dict[str, Any]]:
    """For the rows that were coded: weights, strata if any, clusters, and a record of them."""
    stratum, weight, document = (find_column(columns, name) for name in SAMPLE_COLUMNS)
    stratum = stratum if stratum and not coding.weight and is_sample(columns[stratum]) else None
    weight, cluster = None if stratum else coding.weight or weight, coding.cluster
    if not cluster and stratum and document and columns[document].dropna().duplicated().any():
        cluster = document  # several coders' rows, one under another
    weights, strata, clusters = np.ones(len(columns)), None, np.arange(len(columns))
    if stratum:
        weights, strata = stratum_weights(columns[stratum]), columns[stratum].to_numpy(str)
    elif weight:
        weights = _weights(columns[require_column(columns, weight, "The input")], weight)
    if cluster:
        found = pd.factorize(columns[require_column(columns, cluster, "The input")])[0]
        clusters = np.where(found < 0, -1 - clusters, found)  # an unlabelled row stands alone
        strata = strata if cluster == document else None  # other clusters cross the strata
        if len(np.unique(clusters)) < FEWEST:
            raise InputError(f"The column {cluster!r} has too few clusters for an interval.")
    record = {"stratified": bool(stratum), "weight": weight, "cluster": cluster}
    return weights, strata, clusters, record


def _weights(cells: pd.Series, name: str) -> np.ndarray:
    def weight(cell: str) -> float:
        with suppress(ValueError):
            if 0 < (number := parse_number(cell)) < np.inf:
                return number
        raise InputError(
            f"Every coded document needs a weight above zero, but the column {name!r} holds "
            f"{cell!r}. Write weights as plain numbers, such as 1234.5."
        )

    return np.array([weight(cell) for cell in cells.fillna("")])
