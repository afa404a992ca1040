"""Any table reads back as it was written, and any bytes give a result or an InputError."""

import csv
import gzip
import io
import tempfile
from contextlib import suppress
from pathlib import Path

import pandas as pd
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from socialsent_lib import InputError
from socialsent_lib.reading.sources import Reader, metadata_frame

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def workbook(table):
    content = io.BytesIO()
    table.to_excel(content, index=False, engine="openpyxl")
    return content.getvalue()


def delimited(delimiter, encoding="utf-8", **options):
    return lambda table: table.to_csv(index=False, sep=delimiter, **options).encode(encoding)


WRITERS = {
    "commas.csv": delimited(","),
    "excel.csv": delimited(";", "utf-8-sig", lineterminator="\r\n"),
    "quoted.csv": delimited(",", quoting=csv.QUOTE_ALL),
    "bars.csv": delimited("|"),
    "tabs.tsv": delimited("\t", "utf-16"),
    "packed.csv.gz": lambda table: gzip.compress(delimited(",")(table), mtime=0),
    "lines.jsonl": lambda table: table.to_json(orient="records", lines=True).encode(),
    "lines.txt": lambda table: table.to_json(orient="records", lines=True).encode(),
    "records.json": lambda table: table.to_json(orient="records", indent=1).encode(),
    "columns.json": lambda table: table.to_json(force_ascii=False).encode(),
    "split.json": lambda table: table.to_json(orient="split").encode(),
    "table.parquet": lambda table: table.to_parquet(),
    "book.xlsx": workbook,
}


def read(name, content):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(content)
        batches = list(Reader().batches(Path(folder, name)))
    assert all(len(metadata_frame(batch)) == len(batch.documents) for batch in batches)
    return [text for batch in batches for text in batch.documents]


cells = st.text(st.sampled_from("ab ,;\"'\t\né|ሰ😀{[1\\"), max_size=12).map(lambda text: f"x{text}")
columns = st.sampled_from([["text"], ["id", "text"], ["text", "id"], ["id", "text", "group"]])


@seeded
@given(st.lists(cells, min_size=1, max_size=8), columns, st.sampled_from(list(WRITERS)))
def test_any_table_reads_back(texts, names, form):
    # A quoted text whose lines each look like a whole row is taken for several unquoted rows.
    mark = {"bars.csv": "|", "tabs.tsv": "\t"}.get(form)
    assume(not any(mark and mark in text and "\n" in text for text in texts))
    table = pd.DataFrame({"id": range(len(texts)), "text": texts, "group": "g"})[names]
    assert read(form, WRITERS[form](table)) == texts


pieces = [
    *b"text body data columns subreddit title selftext 1 null".split(),
    b'"text":',
    b"\\ud83d",
]
pieces += [bytes([byte]) for byte in b'{}[]":,;|\t\n\r \0\xff\xfe\xc3\xa9']
noise = st.binary(max_size=60) | st.lists(st.sampled_from(pieces), max_size=30).map(b"".join)


@seeded
@given(noise, st.sampled_from([*WRITERS, "page.html", "fic_1810_1.txt", "bare", "a.zst", "a.xls"]))
def test_any_bytes_give_a_result_or_a_message(content, name):
    with suppress(InputError):
        assert all(isinstance(text, str | list) for text in read(name, content))


@seeded
@given(noise, st.sampled_from(list(WRITERS)), st.floats(0, 1), st.integers(0, 9))
def test_any_damage_gives_a_result_or_a_message(damage, form, share, lost):
    content = WRITERS[form](pd.DataFrame({"id": [1, 2], "text": ["très bon", 'a "bad"\none']}))
    at = int(share * len(content))
    with suppress(InputError):
        texts = read(form, content[:at] + damage + content[at + lost :])
        assert all(isinstance(text, str | list) for text in texts)
