"""Any source as a stream of batches of documents, in input order."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from operator import length_hint
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from socialsent_lib.messages import InputError, listed, note_skipped, unknown
from socialsent_lib.reading import prose, records, reddit
from socialsent_lib.reading.columns import (
    TEXT_NAMES,
    Columns,
    find_column,
    require_column,
    text_column,
)
from socialsent_lib.reading.nested import Record, as_columns, as_record, records_in
from socialsent_lib.reading.paths import File, find_files
from socialsent_lib.reading.sheets import POINT_ZERO, cell_text, column_key, read_sheet
from socialsent_lib.reading.streams import chunks, joined, split_lines, text_blocks
from socialsent_lib.reading.texts import Document, as_documents, hold_passages, mended, page_text
from socialsent_lib.storage import PathLike

Source: TypeAlias = PathLike | pd.DataFrame | Iterable[Any]
_COLUMN_LIMIT = 5000


@dataclass(frozen=True)
class Batch:
    documents: list[Document]
    metadata: Columns


@dataclass
class Reader:
    """How to read, and the tally of what was chosen and what was left out."""

    text: str | None = None
    encoding: str | None = None
    unit: str | None = None
    keep: Sequence[str] | None = None  # columns that must exist; None keeps all there are
    optional: Sequence[str] = ()  # columns to keep where they exist
    sheet: str | None = None  # of a workbook
    choices: set[str] = field(default_factory=set)
    skipped: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        if self.unit not in (None, *prose.UNITS):
            raise unknown("unit", self.unit, prose.UNITS)
        if isinstance(self.keep, str):
            self.keep = [self.keep]

    def files(self, source: Source) -> list[File] | None:
        """The files that a source names; None if it holds the texts itself."""
        if isinstance(source, str | os.PathLike):
            return find_files([source], self.skipped)
        if isinstance(source, bytes) or not (
            isinstance(source, Iterable) or hasattr(source, "to_pandas")
        ):
            raise InputError(f"Cannot read {type(source).__name__}. Give a path, table or list.")
        if isinstance(source, list | tuple) and source:
            if all(isinstance(item, os.PathLike) for item in source):
                return find_files(source, self.skipped)
            names = (item for item in source if isinstance(item, str) and "." in item[-8:])
            if sum(map(os.path.isfile, names if len(source) < 1000 else [])) == len(source):
                raise InputError(
                    "A list of strings is read as texts, but these are names of files. "
                    "Pass them as pathlib.Path objects."
                )
        return None

    def batches(self, source: Source) -> Iterator[Batch]:
        files = self.files(source)
        return self.from_memory(source) if files is None else self.from_files(files)

    def from_memory(self, source: Any) -> Iterator[Batch]:
        if hasattr(source, "to_pandas"):  # Arrow, Polars
            source = source.to_pandas()
        if isinstance(source, np.ndarray) and source.ndim != 1:
            if source.ndim != 2:
                raise InputError("An array of texts must have one dimension, or a row a document.")
            source = pd.DataFrame(source).rename(columns=lambda at: f"column_{at + 1}")
        if isinstance(source, pd.DataFrame):
            if source.columns.has_duplicates or not len(source.columns):
                raise InputError("The DataFrame needs columns, each with a name of its own.")
            tables = ({str(name): _values(part[name]) for name in part} for part in _parts(source))
            return self._from_records(tables, "The DataFrame", {})
        if isinstance(source, Mapping):
            return self._from_mapping(source)
        if isinstance(source, pd.Series):  # much quicker than asking it for each row
            source = chain.from_iterable(map(_values, _parts(source)))
        return self._from_items(iter(source))

    def from_files(self, files: Iterable[File]) -> Iterator[Batch]:
        small = chain.from_iterable(map(self._from_file, files))
        for group in chunks(small, lambda batch: sum(map(len, batch.documents))):
            metadata: Columns = {name: [] for batch in group for name in batch.metadata}
            if len(metadata) > _COLUMN_LIMIT:
                raise InputError(
                    f"The input has over {_COLUMN_LIMIT:,} columns. Name those you need with keep=."
                )
            for batch in group:
                for name, values in metadata.items():
                    values += batch.metadata.get(name) or [None] * len(batch.documents)
            yield Batch(list(chain.from_iterable(batch.documents for batch in group)), metadata)

    def report(self) -> dict[str, Any]:
        """Say once what was left out, and return what was read, for provenance and summaries.

        `read_as` lists phrases such as "column 'review'", and `skipped` counts by reason.
        """
        skipped = dict(+self.skipped)
        note_skipped(skipped)
        return {"read_as": sorted(self.choices), "skipped": skipped}

    @property
    def _names(self) -> set[str]:
        """The keys that the column of text may have."""
        return {column_key(self.text)} if self.text else {*TEXT_NAMES, "selftext"}

    def _from_mapping(self, source: Mapping[Any, Any]) -> Iterator[Batch]:
        """Columns or a record if a key names the text; otherwise the keys are the texts' ids."""
        values = {
            key: list(value) if isinstance(value, pd.Series | np.ndarray | tuple) else value
            for key, value in source.items()
        }
        is_nested = any(isinstance(value, dict) for value in values.values())
        if is_nested or self._names & set(map(column_key, values)):
            found = records_in(values, self._names, "The dict")
        else:
            _refuse_rows(list(values.values()))
            found = [{"id": key, "text": value} for key, value in values.items()]
        return self._from_objects(chunks(found, lambda _: 0), "The dict", {})

    def _from_items(self, items: Iterator[Any]) -> Iterator[Batch]:
        first = list(islice(items, 1))
        items = chain(first, items)
        if first and isinstance(first[0], dict):
            found = chunks(map(as_record, items), lambda _: 1000)
            yield from self._from_objects(found, "The list of records", {})
            return
        for chunk in chunks(items, length_hint):
            _refuse_rows(chunk)
            yield Batch(as_documents(chunk, self.choices), self._kept({}, "The list of texts"))

    def _from_file(self, file: File) -> Iterator[Batch]:
        path, kind = file.path, file.format
        fixed = {"file": file.name} | file.partitions
        if kind == "parquet":
            return self._from_records(records.parquet_records(path), file.name, fixed)
        if kind != "sheet":
            blocks = text_blocks(path, self.encoding, choices=self.choices)
            start = next(blocks)
            rest: Iterator[str] = chain([start], blocks)
            if kind == "html":
                rest = iter([page_text(joined(rest, path))])
                return self._from_prose(rest, file, self.unit or "file", fixed)
            if kind == "json" or prose.is_json(start):
                lines = chain.from_iterable(split_lines(rest, path))
                found = records.json_records(lines, path, self._names, self.skipped)
                return self._from_objects(found, file.name, fixed)
            if not self._is_table(file, start):
                unit = self.unit or ("file" if file.in_folder else None)
                return self._from_prose(rest, file, unit, fixed | prose.coha_metadata(path))
        sheet = read_sheet(path, self._names, self.encoding, self.sheet)
        tables = records.sheet_records(sheet, self.choices, self.skipped)
        return self._from_records(tables, file.name, fixed)

    def _is_table(self, file: File, start: str) -> bool:
        """Excel and many data sets name a table .txt."""
        if self.unit or prose.coha_metadata(file.path):
            return False
        if prose.has_header(start, self._names):
            return True
        return not file.in_folder and bool(self.text or prose.has_even_tabs(start))

    def _from_prose(
        self, blocks: Iterator[str], file: File, unit: str | None, fixed: dict[str, str]
    ) -> Iterator[Batch]:
        unit, texts = prose.documents(blocks, file.path, unit)
        self.choices.add(f"a document a {unit}")
        for chunk in texts:
            metadata = {name: [value] * len(chunk) for name, value in fixed.items()}
            yield Batch(as_documents(chunk, self.choices), self._kept(metadata, file.name))

    def _from_objects(
        self, found: Iterable[list[Record]], place: str, fixed: dict[str, str]
    ) -> Iterator[Batch]:
        asked = [*self._names, *(self.keep or ()), *self.optional]
        wanted = {part for name in asked for part in column_key(name).split(".")}
        tables = (
            as_columns(chunk, wanted, self.skipped) or {"text": [None] * len(chunk)}
            for chunk in found
        )
        return self._from_records(tables, place, fixed, is_json=bool(fixed))

    def _from_records(
        self, tables: Iterable[Columns], place: str, fixed: dict[str, str], is_json: bool = False
    ) -> Iterator[Batch]:
        column = None
        for number, table in enumerate(filter(None, tables)):
            size = len(next(iter(table.values())))
            layouts = reddit.text_columns(table)
            if self.text or not layouts:
                column = column or text_column(table, self.text, place)
                layouts = [[column]] if column in chain(*layouts) else []
            if layouts:
                values: list[Any] = reddit.written_texts(table, layouts, self.skipped)
                self.choices.add("Reddit's bots, deletions and quotations removed")
            else:
                values, layouts = table.get(str(column)) or [None] * size, [[str(column)]]
            for layout in layouts:
                self.choices.add(f"column {' + '.join(map(repr, layout))}")
            rest = {name: cells for name, cells in table.items() if name not in chain(*layouts)}
            if self.keep is None and is_json and "subreddit_id" in rest:  # dozens of fields
                kept = (find_column(rest, name) for name in (*reddit.METADATA, *self.optional))
                rest = {name: rest[name] for name in kept if name}
                self.choices.add(f"only Reddit's fields {', '.join(reddit.METADATA)}")
            rest = {name: [value] * size for name, value in fixed.items()} | rest
            yield Batch(as_documents(values, self.choices), self._kept(rest, place, number == 0))

    def _kept(self, metadata: Columns, place: str, required: bool = True) -> Columns:
        if self.keep is None:
            return metadata
        if required:
            for name in self.keep:
                require_column(metadata, name, place)
        found = (find_column(metadata, name) for name in [*self.optional, *self.keep])
        return {name: metadata[name] for name in found if name}


def reading_summary(report: Mapping[str, Any]) -> str:
    """One sentence on what was read, from `Reader.report()` or a provenance that holds it."""
    return f"Read {listed(report['read_as'], 8)}." if report.get("read_as") else ""


def _refuse_rows(values: list[Any]) -> None:
    if hold_passages(values) and any(length_hint(v) > 1 for v in values if not isinstance(v, str)):
        raise InputError(
            "A document must be one text or a list of tokens, but these are lists of texts. "
            "Pass one text a document, or a DataFrame."
        )


def _parts(rows: pd.DataFrame | pd.Series) -> Iterator[Any]:
    return (rows.iloc[at : at + 10_000] for at in range(0, len(rows), 10_000))


def _values(column: pd.Series) -> list[Any]:
    return column.astype(object).where(column.notna(), None).tolist()


def _text_array(values: list[Any]) -> Any:
    kinds = set(map(type, values))
    if kinds == {int}:
        values = list(map(str, values))
    elif kinds - {str, type(None)}:
        values = list(map(cell_text, values))
    try:
        array = pa.array(values, pa.string())
    except UnicodeError:  # half of an emoji
        array = pa.array([value and mended(value) for value in values], pa.string())
    array = pc.utf8_trim_whitespace(array)
    array = pc.if_else(pc.equal(array, ""), None, array)
    if pc.any(pc.ends_with(array, ".0")).as_py() or pc.any(pc.ends_with(array, ".00")).as_py():
        array = pc.replace_substring_regex(array, POINT_ZERO, r"\1")
    return pd.arrays.ArrowStringArray(array)


def metadata_frame(batch: Batch) -> pd.DataFrame:
    """Metadata is text, whatever the format: 2014 and 2014.0 are one year, in CSV and in JSON."""
    columns = {mended(name): _text_array(values) for name, values in batch.metadata.items()}
    return pd.DataFrame(columns, index=pd.RangeIndex(len(batch.documents)))
