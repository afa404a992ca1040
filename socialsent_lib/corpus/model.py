"""The `Corpus`: token ids, the words that they stand for, and each document's metadata."""

import hashlib
import io
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from socialsent_lib.corpus.selection import chosen_positions
from socialsent_lib.corpus.tokens import MARK_TEXT, Tokeniser
from socialsent_lib.executors import current_executor
from socialsent_lib.languages import Language, get_language
from socialsent_lib.machine import bands, kernel, release
from socialsent_lib.messages import InputError
from socialsent_lib.storage import PathLike, load_arrays, save_arrays

FEW_TOKENS = 100_000
BLOCK_TOKENS = 2**24
Blocks = Iterator[tuple[int, np.ndarray, np.ndarray]]
Result = TypeVar("Result")


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Tokenised documents with their metadata, as `read_corpus` and `load_corpus` give them.

    Attributes
    ----------
    words : list of str
        From the most frequent down, so that a vocabulary is all the ids below some size.
    counts : ndarray
        How often each word occurs.
    metadata : DataFrame
        A row for each document, empty ones included. Its values are text.
    provenance : dict
        What was read, and what was left out.

    Examples
    --------
    >>> from socialsent_lib import read_corpus
    >>> read_corpus(["A good day.", "A bad day."])
    <Corpus: 2 documents, 6 tokens, 4 distinct words, English>
    """

    ids: np.ndarray  # mapped from disk; negative for punctuation
    offsets: np.ndarray  # where each document starts, and where the last one ends
    words: list[str]
    counts: np.ndarray
    capitalised: np.ndarray  # the share of a word's mid-sentence uses that have a capital
    metadata: pd.DataFrame  # a row a document, empty ones included
    tokeniser: Tokeniser
    provenance: dict[str, Any] = field(default_factory=dict)
    forms: dict[str, list[str]] = field(default_factory=dict)  # how stems were written

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __repr__(self) -> str:
        return (
            f"<Corpus: {self.documents:,} documents, {self.tokens:,} tokens, "
            f"{len(self.words):,} distinct words, {self.language.name}>"
        )

    @property
    def language(self) -> Language:
        """The rules by which the text was read."""
        return self.tokeniser.language

    @property
    def tokens(self) -> int:
        """How many words the documents hold, punctuation apart."""
        return int(self.counts.sum())

    @property
    def documents(self) -> int:
        """How many documents are not empty."""
        return int(np.count_nonzero(np.diff(self.offsets)))

    @cached_property
    def digest(self) -> str:
        """SHA-256 of the tokenised text: the same for the same documents in any file format."""
        digest = hashlib.sha256("\n".join(self.words).encode("utf-8", "replace"))
        digest.update(self.offsets[np.diff(self.offsets, prepend=-1) > 0].data)
        for _, ids, _ in self.blocks():
            digest.update(ids.data)
        return digest.hexdigest()

    def blocks(self, documents: np.ndarray | None = None, size: int | None = None) -> Blocks:
        """Pass over the token ids in runs of whole documents, so that memory stays bounded.

        Parameters
        ----------
        documents : ndarray of int, optional
            The positions of the documents to pass over. By default, all of them.
        size : int, optional
            About how many tokens a run holds.

        Yields
        ------
        first : int
            The place of the run's first document among those passed over.
        ids : ndarray
            Its tokens, as positions in `words`. Punctuation is negative.
        offsets : ndarray
            Where each document starts in `ids`, and where the last one ends.

        Examples
        --------
        >>> from socialsent_lib import read_corpus
        >>> [ids.tolist() for _, ids, _ in read_corpus(["good day", "good"]).blocks()]
        [[0, 1, 0]]
        """
        return _blocks(self.ids, self.offsets, documents, size or BLOCK_TOKENS)

    def count(self, documents: np.ndarray) -> np.ndarray:
        """How often each word occurs in some of the documents.

        Parameters
        ----------
        documents : ndarray of int
            The documents' positions.

        Returns
        -------
        ndarray
            A count for each of `words`.

        Examples
        --------
        >>> from socialsent_lib import read_corpus
        >>> read_corpus(["good day", "good"]).count(np.array([1])).tolist()
        [1, 0]
        """
        parts = (count_words(ids, len(self.words)) for _, ids, _ in self.blocks(documents))
        return sum(parts, np.zeros_like(self.counts))

    def select(self, documents: ArrayLike) -> "Corpus":
        """Some of the documents, with their words counted afresh.

        Parameters
        ----------
        documents : array-like
            A mask with a value for each document, in order: True and False, or 1 and 0. A
            document whose value is missing is left out. Or the documents' positions, from 0.

        Returns
        -------
        Corpus

        Examples
        --------
        >>> from socialsent_lib import read_corpus
        >>> corpus = read_corpus(pd.DataFrame({"text": ["good", "bad"], "shop": ["toys", "food"]}))
        >>> corpus.select(corpus.metadata["shop"] == "toys").words
        ['good']
        """
        chosen = chosen_positions(documents, len(self))
        counts = self.count(chosen)
        order, renumber = by_frequency(self.words, counts)
        return replace(
            self,
            ids=on_disk(renumber[ids] for _, ids, _ in self.blocks(chosen)),
            offsets=np.append(0, np.diff(self.offsets)[chosen].cumsum()),
            words=[self.words[word] for word in order],
            counts=counts[order],
            capitalised=self.capitalised[order],
            metadata=self.metadata.iloc[chosen].reset_index(drop=True),
        )

    def lines(self, word: str, most: int = 5, width: int = 9) -> list[str]:
        """A word in context, as tokens, from places spread over the corpus.

        Parameters
        ----------
        word : str
            The word, as it is spelt in `words`.
        most : int, default 5
            The most lines to give.
        width : int, default 9
            How many tokens to show on each side.

        Returns
        -------
        list of str
            Empty if the word does not occur.

        Examples
        --------
        >>> from socialsent_lib import read_corpus
        >>> read_corpus(["The bear is very soft, and warm."]).lines("soft", width=2)
        ['is very soft, and']
        """
        if word not in self.words:
            return []
        target = self.words.index(word)
        found = [self.offsets[at] + np.flatnonzero(ids == target) for at, ids, _ in self.blocks()]
        places = np.concatenate(found)
        lines = []
        for place in places[np.linspace(0, len(places) - 1, min(most, len(places)), dtype=int)]:
            document = np.searchsorted(self.offsets, place, side="right") - 1
            start, end = self.offsets[document : document + 2]
            around = self.ids[max(start, place - width) : min(end, place + width + 1)].tolist()
            text = "".join(MARK_TEXT.get(at) or f" {self.words[at]}" for at in around)
            lines.append(text.lstrip(" .,;"))
        return lines

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write one file, which `load_corpus` opens at once.

        It holds the text, as tokens, and its metadata: share it only where you could share those.

        Parameters
        ----------
        path : str or Path
            The file to write. An earlier saved corpus there is replaced.
        force : bool, default False
            Replace any other file too.

        Examples
        --------
        >>> corpus.save("reviews.corpus")  # doctest: +SKIP
        """
        save_arrays(path, "corpus", *self.parts(), force)

    def parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """The header and the arrays that a saved corpus or space holds."""
        header = {
            "words": self.words,
            "language": self.language.code,
            "phrases": self.tokeniser.phrases,
            "provenance": self.provenance,
            "forms": self.forms,
        }
        arrays = {name: getattr(self, name) for name in ("ids", "offsets", "counts", "capitalised")}
        return header, arrays | {"metadata": np.frombuffer(self.metadata.to_parquet(), np.uint8)}

    @classmethod
    def from_parts(cls, header: dict[str, Any], arrays: dict[str, np.ndarray]) -> "Corpus":
        """The corpus whose `parts` these are."""
        metadata = pd.read_parquet(io.BytesIO(arrays["metadata"].tobytes())).astype(
            "string[pyarrow]"
        )
        return cls(
            arrays["ids"],
            arrays["offsets"],
            header["words"],
            arrays["counts"],
            arrays["capitalised"],
            metadata.reindex(pd.RangeIndex(len(arrays["offsets"]) - 1)),
            Tokeniser(get_language(header["language"]), tuple(header["phrases"])),
            header["provenance"],
            header["forms"],
        )


def load_corpus(path: PathLike) -> Corpus:
    """Reopen what `Corpus.save` wrote, without reading its tokens into memory.

    Parameters
    ----------
    path : str or Path
        The saved file.

    Returns
    -------
    Corpus

    Examples
    --------
    >>> corpus = load_corpus("reviews.corpus")  # doctest: +SKIP
    """
    return Corpus.from_parts(*load_arrays(path, "corpus"))


def _starts(offsets: np.ndarray, documents: np.ndarray | None) -> np.ndarray:
    """Where each of the documents would start if they stood alone."""
    if documents is None:
        return offsets
    return np.append(0, np.cumsum(offsets[documents + 1] - offsets[documents]))


def _blocks(
    ids: np.ndarray, offsets: np.ndarray, documents: np.ndarray | None, size: int
) -> Blocks:
    starts = _starts(offsets, documents)
    cuts = np.searchsorted(starts, np.arange(starts[0] + size, starts[-1], size)).tolist()
    for first, last in pairwise(sorted({0, *cuts, len(starts) - 1})):
        own = starts[first : last + 1] - starts[first]
        if documents is None:
            yield first, ids[starts[first] : starts[last]], own
        else:
            yield first, _gather(ids, offsets[documents[first:last]], own), own
        release(ids)


def over_stretches(
    task: Callable[[Blocks], Result],
    corpus: Corpus,
    documents: np.ndarray | None = None,
    serial: bool = False,
) -> Iterator[Result]:
    """A task's results on consecutive stretches of the text, each given as its blocks.

    A cluster's workers take a stretch each. Here, a `serial` task has one for each thread.
    """
    pool = current_executor()
    stretches = bands(_starts(corpus.offsets, documents), pool.at_once(serial)) or [(0, 0)]
    run = partial(_on_stretch, task, corpus.ids, corpus.offsets, documents)
    return pool.map(run, stretches, serial)


def _on_stretch(
    task: Callable[[Blocks], Result],
    ids: np.ndarray,
    offsets: np.ndarray,
    documents: np.ndarray | None,
    stretch: tuple[int, int],
) -> Result:
    first, last = stretch
    if documents is None:
        return task(_blocks(ids, offsets[first : last + 1], None, BLOCK_TOKENS))
    return task(_blocks(ids, offsets, documents[first:last], BLOCK_TOKENS))


@kernel
def _gather(ids: np.ndarray, sources: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    gathered = np.empty(offsets[-1], ids.dtype)
    for document, source in enumerate(sources):
        for at in range(offsets[document + 1] - offsets[document]):
            gathered[offsets[document] + at] = ids[source + at]
    return gathered


@kernel
def count_words(ids: np.ndarray, size: int) -> np.ndarray:
    counts = np.zeros(size + 1, np.int64)
    for word in ids:
        counts[min(np.uint32(word), np.uint32(size))] += 1
    return counts[:size]


def by_frequency(words: list[str], counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The old ids of the words that occur, in their new order, and the map from old to new.

    Ties go by spelling, so the order of the documents does not matter. Marks map to themselves.
    """
    spelt = np.array(sorted(np.flatnonzero(counts).tolist(), key=words.__getitem__), int)
    order = spelt[np.argsort(-counts[spelt], kind="stable")]
    renumber = np.concatenate([np.zeros(len(words)), sorted(MARK_TEXT)]).astype(np.int32)
    renumber[order] = np.arange(len(order))
    return order, renumber


def on_disk(blocks: Iterable[np.ndarray], dtype: type = np.int32) -> np.ndarray:
    """The blocks as one array, mapped from a file that the system deletes with it."""
    with tempfile.TemporaryFile() as file:
        for block in blocks:
            file.write(block.data)
        if not file.tell():
            raise InputError("The corpus is empty: no document holds a word.")
        file.flush()
        return np.asarray(np.memmap(file, dtype, "c"))
