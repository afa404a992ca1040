"""The tone of the company of every token. docs/methods.md gives the equations."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from socialsent_lib.corpus.grammar import GRAMMAR, negated, word_roles
from socialsent_lib.corpus.model import on_disk, release
from socialsent_lib.corpus.tokens import GAP, MARK_TEXT
from socialsent_lib.executors import current_executor
from socialsent_lib.groups.design import Design
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.machine import bands, kernel
from socialsent_lib.messages import InputError, require_range
from socialsent_lib.space.model import Space

SILENT_NEIGHBOURS = 3  # of score zero, added to each window so that a near-empty one counts less
LEAST_VARIANCE = 0.25  # of a cell's tones, as a share of the variance of all tones
BLOCK_TOKENS = 2**20
_MARKS = len(MARK_TEXT)


@dataclass(frozen=True)
class Estimator:
    """The steps of `compare`. Each can be turned off, to see what it does for a result.

    Parameters
    ----------
    near, wide : int, default 5 and 150
        The tokens on each side of a mention in its two windows. Zero drops a window.
    stop_words : bool, default True
        Count the scores of words such as "but" and "too".
    negation : bool, default True
        Flip the score of a negated word in a window.
    centre : bool, default True
        Remove the tone that all of a group's text shares.
    squash : bool, default True
        Bound each tone, so that a few extreme passages cannot make a difference.
    rescale : bool, default True
        Give the tones of each group the same spread.
    repeats : bool, default True
        Let the copies of a passage share the weight of one.
    within_cluster : float, default 0.5
        The correlation assumed between mentions in one cluster. It sets only their weights.
    floor : bool, default True
        Never let an error fall below that of independent mentions and of the group's usual tone.
    few_clusters : bool, default True
        Take the degrees of freedom from the clusters that an estimate really rests on.

    Examples
    --------
    >>> nearby = ss.compare("reviews.csv", by="shop", estimator=ss.Estimator(wide=0))
    """

    near: int = 5
    wide: int = 150
    stop_words: bool = True
    negation: bool = True
    centre: bool = True
    squash: bool = True
    rescale: bool = True
    repeats: bool = True
    within_cluster: float = 0.5
    floor: bool = True
    few_clusters: bool = True

    def __post_init__(self) -> None:
        require_range("near=", self.near, 0, 10**4)
        require_range("wide=", self.wide, int(not self.near), 10**4)
        require_range("within_cluster=", self.within_cluster, 0, 1)


@kernel
def add_window(
    labels: np.ndarray, values: np.ndarray, edges: np.ndarray, reach: int, tones: np.ndarray
) -> None:
    """Add the sum of the values within reach, over the root of their number.

    Tokens with the same label as the middle one are left out, and no window crosses an edge.
    """
    own = np.zeros((max(labels.max(), 0) + 1 + _MARKS, 2))  # marks index it from the end
    for passage in range(len(edges) - 1):
        first = last = edges[passage]
        end, total, count = edges[passage + 1], 0.0, 0.0
        for at in range(first, end + 1):
            while last < min(end, at + reach + 1):
                if not np.isnan(values[last]):
                    total, count = total + values[last], count + 1
                    own[labels[last], 0] += values[last]
                    own[labels[last], 1] += 1
                last += 1
            while first < (at - reach if at < end else end):
                if not np.isnan(values[first]):
                    total, count = total - values[first], count - 1
                    own[labels[first], 0] -= values[first]
                    own[labels[first], 1] -= 1
                first += 1
            if at < end:
                others = count - own[labels[at], 1] + SILENT_NEIGHBOURS
                tones[at] += (total - own[labels[at], 0]) / np.sqrt(others)


@kernel
def _moments(values: np.ndarray, copies: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """For each document: the number of its values, their sum, and the sum of their squares."""
    sums = np.zeros((len(offsets) - 1, 3))
    for document in range(len(sums)):
        for at in range(offsets[document], offsets[document + 1]):
            if not np.isnan(values[at]):
                share = 1 / copies[at]
                sums[document, 0] += share
                sums[document, 1] += share * values[at]
                sums[document, 2] += share * values[at] ** 2
    return sums


@dataclass(frozen=True)
class Tones:
    """The text of a study, in the order of its design, with a tone for each token."""

    words: list[str]
    estimator: Estimator
    flip: float  # what negation multiplies a score by
    scale: float  # the standard deviation of the tokens' scores
    # By word, and then by mark:
    scores: np.ndarray  # NaN where there is none
    content: np.ndarray  # not a stop word
    # By token:
    ids: np.ndarray
    copies: np.ndarray
    negated: np.ndarray
    raw: np.ndarray  # the tone before it is standardised
    # By document:
    offsets: np.ndarray
    cells: np.ndarray
    clusters: np.ndarray
    centre: np.ndarray  # of the scores, in documents of its cell and covariates
    mean: np.ndarray  # of the raw tones, likewise
    spread: np.ndarray
    sizes: np.ndarray  # its mentions of content words
    levels: np.ndarray  # their mean standardised tone

    def values(self, places: Any) -> np.ndarray:
        """The scores of these tokens, flipped under negation."""
        values = self.scores.take(self.ids[places])
        values[self.negated[places]] *= self.flip
        return values

    def around(
        self, places: Any, labels: np.ndarray, edges: np.ndarray, documents: Any
    ) -> np.ndarray:
        """The raw tones in stretches of text, which lie between `edges` and in these documents."""
        values = self.values(places) - self.centre[documents].repeat(np.diff(edges))
        edges = np.sort(np.append(edges, np.flatnonzero(self.ids[places] == GAP)))
        tones = np.zeros(len(values), np.float32)
        reaches = [reach for reach in (self.estimator.near, self.estimator.wide) if reach]
        for reach in reaches:
            add_window(labels, values, edges, reach, tones)
        tones /= len(reaches) * self.scale
        return np.tanh(tones) if self.estimator.squash else tones

    def by_block(self, task: Callable[[slice, np.ndarray, slice], Any]) -> Iterator[Any]:
        """A task's result for each run of documents, given their tokens, offsets and places."""

        def run(documents: tuple[int, int]) -> Any:
            offsets = self.offsets[documents[0] : documents[1] + 1]
            found = task(slice(offsets[0], offsets[-1]), offsets - offsets[0], slice(*documents))
            self.release()
            return found

        blocks = bands(self.offsets, len(self.ids) // BLOCK_TOKENS + 1)
        return current_executor().map(run, blocks, serial=True)

    def moments(self, values: Callable[[slice], np.ndarray]) -> np.ndarray:
        parts = self.by_block(lambda at, edges, _: _moments(values(at), self.copies[at], edges))
        return np.concatenate(list(parts)).T

    def release(self) -> None:
        if len(self.ids) > 32 * BLOCK_TOKENS:  # smaller texts are not worth reading again
            for array in (self.ids, self.copies, self.negated, self.raw):
                release(array)


@dataclass(frozen=True)
class Study:
    """What a contrast, a trend and a table of mentions are all made from."""

    space: Space
    design: Design
    tones: Tones
    concepts: dict[str, list[str]] | None  # named in advance; None for the whole vocabulary
    about: dict[str, Any]  # for the result's `attrs`


def tones_of(space: Space, lexicon: Lexicon, design: Design, estimator: Estimator) -> Tones:
    corpus, order = space.require_corpus("Comparing groups"), design.documents
    roles = word_roles(corpus.words, corpus.language)
    scores = lexicon.word_scores(corpus.words, stop_words=estimator.stop_words)
    copies = space.copies if estimator.repeats else np.ones(len(corpus.ids), np.uint16)
    ids, copies = (
        on_disk((part for _, part, _ in replace(corpus, ids=own).blocks(order)), own.dtype.type)
        for own in (corpus.ids, copies)
    )
    zeros = np.zeros(len(order), np.float32)
    tones = Tones(
        words=corpus.words,
        estimator=estimator,
        flip=corpus.language.negation if estimator.negation and lexicon.traits.opposites else 1,
        scale=1,
        scores=np.append(scores, [np.nan] * _MARKS).astype(np.float32),
        content=np.append(roles & GRAMMAR == 0, [False] * _MARKS),
        ids=ids,
        copies=copies,
        negated=np.empty(0, bool),
        raw=np.empty(0, np.float32),
        offsets=np.append(0, np.diff(corpus.offsets)[order].cumsum()),
        cells=design.cells,
        clusters=design.clusters,
        centre=zeros,
        mean=zeros,
        spread=zeros + 1,
        sizes=zeros,
        levels=zeros,
    )
    flags = tones.by_block(lambda at, edges, _: negated(ids[at], edges, roles))
    return _standardised(_centred(replace(tones, negated=on_disk(flags, np.bool_)), design), design)


def _usual(moments: np.ndarray, design: Design, by_cell: bool) -> tuple[np.ndarray, np.ndarray]:
    """The mean to expect in each document, and the sum of its squared distances from that."""
    count, total, squares = moments
    overall = np.full(len(count), total.sum() / max(count.sum(), 1e-9))
    mean = overall + design.baseline.fitted(total - overall * count, count) if by_cell else overall
    return mean, np.maximum(squares - 2 * mean * total + count * mean**2, 0)


def _centred(tones: Tones, design: Design) -> Tones:
    """Without this, a long document of a gloomy group would be gloomier than a short one."""
    moments = tones.moments(tones.values)
    if not moments[0].any():
        raise InputError("No word of the lexicon occurs in these documents. Check its language.")
    centre, squares = _usual(moments, design, tones.estimator.centre)
    scale = float(np.sqrt(squares.sum() / moments[0].sum())) or 1
    ready = replace(tones, centre=centre.astype(np.float32), scale=scale)
    raw = ready.by_block(lambda at, edges, own: ready.around(at, ready.ids[at], edges, own))
    return replace(ready, raw=on_disk(raw, np.float32))


def _standardised(tones: Tones, design: Design) -> Tones:
    """In each cell, the mentions of content words get mean zero and standard deviation one."""
    counted = np.where(tones.content, 0, np.nan).astype(np.float32)
    moments = tones.moments(lambda at: tones.raw[at] + counted.take(tones.ids[at]))
    mean, squares = _usual(moments, design, tones.estimator.centre)
    overall = max(squares.sum() / max(moments[0].sum(), 1e-9), 1e-6)
    excess = design.baseline.fitted(squares - overall * moments[0], moments[0])
    variance = np.maximum(overall + tones.estimator.rescale * excess, LEAST_VARIANCE * overall)
    sizes, spread = moments[0], np.sqrt(variance)
    levels = (moments[1] / np.maximum(sizes, 1e-9) - mean) / spread
    return replace(tones, mean=mean, spread=spread, sizes=sizes, levels=levels)
