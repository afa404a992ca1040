"""Any source as a stream of batches of documents, in input order."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from socialsent_lib.messages import InputError, listed, note_skipped, unknown
from socialsent_lib.reading import prose, records, reddit
from socialsent_lib.reading.columns import TEXT_NAMES, find_column, require_column, text_column
from socialsent_lib.reading.paths import File, find_files
from socialsent_lib.reading.records import Columns
from socialsent_lib.reading.sheets import cell_text, column_key
from socialsent_lib.reading.streams import RECORD_LIMIT, chunks, lines, too_long
from socialsent_lib.storage import PathLike

Source: TypeAlias = PathLike | pd.DataFrame | Iterable[Any]
Document = str | list[str]  # a text, or the user's own tokens


@dataclass(frozen=True)
class Batch:
    documents: list[Document]
    metadata: Columns


def _document(value: Any) -> Document:
    if isinstance(value, str):
        if len(value) > RECORD_LIMIT:
            raise too_long("The input")
        return value
    if isinstance(value, list | tuple | np.ndarray):
        return [str(token) for token in value]
    if isinstance(value, bytes | dict | os.PathLike):
        raise InputError(
            f"A document must be a text or a list of tokens, not {type(value).__name__}. "
            "Pass records as a DataFrame, and files as a list of nothing but Paths."
        )
    return "" if pd.isna(value) else cell_text(value)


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
        if not isinstance(source, Iterable):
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
        if isinstance(source, pd.DataFrame):
            tables = ({str(name): _values(part[name]) for name in part} for part in _parts(source))
            if source.columns.has_duplicates or not len(source.columns):
                raise InputError("The DataFrame needs columns, each with a name of its own.")
            yield from self._from_records(tables, "The DataFrame", {})
        else:
            if isinstance(source, pd.Series):  # much quicker than asking it for each row
                source = chain.from_iterable(map(_values, _parts(source)))
            for chunk in chunks(map(_document, source), len):
                yield Batch(chunk, self._kept({}, "The list of texts"))

    def from_files(self, files: Iterable[File]) -> Iterator[Batch]:
        small = chain.from_iterable(map(self._from_file, files))
        for group in chunks(small, lambda batch: sum(map(len, batch.documents))):
            metadata: Columns = {name: [] for batch in group for name in batch.metadata}
            for batch in group:
                for name, values in metadata.items():
                    values += batch.metadata.get(name) or [None] * len(batch.documents)
            yield Batch([text for batch in group for text in batch.documents], metadata)

    def report(self) -> dict[str, Any]:
        """Say once what was left out, and return what was read, for provenance and summaries.

        `read_as` lists phrases such as "column 'review'", and `skipped` counts by reason.
        """
        skipped = dict(+self.skipped)
        note_skipped(skipped)
        return {"read_as": sorted(self.choices), "skipped": skipped}

    def _from_file(self, file: File) -> Iterator[Batch]:
        path, kind = file.path, file.format
        if kind is None:
            first = next((line for line in lines(path, self.encoding) if line.strip()), "")
            kind = "json" if first.lstrip().startswith("{") else "text"
        fixed = {"file": file.name}
        if kind == "text":
            return self._from_prose(file, fixed | prose.coha_metadata(path))
        if kind == "sheet":
            names = [column_key(self.text)] if self.text else [*TEXT_NAMES, "selftext"]
            tables = records.sheet_records(path, names, self.encoding, self.skipped)
        elif kind == "parquet":
            tables = records.parquet_records(path)
        else:
            tables = records.json_records(path, self.encoding, self.skipped)
        return self._from_records(tables, file.name, fixed)

    def _from_prose(self, file: File, fixed: dict[str, str]) -> Iterator[Batch]:
        if self.text and not file.in_folder:
            raise InputError(
                f"{file.name} is plain text, with no column {self.text!r}. "
                "If it is a table, name it .csv or .tsv."
            )
        unit = self.unit or ("file" if file.in_folder else None)
        unit, texts = prose.documents(file.path, unit, self.encoding)
        self.choices.add(f"a document a {unit}")
        for chunk in chunks(texts, len):
            metadata = {name: [value] * len(chunk) for name, value in fixed.items()}
            yield Batch(list(chunk), self._kept(metadata, file.name))

    def _from_records(
        self, tables: Iterable[Columns], place: str, fixed: dict[str, str]
    ) -> Iterator[Batch]:
        parts: list[str] = []
        for table in tables:
            size = len(next(iter(table.values())))
            if first := not parts:
                dump = reddit.text_columns(table)
                parts = dump if dump and not self.text else [text_column(table, self.text, place)]
                self.choices.add(f"column {' + '.join(map(repr, parts))}")
            table = {name: [None] * size for name in parts} | table
            rest = {name: values for name, values in table.items() if name not in parts}
            if set(parts) <= set(dump):
                documents: list[Document] = list(reddit.written_texts(table, parts, self.skipped))
                if self.keep is None and fixed:  # a dump has dozens of fields
                    wanted = (find_column(rest, name) for name in reddit.METADATA)
                    rest = {name: rest[name] for name in wanted if name}
            else:
                documents = [_document(value) for value in table[parts[0]]]
            rest = {name: [value] * size for name, value in fixed.items()} | rest
            yield Batch(documents, self._kept(rest, place, first))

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


def _parts(rows: pd.DataFrame | pd.Series) -> Iterator[Any]:
    return (rows.iloc[at : at + 10_000] for at in range(0, len(rows), 10_000))


def _values(column: pd.Series) -> list[Any]:
    return column.astype(object).where(column.notna(), None).tolist()


def metadata_frame(batch: Batch) -> pd.DataFrame:
    """Metadata is text, whatever the format: 2014 is the same year in a CSV file and in JSON."""
    columns = {
        name: pd.array(
            [(v if type(v) is str else cell_text(v)).strip() or None for v in values],
            dtype="string[pyarrow]",
        )
        for name, values in batch.metadata.items()
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(len(batch.documents)))
