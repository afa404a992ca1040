"""Every word's neighbours at once, kept as evidence so that they outlive the vectors."""

from dataclasses import replace

import numpy as np
import pandas as pd

from socialsent_lib.lexicon.evidence import Evidence
from socialsent_lib.machine import in_threads, serial_blas

NEIGHBOURS = 5
_BLOCK = 256


def with_neighbours(
    evidence: Evidence, table: pd.DataFrame, vectors: np.ndarray, among: int
) -> Evidence:
    """Add each word's nearest words `among` the most frequent, unless the method gave its own.

    `vectors` has a row for each word of the evidence. The time grows with `among`.
    """
    frequent = table["count"][~table["name"]].nlargest(among).index
    candidates = pd.Index(evidence.words).get_indexer(frequent)
    candidates = candidates[candidates >= 0]
    if "neighbours" in evidence.evidence_words or len(candidates) <= NEIGHBOURS:
        return evidence
    nearest, targets = np.empty((len(vectors), NEIGHBOURS), int), vectors[candidates].T

    def fill(start: int) -> None:
        cosines = vectors[start : start + _BLOCK] @ targets
        rows = np.arange(len(cosines))
        own = np.flatnonzero((candidates >= start) & (candidates < start + _BLOCK))
        cosines[candidates[own] - start, own] = -np.inf
        for rank in range(NEIGHBOURS):  # for so few, quicker than a partial sort
            best = cosines.argmax(axis=1)
            nearest[start + rows, rank], cosines[rows, best] = candidates[best], -np.inf

    with serial_blas():
        in_threads(fill, range(0, len(vectors), _BLOCK))
    return replace(evidence, evidence_words={"neighbours": nearest} | evidence.evidence_words)
