"""The table of mentions, and the passages in which they stand, exactly as those were written."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from socialsent_lib.corpus.spans import token_spans
from socialsent_lib.corpus.tokens import STOP
from socialsent_lib.groups.concepts import concept_mentions, forms_of
from socialsent_lib.groups.mentions import Mentions, over_vocabulary
from socialsent_lib.groups.tones import Study
from socialsent_lib.messages import InputError
from socialsent_lib.reading.columns import require_column
from socialsent_lib.reading.sources import Document
from socialsent_lib.space.model import Space

# Tokens on each side. Between the two, a passage ends with a sentence.
LEAST_QUOTED, MOST_QUOTED = 8, 40


def sampled(mentions: Mentions, most: int, cells: int, random_seed: int) -> Mentions:
    """At most this many mentions of each target in each cell, drawn at random."""
    target = mentions.target
    keys = target * cells + mentions.cell
    order = np.lexsort((np.random.default_rng(random_seed).random(len(keys)), keys))
    rank = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    rows = np.sort(order[rank < most])
    return mentions.take(rows, np.searchsorted(target[rows], np.arange(len(mentions.starts))))


def mention_table(
    study: Study, keep: Sequence[str], sample: int | None, random_seed: int
) -> pd.DataFrame:
    """Word by word, in the order of the text. `_token` and `_length` are for `passages`."""
    tones, design, space = study.tones, study.design, study.space
    metadata, periods = space.require_corpus("Mentions").metadata, len(design.names)
    copied = [require_column(metadata, name, "The corpus") for name in keep if name != "document"]

    def rows(found: Mentions) -> pd.DataFrame:
        if sample:
            found = sampled(found, sample, periods * len(design.within), random_seed)
        target, document = found.target, design.documents[found.document]
        columns = {
            "word": np.array(found.names, object)[target],
            "form": forms_of(tones, found),
            "document": document,
            "tone": found.tone,
            "weight": found.weight,
            "cluster": found.cluster,
            "group": np.array(design.names, object)[found.cell % periods],
            "time": np.array(list(design.groups.times.values()))[found.cell % periods],
            "_token": found.place - tones.offsets[found.document],
            "_length": found.length,
        }
        return pd.DataFrame(columns).iloc[np.lexsort((found.place, document, target))]

    if study.concepts is None:
        table = pd.concat(over_vocabulary(rows, tones, len(space)), ignore_index=True)
    else:
        table = rows(concept_mentions(tones, study.concepts, space.tokeniser))
    by = study.about["by"]
    if by and study.about["bins"] is None:  # the column holds the groups as they stand
        copied.insert(0, require_column(metadata, by, "The corpus"))
    unused = ["group"] * (periods == 1) + ["time"] * bool(
        np.isnan(list(design.groups.times.values())).any()
    )
    table = table.drop(columns=unused).reset_index(drop=True)
    for name in dict.fromkeys(copied):
        own = f"input_{name}" if name in table or name == "passage" else name
        table[own] = metadata[name].take(table["document"]).array
    table.attrs = study.about
    return table


def passages(
    table: pd.DataFrame, space: Space, batches: Iterable[Sequence[Document]]
) -> np.ndarray:
    """The passage around each mention, cut from a second reading of the documents."""
    corpus, found = space.require_corpus("Quoting"), np.empty(len(table), object)
    rows_of, number = table.groupby("document").indices, -1
    token, length = table["_token"].tolist(), table["_length"].tolist()
    changed = InputError(
        "The text to quote from is not the text that was read. Give the same source."
    )
    for number, document in enumerate(document for batch in batches for document in batch):
        if number not in rows_of:
            continue
        ids = corpus.ids[corpus.offsets[number] : corpus.offsets[number + 1]]
        text, spans = _written(document, space)
        if len(spans) != len(ids):
            raise changed
        ends = np.concatenate([[0], np.flatnonzero(ids == STOP) + 1, [len(ids)]])
        for row in rows_of[number].tolist():
            start, end = token[row], token[row] + length[row]
            first = ends[np.searchsorted(ends, max(start - LEAST_QUOTED, 0), "right") - 1]
            last = ends[np.searchsorted(ends, min(end + LEAST_QUOTED, len(ids)))]
            first, last = max(first, start - MOST_QUOTED), min(last, end + MOST_QUOTED)
            found[row] = text[spans[first, 0] : spans[last - 1, 1]]
    if number + 1 != len(corpus):
        raise changed
    return found


def _written(document: Document, space: Space) -> tuple[str, np.ndarray]:
    """A document's text and each token's span. A user's own tokens are joined by spaces."""
    if isinstance(document, str):
        return document, token_spans(document, space.tokeniser)
    ends = np.cumsum([len(token) + 1 for token in document]) - 1
    return " ".join(document), np.column_stack([ends - [len(token) for token in document], ends])
