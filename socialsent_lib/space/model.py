"""The `Space`: a vocabulary and its vectors, each computed when first asked for and then kept."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from socialsent_lib.corpus.grammar import word_roles
from socialsent_lib.corpus.model import FEW_TOKENS, Corpus
from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.languages import get_language
from socialsent_lib.machine import require_memory
from socialsent_lib.messages import InputError, require_range
from socialsent_lib.space.algebra import truncated_svd, unit_rows
from socialsent_lib.space.counts import ppmi, window_counts
from socialsent_lib.space.geometry import Geometry, from_corpus, from_vectors
from socialsent_lib.space.neighbours import nearest
from socialsent_lib.storage import PathLike, load_arrays, save_arrays

MAX_WORDS = 50_000
WORD_LIMIT = 1_000_000
NAME_SHARE = 0.6  # a word capitalised this often in mid-sentence is a name
_PAPER_WINDOW, _PAPER_SMOOTHING = 4, 0.75


@dataclass(frozen=True)
class Embedding:
    """How to turn a corpus into vectors. None adapts to the corpus."""

    min_count: int | None = None
    max_words: int = MAX_WORDS
    dimensions: int | None = None
    window: int | None = None
    random_seed: int = 0

    def __post_init__(self) -> None:
        limits = {
            "--min-count": (self.min_count, 1, 10**12),
            "--max-words": (self.max_words, 2, WORD_LIMIT),
            "--dimensions": (self.dimensions, 2, 2000),
            "--window": (self.window, 1, 50),
            "--random-seed": (self.random_seed, 0, 2**63),
        }
        for option, (value, low, high) in limits.items():
            if value is not None:
                require_range(option, value, low, high)


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Words as vectors: learned from a `Corpus`, or pretrained."""

    words: list[str]
    names: np.ndarray  # which words are names
    tokeniser: Tokeniser
    corpus: Corpus | None
    provenance: dict[str, Any]  # with the settings that were used
    kept: dict[str, dict[str, Any]] = field(default_factory=dict)  # costly results, by step
    rows: np.ndarray | None = None  # of a restricted space, in the whole one
    whole: "Space | None" = None

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Space: {len(self):,} words, {self.provenance['dimensions']} dimensions>"

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words)}

    @property
    def counts(self) -> np.ndarray | None:
        if self.corpus is None:
            return None
        return (
            self.corpus.counts[: len(self)] if self.rows is None else self.corpus.counts[self.rows]
        )

    def require_corpus(self, purpose: str) -> Corpus:
        if self.corpus is None:
            raise InputError(
                f"{purpose} needs a corpus; pretrained vectors have no text behind them."
            )
        return self.corpus

    @cached_property
    def cooccurrences(self) -> sparse.csr_array:
        """Window counts, with the whole vocabulary as contexts."""
        if self.whole is not None:
            return self.whole.cooccurrences[self.rows]
        return self._count()

    def _count(self) -> sparse.csr_array:
        window = self.provenance.get("window") or _PAPER_WINDOW
        return window_counts(self.require_corpus("This method"), np.ones(len(self), bool), window)

    @property
    def svd(self) -> tuple[np.ndarray, np.ndarray]:
        """U and S of the smoothed PPMI matrix (Hamilton et al. 2016, 3.1)."""

        def factorise() -> dict[str, Any]:
            # Counts that nothing else has asked for are not kept: they are the largest thing here.
            counts = self.cooccurrences if "cooccurrences" in vars(self) else self._count()
            matrices = ppmi(counts, _PAPER_SMOOTHING), ppmi(counts, _PAPER_SMOOTHING, True)
            del counts
            dimensions, seed = self.provenance["dimensions"], self.provenance["random_seed"]
            return dict(zip("us", truncated_svd(*matrices, dimensions, 3, seed), strict=True))

        found = self._keep("svd", factorise)
        return found["u"], found["s"]

    @cached_property
    def vectors(self) -> np.ndarray:
        """The paper's vectors, U alone, or the pretrained ones; of length one."""
        if self.whole is not None:
            return self.whole.vectors[self.rows]
        return unit_rows(
            self.svd[0] if self.corpus is not None else self.kept["pretrained"]["vectors"]
        )

    @property
    def geometry(self) -> Geometry:
        """What `blend` needs."""

        def build() -> dict[str, Any]:
            language, used = self.tokeniser.language, self.provenance
            if self.corpus is None:
                return vars(from_vectors(self.vectors, self.words, self.names, language))
            sizes = used["dimensions"], used["window"] or _PAPER_WINDOW
            return vars(from_corpus(self.corpus, self.names, *sizes, used["random_seed"]))

        return Geometry(**self._keep("geometry", build))

    def neighbours(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """For each word, the rows of its nearest words and their cosines, nearest first."""

        def search() -> dict[str, Any]:
            vectors = self.vectors
            found = nearest(lambda a, b: vectors[a] @ vectors[b].T, np.any(vectors, axis=1), count)
            return dict(zip(("rows", "cosines"), found, strict=True))

        found = self._keep(f"neighbours {count}", search)
        return found["rows"], found["cosines"]

    def similarity(self, word: str) -> pd.Series:
        """Each word's cosine with this one."""
        entry = self.tokeniser.entry(word)
        if entry not in self.index:
            raise InputError(f"{word!r} is not in the vocabulary.")
        return pd.Series(self.vectors @ self.vectors[self.index[entry]], self.words, name=entry)

    def restrict(self, rows: np.ndarray) -> "Space":
        """The same vectors for fewer words, so that a graph joins only those."""
        words = [self.words[row] for row in rows]
        return replace(self, words=words, names=self.names[rows], kept={}, rows=rows, whole=self)

    def _keep(self, step: str, compute: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        if step not in self.kept:
            self.kept[step] = compute()
        return self.kept[step]

    def save(self, path: PathLike) -> None:
        """Write one file with the corpus, blend's vectors and whatever else has been computed."""
        _ = self.geometry
        about, arrays = self.corpus.parts() if self.corpus else (None, {})
        for step, results in self.kept.items():
            for name, value in results.items():
                pieces = ("data", "indices", "indptr") if sparse.issparse(value) else ()
                stored = {f"/{piece}": getattr(value, piece) for piece in pieces} or {"": value}
                arrays |= {f"{step}/{name}{piece}": array for piece, array in stored.items()}
        header = {
            "words": self.words,
            "language": self.tokeniser.language.code,
            "corpus": about,
            "provenance": self.provenance,
        }
        save_arrays(path, "space", header, arrays | {"names": self.names})


def load_space(path: PathLike) -> Space:
    """Reopen what `Space.save` wrote."""
    header, arrays = load_arrays(path, "space")
    corpus = Corpus.from_parts(header["corpus"], arrays) if header["corpus"] else None
    size, kept = len(header["words"]), dict[str, dict[str, Any]]()
    for key, array in arrays.items():
        match key.split("/"):
            case [step, name]:
                kept.setdefault(step, {})[name] = array
            case [step, name, "data"]:
                pieces = array, arrays[f"{step}/{name}/indices"], arrays[f"{step}/{name}/indptr"]
                kept.setdefault(step, {})[name] = sparse.csr_array(pieces, shape=(size, size))
    tokeniser = corpus.tokeniser if corpus else Tokeniser(get_language(header["language"]))
    return Space(header["words"], arrays["names"], tokeniser, corpus, header["provenance"], kept)


def space_of(corpus: Corpus, embedding: Embedding) -> Space:
    """Choose the vocabulary. Nothing is counted until a method asks."""
    tokens, language = corpus.tokens, corpus.language
    usual = min(language.least_count, 10 if tokens >= 10**6 else 5 if tokens >= FEW_TOKENS else 2)
    least = embedding.min_count or usual
    size = min(int((corpus.counts >= least).sum()), embedding.max_words)
    if size < 2:
        raise InputError(
            f"Too little text: of {tokens:,} tokens, fewer than two words occur {least} times. "
            "Give more text, or lower --min-count."
        )
    dimensions = min(embedding.dimensions or min(300, max(2, size // 8)), size)
    require_memory(
        20 * size * (dimensions + 100),
        f"A space of {size:,} words and {dimensions} dimensions",
        "Lower --max-words or --dimensions.",
    )
    provenance = corpus.provenance | vars(embedding)
    provenance |= {"min_count": least, "dimensions": dimensions, "notes": []}
    provenance |= {"documents": corpus.documents, "tokens": tokens, "input_digest": corpus.digest}
    if tokens < FEW_TOKENS:
        small = (
            f"{tokens:,} tokens are too few to mean much: a lexicon needs {FEW_TOKENS:,} or more."
        )
        provenance["notes"].append(small)
    names = (corpus.capitalised[:size] > NAME_SHARE) & language.capitals_mark_names
    names &= word_roles(corpus.words[:size], language) == 0
    return Space(corpus.words[:size], names, corpus.tokeniser, corpus, provenance)
