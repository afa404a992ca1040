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
from socialsent_lib.corpus.repeats import copies_of, without_repeats
from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.languages import get_language
from socialsent_lib.machine import require_memory
from socialsent_lib.messages import InputError, checks_options, require_range, unknown
from socialsent_lib.space.algebra import random_keys, truncated_svd, unit_rows
from socialsent_lib.space.counts import ppmi, window_counts
from socialsent_lib.space.neighbours import nearest
from socialsent_lib.storage import PathLike, load_arrays, save_arrays

MAX_WORDS = 50_000
WORD_LIMIT = 1_000_000
REPEATS = ("once", "all")
NAME_SHARE = 0.6  # a word capitalised this often in mid-sentence is a name
WINDOW, SMOOTHING = 4, 0.75  # Hamilton et al. 2016, 3.1


@dataclass(frozen=True)
class Embedding:
    """How to turn a corpus into vectors. None adapts to the corpus."""

    min_count: int | None = None
    max_words: int = MAX_WORDS
    dimensions: int | None = None
    window: int | None = None
    random_seed: int = 0
    repeats: str = "once"

    def __post_init__(self) -> None:
        require_range("min_count=", 1 if self.min_count is None else self.min_count, 1, 10**12)
        require_range("max_words=", self.max_words, 2, WORD_LIMIT)
        require_range("dimensions=", 2 if self.dimensions is None else self.dimensions, 2, 2000)
        require_range("window=", 1 if self.window is None else self.window, 1, 50)
        require_range("random_seed=", self.random_seed, 0, 2**63)
        if self.repeats not in REPEATS:
            raise unknown("value of repeats=", self.repeats, REPEATS)

    def min_count_for(self, corpus: Corpus) -> int:
        usual = 10 if corpus.tokens >= 10**6 else 5 if corpus.tokens >= FEW_TOKENS else 2
        return self.min_count or min(corpus.language.least_count, usual)

    def dimensions_for(self, words: int) -> int:
        return min(self.dimensions or min(300, max(2, words // 8)), words)


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Words as vectors. `embed` learns one from text, and `load_vectors` reads a pretrained one.

    Attributes
    ----------
    words : list of str
        The vocabulary, most frequent first.
    corpus : Corpus or None
        The text that the vectors were learned from.
    vectors : ndarray
        A row of length one for each word.

    Examples
    --------
    >>> space = ss.embed("reviews.csv")
    >>> first = space.words[0], space.vectors[0]
    """

    words: list[str]
    names: np.ndarray  # which words are names
    tokeniser: Tokeniser
    corpus: Corpus | None
    provenance: dict[str, Any]  # for people to read
    kept: dict[str, dict[str, Any]] = field(default_factory=dict)  # costly results, by step
    embedding: Embedding = field(default_factory=Embedding)  # as it was asked for
    before_saving: Callable[["Space"], object] | None = None  # computes what a saved file needs
    rows: np.ndarray | None = None  # of a restricted space, in the whole one
    whole: "Space | None" = None

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Space: {len(self):,} words, {self.dimensions} dimensions>"

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words)}

    @property
    def dimensions(self) -> int:
        if self.whole is not None:
            return self.whole.dimensions
        if self.corpus is None:
            return self.kept["pretrained"]["vectors"].shape[1]
        return self.embedding.dimensions_for(len(self))

    @property
    def min_count(self) -> int | None:
        return None if self.corpus is None else self.embedding.min_count_for(self.corpus)

    @property
    def embedding_used(self) -> Embedding:
        """The options, with those that adapt to the corpus filled in."""
        if self.corpus is None:
            return self.embedding
        return replace(self.embedding, min_count=self.min_count, dimensions=self.dimensions)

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
    def counted(self) -> Corpus:
        """The text that methods learn from: by default, the corpus with its repeats blanked."""
        if self.whole is not None:
            return self.whole.counted
        corpus = self.require_corpus("This method")
        return without_repeats(corpus) if self.embedding.repeats == "once" else corpus

    @cached_property
    def attested(self) -> np.ndarray:
        """False for words that owe their place to repeats. They get no score, and give none."""
        if self.whole is not None:
            return self.whole.attested[self.rows]
        if self.min_count is None:
            return np.ones(len(self), bool)
        return 2 * self.counted.counts[: len(self)] >= self.min_count

    @cached_property
    def copies(self) -> np.ndarray:
        """For each token of the corpus, how many copies of it there are."""
        return copies_of(self.require_corpus("Counting repeated text"))

    @cached_property
    def cooccurrences(self) -> sparse.csr_array:
        """Window counts, with the whole vocabulary as contexts."""
        if self.whole is not None:
            return self.whole.cooccurrences[self.rows]
        return self._count()

    def _count(self) -> sparse.csr_array:
        window = self.embedding.window or WINDOW
        return window_counts(self.counted, self.attested, window)

    @property
    def svd(self) -> tuple[np.ndarray, np.ndarray]:
        """U and S of the smoothed PPMI matrix (Hamilton et al. 2016, 3.1)."""

        def factorise() -> dict[str, Any]:
            # Counts that nothing else has asked for are not kept: they are the largest thing here.
            counts = self.cooccurrences if "cooccurrences" in vars(self) else self._count()
            matrices = ppmi(counts, SMOOTHING), ppmi(counts, SMOOTHING, True)
            del counts
            keys = random_keys(len(self), self.embedding.random_seed)
            return dict(zip("us", truncated_svd(*matrices, self.dimensions, 3, keys), strict=True))

        found = self.keep("svd", factorise)
        return found["u"], found["s"]

    @cached_property
    def vectors(self) -> np.ndarray:
        """The paper's vectors, U alone, or the pretrained ones; of length one."""
        if self.whole is not None:
            return self.whole.vectors[self.rows]
        return unit_rows(
            self.svd[0] if self.corpus is not None else self.kept["pretrained"]["vectors"]
        )

    def neighbours(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """For each word, the rows of its nearest words and their cosines, nearest first."""

        def search() -> dict[str, Any]:
            vectors = self.vectors
            found = nearest(lambda a, b: vectors[a] @ vectors[b].T, np.any(vectors, axis=1), count)
            return dict(zip(("rows", "cosines"), found, strict=True))

        found = self.keep(f"neighbours {count}", search)
        return found["rows"], found["cosines"]

    def similarity(self, word: str) -> pd.Series:
        """The cosine of each word in the vocabulary with `word`.

        Examples
        --------
        >>> nearest = space.similarity("good").nlargest(5)
        """
        entry = self.tokeniser.entry(word)
        if entry not in self.index:
            raise InputError(f"{word!r} is not in the vocabulary.")
        return pd.Series(self.vectors @ self.vectors[self.index[entry]], self.words, name=entry)

    def restrict(self, rows: np.ndarray) -> "Space":
        """The same vectors for fewer words, so that a graph joins only those."""
        words = [self.words[row] for row in rows]
        return replace(self, words=words, names=self.names[rows], kept={}, rows=rows, whole=self)

    def keep(self, step: str, compute: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """The arrays of a costly step, which is computed once and saved with the space."""
        if step not in self.kept:
            self.kept[step] = compute()
        return self.kept[step]

    @checks_options
    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write one file with the corpus, its metadata and the vectors, for `load_space`.

        Parameters
        ----------
        path : path
            Where to write. The file holds your text, as tokens.
        force : bool, default False
            Replace an existing file even if it is not a saved space.

        Examples
        --------
        >>> space.save("reviews.space")
        """
        if self.before_saving:
            self.before_saving(self)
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
            "embedding": vars(self.embedding),
        }
        save_arrays(path, "space", header, arrays | {"names": self.names}, force)


def load_space(path: PathLike) -> Space:
    """Reopen the space that `Space.save` wrote to `path`.

    Examples
    --------
    >>> ss.embed("reviews.csv").save("reviews.space")
    >>> space = ss.load_space("reviews.space")
    """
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
    about = header["provenance"]  # version 0.1 kept the options here, and counted every copy
    options = header.get("embedding") or {k: about[k] for k in vars(Embedding()) if k in about}
    embedding = replace(Embedding(repeats="all"), **options)
    return Space(header["words"], arrays["names"], tokeniser, corpus, about, kept, embedding)


def space_of(corpus: Corpus, embedding: Embedding) -> Space:
    """Choose the vocabulary. Nothing is counted until a method asks."""
    tokens, language = corpus.tokens, corpus.language
    least = embedding.min_count_for(corpus)
    size = min(int((corpus.counts >= least).sum()), embedding.max_words)
    if size < 2:
        raise InputError(
            f"Too little text: of {tokens:,} tokens, fewer than two words occur {least} times. "
            "Give more text, or lower min_count=."
        )
    dimensions = embedding.dimensions_for(size)
    require_memory(
        20 * size * (dimensions + 100),
        f"A space of {size:,} words and {dimensions} dimensions",
        "Lower max_words= or dimensions=.",
    )
    provenance = corpus.provenance | vars(embedding)
    provenance |= {"min_count": least, "dimensions": dimensions}
    provenance |= {"documents": corpus.documents, "tokens": tokens, "input_digest": corpus.digest}
    names = (corpus.capitalised[:size] > NAME_SHARE) & language.capitals_mark_names
    names &= word_roles(corpus.words[:size], language) == 0
    return Space(corpus.words[:size], names, corpus.tokeniser, corpus, provenance, {}, embedding)
