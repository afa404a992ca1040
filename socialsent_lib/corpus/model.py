"""The `Corpus`: token ids, the words that they stand for, and each document's metadata."""

import hashlib
import io
import mmap
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.corpus.tokens import MARK_TEXT, Tokeniser
from socialsent_lib.languages import Language, get_language
from socialsent_lib.machine import kernel
from socialsent_lib.messages import InputError
from socialsent_lib.storage import PathLike, load_arrays, save_arrays

FEW_TOKENS = 100_000
POST_LENGTH = 80  # a shorter document, in words and marks, is one utterance
BLOCK_TOKENS = 2**23


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Words are numbered from the most frequent, so a vocabulary is all ids below some size."""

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
        return self.tokeniser.language

    @property
    def tokens(self) -> int:
        return int(self.counts.sum())

    @property
    def documents(self) -> int:
        """How many documents are not empty."""
        return int(np.count_nonzero(np.diff(self.offsets)))

    @cached_property
    def digest(self) -> str:
        """SHA-256 of the tokenised text: the same for the same documents in any file format."""
        digest = hashlib.sha256("\n".join(self.words).encode("utf-8", "replace"))
        digest.update(np.unique(self.offsets).data)
        for _, ids, _ in self.blocks():
            digest.update(ids.data)
        return digest.hexdigest()

    def blocks(
        self, documents: np.ndarray | None = None, size: int | None = None
    ) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
        """Runs of whole documents, all or these: the first one's place, ids, offsets into those."""
        size, starts = size or BLOCK_TOKENS, self.offsets
        if documents is not None:
            starts = np.append(0, np.cumsum(starts[documents + 1] - starts[documents]))
        cuts = np.searchsorted(starts, np.arange(size, starts[-1], size)).tolist()
        for first, last in pairwise(sorted({0, *cuts, len(starts) - 1})):
            offsets = starts[first : last + 1] - starts[first]
            if documents is None:
                yield first, self.ids[starts[first] : starts[last]], offsets
            else:
                yield (
                    first,
                    _gather(self.ids, self.offsets[documents[first:last]], offsets),
                    offsets,
                )
            release(self.ids)

    def count(self, documents: np.ndarray) -> np.ndarray:
        """How often each word occurs in these documents."""
        parts = (count_words(ids, len(self.words)) for _, ids, _ in self.blocks(documents))
        return sum(parts, np.zeros_like(self.counts))

    def posts(self) -> np.ndarray | None:
        """The short documents, if the language sets them apart and they hold enough text."""
        if not self.language.post_window:
            return None
        lengths = np.diff(self.offsets)
        short = np.flatnonzero(lengths < POST_LENGTH)
        return short if lengths[short].sum() >= FEW_TOKENS else None

    def select(self, documents: Any) -> "Corpus":
        """Only these documents, given as a mask or as positions, with the words counted afresh."""
        chosen = np.arange(len(self))[np.asarray(documents)]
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
        """A word in context, as tokens, from places spread over the corpus."""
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

    def save(self, path: PathLike) -> None:
        """Write one file, which `load_corpus` maps at once. It holds the text, as tokens."""
        save_arrays(path, "corpus", *self.parts())

    def parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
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
        metadata = pd.read_parquet(io.BytesIO(arrays["metadata"].tobytes()))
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
    """Reopen what `Corpus.save` wrote."""
    return Corpus.from_parts(*load_arrays(path, "corpus"))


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


def release(array: Any) -> None:
    """Hand a mapped array's pages back to the system, so that a pass does not pile them up."""
    while isinstance(array, np.ndarray):
        array = array.base
    if isinstance(array, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        array.madvise(mmap.MADV_DONTNEED)
