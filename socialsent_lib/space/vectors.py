"""Pretrained word vectors, in the formats that people publish them in."""

import hashlib
import io
import pickle
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
from pyarrow import csv

from socialsent_lib.corpus.tokens import Tokeniser, fold
from socialsent_lib.machine import require_memory
from socialsent_lib.messages import InputError, note, note_skipped, progress, require_range
from socialsent_lib.reading.streams import RECORD_LIMIT, chunks, lines, open_bytes
from socialsent_lib.space.model import MAX_WORDS, WORD_LIMIT, Space
from socialsent_lib.storage import PathLike

Rows = Iterator[tuple[str, np.ndarray]]
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_HEADER = re.compile(r"\s*(\d+)[ \t]+(\d+)\s*")


def load_vectors(
    source: Any,
    *,
    words: PathLike | Iterable[str] | None = None,
    max_words: int = MAX_WORDS,
    language: str = "en",
    encoding: str | None = None,
) -> Space:
    """A `Space` from word2vec (text or binary), GloVe, fastText .vec, .npy or HistWords files,
    from gensim's KeyedVectors, or from an array with its `words`. Reads the first `max_words`.
    """
    require_range("--max-words", max_words, 2, WORD_LIMIT)
    provenance: dict[str, Any] = {"vectors": "in memory"}
    if hasattr(source, "index_to_key"):
        rows = _array_rows(source.vectors, source.index_to_key, "The vectors")
    elif isinstance(source, np.ndarray):
        rows = _array_rows(source, _word_list(words, None, encoding), "The vectors")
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
                16 * len(vector) * most, f"Reading {most:,} vectors", "Lower --max-words."
            )
        if not word or "\ufffd" in word:
            skipped["words that are not UTF-8 (see --encoding)"] += 1
        elif not 0 < vector @ vector < np.inf:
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
            note(f"{place}: read the first {most:,} words. --max-words reads more.")
            break
    if len(vectors) < 2:
        raise InputError(f"{place} holds no word vectors.")
    names = np.array([word in capitalised for word in vectors])
    return list(vectors), names, np.array(list(vectors.values()), np.float32), dict(skipped)


def _file_rows(path: Path, words: Any, encoding: str | None) -> Rows:
    with open_bytes(path) as stream:
        first = stream.readline(100)
        header = _HEADER.fullmatch(first.decode("latin-1"))
        if header and not _is_text(stream.peek(4096)[:4096]):  # type: ignore[attr-defined]
            yield from _binary_rows(stream, int(header[1]), int(header[2]), path)
            return
    if not first.startswith(b"\x93NUMPY"):
        yield from _text_rows(path, encoding)
        return
    try:
        matrix = np.load(path, mmap_mode="r", allow_pickle=False)
    except ValueError as error:
        raise InputError(f"{path} is not a whole array of numbers: {error}") from error
    yield from _array_rows(matrix, _word_list(words, path, encoding), path.name)


def _is_text(sample: bytes) -> bool:
    return not re.search(rb"[\x00-\x08\x0e-\x1f]", sample)


def _binary_rows(stream: IO[bytes], count: int, dimensions: int, path: Path) -> Rows:
    buffer, at, size = b"", 0, 4 * dimensions
    for number in range(count):
        while (space := buffer.find(b" ", at)) < 0 or space + size >= len(buffer):
            more = stream.read(2**20)
            if not more or len(buffer) - at > RECORD_LIMIT:
                raise _cut_short(path, count, number)
            buffer, at = buffer[at:] + more, 0
        word = buffer[at:space].decode("utf-8", "replace")
        yield word, np.frombuffer(buffer, "<f4", dimensions, space + 1)
        at = space + 1 + size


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
        fields = first[1].split()[:0:-1]
        promised, dimensions = 0, len(list(takewhile(_NUMBER.fullmatch, fields)))
        numbered = chain([first], numbered)  # type: ignore[assignment]
    if dimensions < 2:
        raise InputError(
            f"{path} is not a file of word vectors: a word, then numbers, on each line."
        )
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
    if matrix.ndim != 2 or len(matrix) != len(words):
        raise InputError(f"{place}: {len(words):,} words for an array of shape {matrix.shape}.")
    return zip(map(str, words), (np.asarray(row, np.float32) for row in matrix), strict=True)


class _WordsOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        raise pickle.UnpicklingError(f"it asks for {module}.{name}")


def _word_list(words: Any, array: Path | None, encoding: str | None) -> list[str]:
    if words is None and array is not None:
        stem = array.stem.removesuffix("-w")
        beside = (array.with_name(stem + end) for end in ("-vocab.pkl", ".vocab", ".txt"))
        words = next((path for path in beside if path.exists()), None)
    if words is None:
        raise InputError(
            f"{array or 'An array'} needs its words: one a line in a .txt or .vocab file of the "
            "same name beside it, or words= in Python."
        )
    if not isinstance(words, str | Path):
        return list(words)
    if Path(words).suffix != ".pkl":
        return "\n".join(lines(Path(words), encoding)).rstrip("\n").split("\n")
    try:
        with open_bytes(Path(words)) as stream:
            found = _WordsOnly(stream, encoding="utf-8", errors="replace").load()
    except (pickle.UnpicklingError, ValueError, IndexError, KeyError) as error:
        raise InputError(f"{words} is not a plain list of words: {error}") from error
    if not isinstance(found, list) or not all(isinstance(word, str) for word in found):
        raise InputError(f"{words} is not a plain list of words.")
    return found
