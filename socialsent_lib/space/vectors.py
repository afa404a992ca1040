"""Pretrained word vectors, in the formats that people publish them in."""

import hashlib
import io
import os
import pickle
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any, Protocol, runtime_checkable

import numpy as np
import pyarrow as pa
from pyarrow import csv

from socialsent_lib.corpus.tokens import Tokeniser, fold
from socialsent_lib.machine import require_memory
from socialsent_lib.messages import (
    InputError,
    checks_options,
    note,
    note_skipped,
    progress,
    require_range,
)
from socialsent_lib.reading.streams import RECORD_LIMIT, chunks, lines, open_bytes
from socialsent_lib.space.model import MAX_WORDS, WORD_LIMIT, Space
from socialsent_lib.storage import PathLike

Rows = Iterator[tuple[str, np.ndarray]]
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_HEADER = re.compile(r"\s*([0-9]{1,12})[ \t]+([0-9]{1,12})\s*")
_NEXT_WORD = re.compile(rb"[^\x00-\x20]{1,60} ")
_LONGEST_PHRASE = 512  # bytes
# Whole models, known by their first bytes, and how to get the vectors out of them.
_MODELS = {
    rb"\xba\x16\x4f\x2f": "a fastText model. Use the .vec file that comes with it, or export its "
    "vectors with gensim: load_facebook_vectors(FILE).save_word2vec_format('vectors.txt')",
    rb"\x80[\x02-\x05]": "a pickle, such as a model saved by gensim. If you trust it, load it in "
    "gensim and export its vectors: model.wv.save_word2vec_format('vectors.txt')",
    rb"PK\x03\x04": "a zip archive. Unpack it, and name the file of vectors that it holds",
}


@runtime_checkable
class KeyedVectors(Protocol):
    """What we need of gensim's class, which is not imported."""

    vectors: np.ndarray
    index_to_key: list[str]


@checks_options
def load_vectors(
    source: PathLike | KeyedVectors | np.ndarray,
    *,
    words: PathLike | Iterable[str] | None = None,
    max_words: int = MAX_WORDS,
    language: str = "en",
    encoding: str | None = None,
) -> Space:
    """Read pretrained word vectors, to induce a lexicon from in place of a corpus.

    Parameters
    ----------
    source : path, KeyedVectors or ndarray
        A file in the format of word2vec (text or binary), GloVe, fastText (.vec), NumPy (.npy) or
        HistWords; or gensim's vectors; or an array with a row for each of `words`.
    words : path or list of str, optional
        The words of an array, in order. For a .npy file, by default the list that lies beside it.
    max_words : int, default 50,000
        Read only this many words, from the start of the file.
    language : str, default "en"
        The language of the words.
    encoding : str, optional
        The encoding of a text file, if it is not UTF-8.

    Returns
    -------
    Space

    Examples
    --------
    >>> space = ss.load_vectors("glove.txt", max_words=20_000)
    >>> lexicon = ss.induce(space)
    """
    require_range("max_words=", max_words, 2, WORD_LIMIT)
    provenance: dict[str, Any] = {"vectors": "in memory"}
    if isinstance(source, KeyedVectors):
        rows = _array_rows(source.vectors, source.index_to_key, "The vectors")
    elif isinstance(source, np.ndarray):
        rows = _array_rows(source, _array_words(words, None, encoding), "The vectors")
    elif not isinstance(source, str | os.PathLike):
        raise InputError("Give a file, an array, or gensim's KeyedVectors (a model's .wv).")
    else:
        path = Path(source).expanduser()
        rows = _file_rows(path, words, encoding)
        provenance = {"vectors": path.name}
    tokeniser = Tokeniser.of(language)
    entries, names, matrix, skipped = _distinct(rows, max_words, provenance["vectors"])
    note_skipped(skipped)
    digest = hashlib.sha256("\n".join(entries).encode("utf-8", "replace"))
    digest.update(matrix.data)
    provenance |= {"dimensions": matrix.shape[1], "max_words": max_words, "skipped": skipped}
    provenance |= {"input_digest": digest.hexdigest(), "notes": []}
    # Where nearly every word has a capital, capitals do not mark names.
    names &= tokeniser.language.capitals_mark_names and names.mean() < 0.9
    return Space(entries, names, tokeniser, None, provenance, {"pretrained": {"vectors": matrix}})


def _distinct(
    rows: Rows, most: int, place: str
) -> tuple[list[str], np.ndarray, np.ndarray, dict[str, int]]:
    """One vector a lower-case word: the first that is written in lower case, else the first."""
    vectors: dict[str, np.ndarray] = {}
    capitalised: set[str] = set()
    skipped: Counter[str] = Counter()
    for written, vector in progress("Reading", rows, unit=" words"):
        word = fold(written.strip())
        has_capital = written != written.lower()
        if not vectors:
            require_memory(
                16 * len(vector) * most, f"Reading {most:,} vectors", "Lower max_words=."
            )
        if not word:
            skipped["blank words"] += 1
        elif "\ufffd" in word:
            skipped["words that are not UTF-8 (see encoding=)"] += 1
        elif not 0 < np.vdot(vector, vector) < np.inf:
            skipped["vectors that are zero or not finite"] += 1
        elif word in vectors:
            skipped["repeats of a word"] += 1
            if word in capitalised and not has_capital:
                vectors[word] = vector
                capitalised.remove(word)
        elif len(vectors) < most:
            vectors[word] = vector
            if has_capital:
                capitalised.add(word)
        else:
            note(f"{place}: read the first {most:,} words. Raise max_words= to read more.")
            break
    if len(vectors) < 2:
        raise InputError(f"{place} holds no word vectors.")
    names = np.array([word in capitalised for word in vectors])
    return list(vectors), names, np.array(list(vectors.values()), np.float32), dict(skipped)


def _file_rows(path: Path, words: Any, encoding: str | None) -> Rows:
    with open_bytes(path) as stream:
        first = stream.readline(100)
        for beginning, model in _MODELS.items():
            if re.match(beginning, first):
                raise InputError(f"{path} is {model}.")
        header = _HEADER.fullmatch(first.decode("latin-1"))
        if header and not _is_text(stream.peek(4096)[:4096]):  # type: ignore[attr-defined]
            yield from _binary_rows(stream, int(header[1]), int(header[2]), path)
            return
    if not first.startswith(b"\x93NUMPY"):
        yield from _text_rows(path, encoding)
        return
    try:
        matrix = np.load(path, mmap_mode="r", allow_pickle=False)
    except (ValueError, EOFError, SyntaxError, TokenError) as error:
        raise InputError(f"{path} is not a whole array of numbers: {error}") from error
    yield from _array_rows(matrix, _array_words(words, path, encoding), path.name)


def _is_text(sample: bytes) -> bool:
    return not re.search(rb"[\x00-\x08\x0e-\x1f]", sample)


def _binary_rows(stream: IO[bytes], count: int, dimensions: int, path: Path) -> Rows:
    buffer, at, size = b"", 0, 4 * dimensions
    if not 8 <= size <= RECORD_LIMIT:
        raise _not_vectors(path)
    for number in range(count):
        if len(buffer) - at < size + 2**16:
            buffer, at = buffer[at:] + stream.read(size + 2**20), 0
        start = buffer.find(b" ", at) + 1
        if not start or start + size > len(buffer):
            raise _cut_short(path, count, number)
        if _NEXT_WORD.match(buffer, start):
            start = _after_phrase(buffer, start, dimensions)
        word = buffer[at : start - 1].decode("utf-8", "replace")
        yield word, np.frombuffer(buffer, "<f4", dimensions, start).copy()
        at = start + size


def _after_phrase(buffer: bytes, first: int, dimensions: int) -> int:
    """Where a vector starts, if the space before `first` may only be the one in "ice cream".

    The format has no other mark. Letters, or numbers read out of step, make absurd values.
    """
    start, last = first, min(first + _LONGEST_PHRASE, len(buffer) - 4 * dimensions)
    while start <= last:
        sizes = np.abs(np.frombuffer(buffer, "<f4", dimensions, start))
        if ((sizes == 0) | ((sizes > 1e-15) & (sizes < 1e4))).all():
            return start
        if not (word := _NEXT_WORD.match(buffer, start)):
            break
        start = word.end()
    return first


def _not_vectors(path: Path) -> InputError:
    return InputError(f"{path} is not a file of word vectors: a word, then numbers, on each line.")


def _cut_short(path: Path, promised: int, found: int) -> InputError:
    return InputError(f"{path} is cut short: it promises {promised:,} words and holds {found:,}.")


def _text_rows(path: Path, encoding: str | None) -> Rows:
    # word2vec cuts long words in mid-character, so one bad byte must not fail the file.
    stream = enumerate(lines(path, encoding or "utf-8", "replace"), 1)
    numbered = ((number, line.rstrip(" \t")) for number, line in stream if line.strip())
    first = next(numbered, (0, ""))
    if header := _HEADER.fullmatch(first[1]):
        promised, dimensions = int(header[1]), int(header[2])
    else:
        fields = f"_{first[1]}".split()[:0:-1]  # the first word may be blank
        promised, dimensions = 0, len(list(takewhile(_NUMBER.fullmatch, fields)))
        numbered = chain([first], numbered)  # type: ignore[assignment]
    if not 2 <= dimensions <= 100_000:
        raise _not_vectors(path)
    found = 0
    for chunk in chunks(numbered, lambda pair: len(pair[1])):
        yield from _parse(chunk, dimensions, path)
        found += len(chunk)
    if found < promised:
        raise _cut_short(path, promised, found)


def _parse(chunk: list[tuple[int, str]], dimensions: int, path: Path) -> Rows:
    words, numbers, names = [], [], [str(at) for at in range(dimensions)]
    for _, line in chunk:
        plain = line.count(" ") == dimensions and "\t" not in line
        word, *rest = line.split(" ", 1) if plain else line.rsplit(None, dimensions)
        if len(rest) == dimensions - 1 and not plain and _NUMBER.fullmatch(word.strip()):
            word, rest = "", [word.strip(), *rest]
        words.append(word)
        numbers.append(" ".join(rest))
    try:
        table = csv.read_csv(
            io.BytesIO("\n".join([*numbers, ""]).encode()),
            csv.ReadOptions(column_names=names, block_size=2**21),
            csv.ParseOptions(delimiter=" ", ignore_empty_lines=False),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.float32()), null_values=[]),
        )
    except pa.ArrowInvalid:
        if len(chunk) == 1:
            raise InputError(
                f"{path}, line {chunk[0][0]}: expected a word and {dimensions} numbers."
            ) from None
        middle = len(chunk) // 2  # halve until the line is found
        return chain(*(_parse(half, dimensions, path) for half in (chunk[:middle], chunk[middle:])))
    return zip(words, np.column_stack([column.to_numpy() for column in table.columns]), strict=True)


def _array_rows(matrix: np.ndarray, words: list[str], place: str) -> Rows:
    if matrix.dtype.kind not in "fiu":
        raise InputError(f"{place}: expected an array of numbers, not of {matrix.dtype}.")
    if matrix.ndim != 2 or len(matrix) != len(words):
        raise InputError(f"{place}: {len(words):,} words for an array of shape {matrix.shape}.")
    return zip(map(str, words), (np.asarray(row, np.float32) for row in matrix), strict=True)


class _WordsOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        raise pickle.UnpicklingError(f"it asks for {module}.{name}")


def _array_words(words: Any, array: Path | None, encoding: str | None) -> list[str]:
    if words is None and array is not None:
        stem = array.stem.removesuffix("-w")
        beside = (array.with_name(stem + end) for end in ("-vocab.pkl", ".vocab", ".txt"))
        words = next((path for path in beside if path.exists()), None)
    if words is None:
        raise InputError(
            f"{array or 'An array'} needs its words: one a line in a .txt or .vocab file of the "
            "same name beside it, or in Python a list given as words=."
        )
    if not isinstance(words, str | os.PathLike):
        return list(words)
    words = Path(words).expanduser()
    if words.suffix != ".pkl":
        return "\n".join(lines(words, encoding)).rstrip("\n").split("\n")
    try:
        with open_bytes(words) as stream:
            found = _WordsOnly(stream, encoding="utf-8", errors="replace").load()
    except Exception as error:  # a damaged pickle can raise anything
        raise InputError(f"{words} is not a plain list of words: {error}") from error
    if not isinstance(found, list) or not all(isinstance(word, str) for word in found):
        raise InputError(f"{words} is not a plain list of words.")
    return found
