"""Reading a source, once and as a stream, into a `Corpus`."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from socialsent_lib.corpus.model import Corpus, by_frequency, count_words, on_disk
from socialsent_lib.corpus.scanner import Scanner
from socialsent_lib.corpus.tokens import MARK_TEXT, Tokeniser
from socialsent_lib.executors import Scheduler, ScratchFile, executor
from socialsent_lib.languages import DEFAULT_LANGUAGE
from socialsent_lib.languages.detection import check_language, check_segmented
from socialsent_lib.machine import bands
from socialsent_lib.messages import InputError, note, progress
from socialsent_lib.reading.paths import File
from socialsent_lib.reading.sheets import column_key
from socialsent_lib.reading.sources import Batch, Document, Reader, Source, metadata_frame
from socialsent_lib.reading.word_lists import Words


@dataclass(frozen=True)
class _Part:
    """Some of the documents, with ids of their own in a scratch file."""

    ids: ScratchFile
    lengths: np.ndarray
    words: list[str]
    tallies: np.ndarray  # a word's count, and its mid-sentence uses in lower case and capitalised
    forms: dict[str, list[str]]
    metadata: list[pd.DataFrame]
    reader: Reader


def read_corpus(
    source: Source,
    *,
    text: str | None = None,
    language: str = DEFAULT_LANGUAGE,
    phrases: Words | None = (),
    unit: str | None = None,
    keep: Sequence[str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    scheduler: Scheduler | None = None,
) -> Corpus:
    """Read and tokenise texts once, so that every later step can reuse them.

    Parameters
    ----------
    source : path, DataFrame or iterable
        A file, folder or glob; a list of Paths; a DataFrame; or texts, each a string or a list
        of your own tokens.
    text : str, optional
        The column that holds the text, where it is not obvious.
    language : str, default "en"
        The language's code or English name. Text that is plainly in another one is refused.
    phrases : list of str or path, optional
        Runs of words that count as one word, or a file with one on each line.
    unit : {"line", "paragraph", "file"}, optional
        What a document is in plain text files.
    keep : list of str, optional
        The metadata columns to keep. By default, all of them.
    sheet : str, optional
        The sheet to read in a workbook.
    encoding : str, optional
        The files' encoding, where it is not found.
    scheduler : str, Client or cluster, optional
        A dask scheduler on whose workers the files are tokenised.

    Returns
    -------
    Corpus
        The tokens and each document's metadata. Its `provenance` says what was read and what
        was left out.

    Examples
    --------
    >>> corpus = read_corpus(["A profit warning.", "No warning."], phrases=["profit warning"])
    >>> corpus.words
    ['a', 'no', 'profit warning', 'warning']
    """
    reader = Reader(text=text, encoding=encoding, unit=unit, keep=keep, sheet=sheet)
    corpus = build_corpus(source, reader, Tokeniser.of(language, phrases), scheduler)
    if scheduler is not None and "files" not in corpus.provenance:
        note("scheduler= was not used: only files are read on a cluster, not texts in memory.")
    return corpus


def build_corpus(
    source: Source, reader: Reader, tokeniser: Tokeniser, scheduler: Scheduler | None = None
) -> Corpus:
    files = reader.files(source)
    with executor(scheduler if files else None) as pool:
        if files is None:
            parts = [_tokenise(reader.from_memory(source), reader, tokeniser, pool.scratch)]
        else:
            sizes = np.cumsum([0, *(file.path.stat().st_size + 1 for file in files)])
            shares = bands(sizes, 4 * pool.workers if pool.client else 1)
            task = partial(_tokenise_files, reader, tokeniser, pool.scratch)
            done = dict(pool.run(task, [files[first:last] for first, last in shares]))
            parts = [done[at] for at in sorted(done)]
            for part in parts:
                reader.choices |= part.reader.choices
                reader.skipped += part.reader.skipped
        corpus = _merge(parts, tokeniser)
    check_segmented(corpus.words, corpus.counts, corpus.language)
    check_language(corpus.words, corpus.counts, corpus.language)
    empty = {"empty_documents": len(corpus) - corpus.documents}
    return replace(corpus, provenance=_described(files or []) | reader.report() | empty)


def _described(files: list[File]) -> dict[str, int | str]:
    """Names only, because a shared result should not show the paths on its author's machine."""
    if not files:
        return {}
    about: dict[str, int | str] = {"files": len(files), "first_file": files[0].name}
    folders = {file.path.parent for file in files}
    with suppress(ValueError):  # files on several drives have no common folder
        if len(files) > 1:
            about["folder"] = Path(os.path.commonpath([f.resolve() for f in folders])).name
    return about


def _tokenise_files(
    reader: Reader, tokeniser: Tokeniser, scratch: Path | None, files: list[File]
) -> _Part:
    own = replace(reader, choices=set(), skipped=Counter())
    return _tokenise(own.from_files(files), own, tokeniser, scratch)


def _tokenise(
    batches: Iterable[Batch], reader: Reader, tokeniser: Tokeniser, scratch: Path | None
) -> _Part:
    scanner, stored = Scanner(tokeniser), ScratchFile(scratch)
    lengths, metadata, counts = [np.empty(0, np.int64)], [], np.zeros(0, np.int64)

    def documents() -> Iterator[list[Document]]:
        for batch in batches:
            metadata.append(metadata_frame(batch))
            yield batch.documents

    with stored.writing() as file, progress("Reading", unit=" tokens", unit_scale=True) as bar:
        for ids, offsets in scanner.scan_all(documents()):
            file.write(ids.data)
            earlier, counts = counts, count_words(ids, len(scanner.index))
            counts[: len(earlier)] += earlier
            lengths.append(np.diff(offsets))
            bar.update(len(ids))
    tallies = np.column_stack([counts, scanner.cases[: len(counts), :2]])
    words = list(scanner.index)[: len(counts)]
    return _Part(stored, np.concatenate(lengths), words, tallies, scanner.forms, metadata, reader)


def _merge(parts: list[_Part], tokeniser: Tokeniser) -> Corpus:
    words, places = parts[0].words, [np.arange(len(parts[0].words))]
    if len(parts) > 1:
        index: dict[str, int] = {}
        places = [np.array([index.setdefault(w, len(index)) for w in p.words], int) for p in parts]
        words = list(index)
    tallies = np.zeros((len(words), 3), np.int64)
    for part, place in zip(parts, places, strict=True):
        tallies[place] += part.tallies
    order, renumber = by_frequency(words, tallies[:, 0])
    if not len(order):
        raise InputError("The corpus is empty: no document holds a word.")

    def renumbered() -> Iterator[np.ndarray]:
        for part, place in zip(parts, places, strict=True):
            final = renumber[np.concatenate([place, sorted(MARK_TEXT)])]
            with part.ids.reading() as file:
                while block := file.read(2**18):
                    yield final.take(np.frombuffer(block, np.int32))

    counts, lower, capital = tallies[order].T
    return Corpus(
        ids=on_disk(renumbered()),
        offsets=np.concatenate([[0], *(part.lengths for part in parts)]).cumsum(),
        words=[words[word] for word in order.tolist()],
        counts=counts.copy(),
        capitalised=(capital / np.maximum(lower + capital, 1)).astype(np.float32),
        metadata=_stacked([frame for part in parts for frame in part.metadata]),
        tokeniser=tokeniser,
        forms={stem: forms for part in reversed(parts) for stem, forms in part.forms.items()},
    )


def _stacked(frames: list[pd.DataFrame]) -> pd.DataFrame:
    """One table, in which `Author` in one file and `author` in another are the same column."""
    table = pd.concat(frames, ignore_index=True)
    first: dict[str, str] = {}
    for name in list(table):
        kept = first.setdefault(column_key(name), name)
        if kept != name and not (table[kept].notna() & table[name].notna()).any():
            table[kept] = table[kept].fillna(table.pop(name))
    return table
