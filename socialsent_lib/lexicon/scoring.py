"""Scoring documents: the mean of their words' centred scores, with negation."""

import re
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np
import pandas as pd

from socialsent_lib.corpus.grammar import NEGATOR, NEGATOR_AFTER, negated, word_roles
from socialsent_lib.corpus.model import count_words
from socialsent_lib.corpus.scanner import Scanner
from socialsent_lib.corpus.tokens import MARK_TEXT, Tokeniser, fold
from socialsent_lib.languages.detection import check_language
from socialsent_lib.lexicon.weights import PAIRED_WORDS, Weights, pair_cells
from socialsent_lib.machine import kernel
from socialsent_lib.messages import progress
from socialsent_lib.reading.sources import Document, Reader, Source, metadata_frame
from socialsent_lib.reading.word_lists import Words, word_list

_LETTERS = re.compile(r"[^\W\d_]+([-_ ][^\W\d_]+)*")
COLUMNS = ["score", "se", "matched", "tokens", "coverage"]


@dataclass
class Scoring:
    """Which words count towards a document's score, and how."""

    names: bool = False  # count names
    groups: bool = False  # count words that only name a group of people
    exclude: Words | None = None
    negation: bool | None = None  # by default, only between opposites
    centre: bool = True  # on the corpus's mean, where the lexicon has counts
    guess: bool = True  # at a word that blend never saw, where the language's spelling allows
    learned: bool = True  # add the weights of self-training, where the lexicon has them
    stop_words: bool = False  # count grammar words; they never move the centre

    def __post_init__(self) -> None:
        self.exclude = word_list(self.exclude)

    def silent(self, tokeniser: Tokeniser) -> frozenset[str]:
        language = tokeniser.language
        grammar = frozenset[str]() if self.stop_words else language.grammar_words
        return grammar if self.groups else grammar | language.group_words

    def excluded(self, tokeniser: Tokeniser) -> set[str]:
        """Each as we would spell it, and as a lexicon from elsewhere might: "well-made"."""
        words = word_list(self.exclude)
        return {entry for word in words for entry in (tokeniser.entry(word), fold(word))}


def aliases(words: list[str], tokeniser: Tokeniser) -> dict[str, str]:
    """For words that the tokeniser would part or stem, what it makes of them."""
    language = tokeniser.language
    changing = (
        words if language.analyse or language.unspaced else (w for w in words if not w.isalpha())
    )
    entries = {tokeniser.entry(word): word for word in changing if _LETTERS.fullmatch(word)}
    return {entry: entries[entry] for entry in sorted(entries.keys() - set(words))}


def word_values(
    table: pd.DataFrame, tokeniser: Tokeniser, scoring: Scoring, whole: bool
) -> pd.Series:
    """What each word that counts adds to a document. `whole` means that no row was cut."""
    words, scores = table.index.tolist(), table["score"].to_numpy(float)
    names, seeds = table["name"].to_numpy() & (not scoring.names), table["seed"].to_numpy()
    left_out = _among(words, scoring.silent(tokeniser)) | names
    counts = (~left_out | seeds) & ~_among(words, scoring.excluded(tokeniser))
    content = counts & (~_among(words, tokeniser.language.grammar_words) | seeds)
    own, weights = scores[content], table["count"].to_numpy(float, na_value=0)[content]
    centre = own @ weights / max(weights.sum(), 1)
    if not whole:  # the mean of a selection, such as the negative rows, is not the corpus's mean
        one_sided = min((own > 0).sum(), (own < 0).sum()) < 0.1 * len(own)
        turned = ((own - centre) * own <= 0) & (table["label"][content] != "neutral")
        centre = 0 if one_sided or turned.any() else centre
    return table["score"][counts] - centre * scoring.centre


def _among(words: list[str], some: Container[str]) -> np.ndarray:
    return np.fromiter(map(some.__contains__, words), bool, len(words))


class _Batch(NamedTuple):
    ids: np.ndarray
    offsets: np.ndarray
    flipped: np.ndarray  # this and the rest are by token
    bonuses: np.ndarray
    pairs: np.ndarray


@kernel
def _sums(
    ids: np.ndarray, offsets: np.ndarray, values: np.ndarray, signs: np.ndarray, extras: np.ndarray
) -> np.ndarray:
    """For each document: tokens, matches, and the sum of their values and of their squares.

    A token's extra goes to the next word that counts, or to the last one.
    """
    sums = np.zeros((4, len(offsets) - 1))
    for document in range(len(offsets) - 1):
        tokens, matched, total, squares, latest, waiting = 0, 0, 0.0, 0.0, 0.0, 0.0
        for at in range(offsets[document], offsets[document + 1]):
            tokens, waiting = tokens + (ids[at] >= 0), waiting + extras[at]
            if ids[at] >= 0 and not np.isnan(values[ids[at]]):
                matched, total, squares = matched + 1, total + latest, squares + latest**2
                latest, waiting = values[ids[at]] * signs[at] + waiting, 0.0
        latest += waiting if matched else 0.0
        sums[0, document], sums[1, document] = tokens, matched
        sums[2, document], sums[3, document] = total + latest, squares + latest**2
    return sums


class Scorer:
    """Applies one lexicon to batch after batch. The `fallbacks` value words that it lacks."""

    def __init__(
        self,
        values: pd.Series,
        tokeniser: Tokeniser,
        negation: bool,
        fallbacks: Sequence[Callable[[list[str]], np.ndarray]],
        weights: Weights | None = None,
        excluded: Container[str] = (),
    ) -> None:
        self._lexicon = dict(zip(values.index.tolist(), values.tolist(), strict=True))
        self._fallbacks = fallbacks
        self._negation, self._weights, self._excluded = negation, weights, excluded
        self._variance = float((values**2).mean()) if len(values) else 0.0
        self.tokeniser, self._scanner = tokeniser, Scanner(tokeniser)
        # By id. A bonus is the weight of a word that is not itself counted: that of a negator.
        self._values, self._bonuses = np.empty(0), np.empty(0)
        self._roles, self._places = np.empty(0, np.uint8), np.empty(0, int)

    def values(self, words: list[str]) -> np.ndarray:
        """Each word's value by the lexicon alone; NaN if it does not count."""
        values = np.fromiter(map(self._lexicon.get, words, repeat(np.nan)), float, len(words))
        for fallback in self._fallbacks:
            values = np.where(np.isnan(values), fallback(words), values)
        return values

    def _meet(self, words: list[str]) -> None:
        values, roles = self.values(words), word_roles(words, self.tokeniser.language)
        if weights := self._weights:
            rows, negators = weights.rows_of(words), roles & (NEGATOR | NEGATOR_AFTER) > 0
            rows[_among(words, self._excluded) | (negators & (not self._negation))] = -1
            own = np.append(weights.of_words, 0)[rows]
            self._bonuses = np.append(self._bonuses, own * (negators & np.isnan(values)))
            self._places = np.append(self._places, (rows + 1) * (rows < PAIRED_WORDS))
            values = (1 - weights.share) * values + own
        self._values = np.append(self._values, values)
        self._roles = np.append(self._roles, roles * self._negation)

    def _read(self, ids: np.ndarray, offsets: np.ndarray) -> _Batch:
        if not len(self._values):  # the first batch that holds any word
            words = list(self._scanner.index)
            check_language(words, count_words(ids, len(words)), self.tokeniser.language)
        self._meet(list(islice(self._scanner.index, len(self._values), None)))
        bonuses = pairs = np.zeros(len(ids))
        if self._weights:
            bonuses = np.append(self._bonuses, [0] * len(MARK_TEXT)).take(ids)
            pairs = self._weights.by_cell.take(pair_cells(ids, offsets, self._places))
        return _Batch(ids, offsets, negated(ids, offsets, self._roles), bonuses, pairs)

    def _signs(self, flipped: np.ndarray) -> np.ndarray:
        return np.where(flipped, self.tokeniser.language.negation, 1.0)

    def scores(self, documents: Sequence[Document]) -> pd.DataFrame:
        return next(self.scores_of([documents]))

    def scores_of(self, batches: Iterable[Sequence[Document]]) -> Iterator[pd.DataFrame]:
        """It takes one batch ahead, so that a second thread can start on that."""
        return (self._scores(self._read(*scanned)) for scanned in self._scanner.scan_all(batches))

    def _scores(self, batch: _Batch) -> pd.DataFrame:
        ids, offsets, flipped, bonuses, pairs = batch
        sums = _sums(ids, offsets, self._values, self._signs(flipped), bonuses + pairs)
        tokens, matched, total, squares = sums
        with np.errstate(invalid="ignore", divide="ignore"):
            score = total / matched
            # One word of the lexicon's typical spread is added, or a single match would look exact.
            se = np.sqrt(np.maximum(squares - total * score, 0) + self._variance) / matched
            columns = score, se, matched.astype(int), tokens.astype(int), matched / tokens
        return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))

    def tokens(self, documents: Sequence[Document]) -> pd.DataFrame:
        """A row a token. `value` is its own and `pair` that of the pair it ends, or else NaN.

        A document's score is the sum of both over the number of its tokens that are `matched`.
        """
        ids, offsets, flipped, bonuses, pairs = self._read(*self._scanner.scan(documents))
        marks = [MARK_TEXT[mark] for mark in sorted(MARK_TEXT)]
        values = np.append(self._values, [np.nan] * len(marks))[ids] * self._signs(flipped)
        document = np.repeat(np.arange(len(documents)), np.diff(offsets))
        matched = ~np.isnan(values)
        scored = np.isin(document, document[matched])
        return pd.DataFrame(
            {
                "document": document,
                "word": np.array([*self._scanner.index, *marks], object)[ids],
                "negated": flipped,
                "matched": matched,
                "value": np.where(scored & (bonuses != 0), bonuses, values),
                "pair": np.where(scored & (pairs != 0), pairs, np.nan),
            }
        )


def score_batches(scorer: Scorer, source: Source, reader: Reader) -> Iterator[pd.DataFrame]:
    """A row a document, in order: the scores, then the metadata that the reader keeps."""
    metadata: deque[pd.DataFrame] = deque()

    def documents() -> Iterator[list[Document]]:
        for batch in reader.batches(source):
            metadata.append(metadata_frame(batch))
            yield batch.documents

    with progress("Scoring", unit=" documents") as bar:
        for scores in scorer.scores_of(documents()):
            table = with_metadata(scores, metadata.popleft())
            table.attrs["read_as"] = sorted(reader.choices)
            yield table
            bar.update(len(table))
    reader.report()


def with_metadata(scores: pd.DataFrame, metadata: pd.DataFrame) -> pd.DataFrame:
    """An input column that has one of our names, such as Reddit's score, becomes input_score."""
    renamed = metadata.rename(columns={name: f"input_{name}" for name in COLUMNS})
    return pd.concat([scores.set_axis(metadata.index), renamed], axis=1)


def contributions(scorer: Scorer, source: Source, reader: Reader) -> pd.DataFrame:
    """Each word's and pair's part of the mean score; a negated use is an entry of its own."""
    totals, scored = pd.DataFrame(), 0
    for batch in reader.batches(source):
        tokens = scorer.tokens(batch.documents)
        tokens["matched"] = tokens.groupby("document")["matched"].transform("sum")
        pairs = tokens.assign(before=tokens["word"].shift()).dropna(subset="pair")
        if len(pairs):
            pairs = pairs.assign(word=pairs["before"] + " " + pairs["word"], value=pairs["pair"])
            tokens = pd.concat([tokens, pairs.assign(negated=False)])
        tokens = tokens.dropna(subset="value")
        tokens = tokens.assign(count=1, contribution=tokens["value"] / tokens["matched"])
        sums = tokens.groupby(["word", "negated"])[["count", "value", "contribution"]].sum()
        totals = pd.concat([totals, sums]).groupby(level=[0, 1]).sum() if scored else sums
        scored += tokens["document"].nunique()
    if not scored:
        types = {"word": str, "negated": bool, "count": int, "value": float, "contribution": float}
        return pd.DataFrame(columns=list(types)).astype(types).set_index(["word", "negated"])
    totals = totals.assign(value=totals["value"] / totals["count"])
    return totals.assign(contribution=totals["contribution"] / scored)
