import bz2
import csv
import gzip
import json
import lzma
import tempfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import socialsent_lib as ss
from socialsent_lib.reading import streams
from socialsent_lib.reading.sources import Reader

TEXTS = ["A naïve café, isn’t it?", 'She said "no; never"\nand left', "Très déçu by the ending"]
TABLE = pd.DataFrame({"id": [1, 2, 3], "Review_Text": TEXTS, "Stars": [1.5, 2, 3]})
CSV = TABLE.to_csv(index=False)
JSONL = TABLE.to_json(orient="records", lines=True, force_ascii=False)

FORMS = {
    "plain.csv": CSV.encode(),
    "mark.csv": CSV.encode("utf-8-sig"),
    "windows.CSV": CSV.replace("\n", "\r\n").encode("cp1252"),
    "old_mac.csv": CSV.replace("\n", "\r").encode(),
    "unicode.tsv": TABLE.to_csv(index=False, sep="\t").encode("utf-16"),
    "semicolons.csv": TABLE.to_csv(index=False, sep=";", decimal=",").encode(),
    "hint.csv": ("sep=;\n" + TABLE.to_csv(index=False, sep=";")).encode(),
    "title.csv": ("Our survey,,\nExported in May\n\n" + CSV + ",,\n\n").encode(),
    "headless.csv": TABLE.to_csv(index=False, header=False).encode(),
    "a.jsonl": JSONL.encode(),
    "wide.jsonl": JSONL.encode("utf-16"),
    "lines.json": JSONL.encode(),
    "array.json": TABLE.to_json(orient="records", indent=1).encode(),
    "array.jsonl": TABLE.to_json(orient="records").encode(),
    "a.csv.gz": gzip.compress(CSV.encode()),
    "a.csv.bz2": bz2.compress(CSV.encode()),
    "a.jsonl.xz": lzma.compress(JSONL.encode()),
    "RC_2014-01.zst": streams.zstd.compress(JSONL.encode()),
    "a.parquet": TABLE.to_parquet(),
}


def texts_of(source, **options):
    return [text for batch in Reader(**options).batches(source) for text in batch.documents]


def saved(folder, name, content):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_texts(name, tmp_path):
    assert texts_of(saved(tmp_path, name, FORMS[name])) == TEXTS


def test_a_workbook_with_a_title(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame([["About this file"]]).to_excel(
            book, sheet_name="Notes", index=False, header=False
        )
        pd.DataFrame([["Survey"]]).to_excel(book, sheet_name="Data", index=False, header=False)
        TABLE.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
    corpus = ss.read_corpus(tmp_path / "a.xlsx")
    assert corpus.digest == ss.read_corpus(TEXTS).digest
    assert corpus.metadata["Stars"].tolist() == ["1.5", "2", "3"]


cells = st.text(st.sampled_from('ab ,;"\t\né|'), max_size=12).map(lambda text: f"x{text}")


@given(st.lists(cells, min_size=1, max_size=8), st.sampled_from([",", ";", "\t", "json"]))
def test_any_text_survives_a_table(texts, delimiter):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.jsonl" if delimiter == "json" else "a.csv")
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            if delimiter == "json":
                file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
            else:
                csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
        assert texts_of(path) == texts


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("raw.tsv", 'id\ttext\n1\t"Half a quote\n2\tnext "one"\n', ['"Half a quote', 'next "one"']),
        ("one.csv", "text\nHello, world\n\nBye\n", ["Hello, world", "", "Bye"]),
        ("nul.txt", "a stray\0 byte", ["a stray\0 byte"]),
        (
            "kinds.csv",
            "answer,kind\nwe all like it,reply\nso do we all,comment\n",
            ["we all like it", "so do we all"],
        ),
        ("lines.txt", "One\r\n\r\nTwo\u2028too\n", ["One", "", "Two\u2028too"]),
        ("fic_1810_86.txt", "@@86\n\nI do n't @ @ go", ["\n\nI don't @ @ go"]),
        (
            "bare.csv",
            "We liked it a great deal.\nNot so good, we felt.\n",
            ["We liked it a great deal.", "Not so good, we felt."],
        ),
        (
            "pairs.csv",
            "We liked it a great deal.,pos\nNot so good this time round.,neg\n",
            ["We liked it a great deal.", "Not so good this time round."],
        ),
    ],
)
def test_files_as_people_type_them(name, content, expected, tmp_path):
    assert texts_of(saved(tmp_path, name, content)) == expected


def test_windows_text_after_a_megabyte_of_ascii(tmp_path):
    path = saved(tmp_path, "a.txt", b"plain line\n" * 150_000 + TEXTS[0].encode("cp1252"))
    assert texts_of(path)[-1] == TEXTS[0]


def test_the_unit_of_plain_text(tmp_path):
    paragraph = (
        "\n".join(["the quick brown fox goes on and on past the margin of the"] * 4) + " page."
    )
    saved(tmp_path, "books/a.txt", f"{paragraph}\n\n{paragraph}\n")
    saved(tmp_path, "books/b.txt", "one line\nand another\n")
    saved(tmp_path, "books/.DS_Store", b"\0\1")
    folder, glob = (ss.read_corpus(str(tmp_path / name)) for name in ("books", "books/*.txt"))
    assert folder.metadata["file"].tolist() == ["a.txt", "b.txt"]
    assert glob.metadata["file"].tolist() == ["a.txt", "a.txt", "b.txt", "b.txt"]
    assert glob.provenance["read_as"] == ["a document a line", "a document a paragraph"]
    assert len(ss.read_corpus(tmp_path / "books", unit="line")) == 11


def test_coha_names_give_genre_and_year(tmp_path):
    metadata = ss.read_corpus(saved(tmp_path, "fic_1810_8641.txt", "words")).metadata
    assert metadata.loc[0, ["genre", "year"]].tolist() == ["fic", "1810"]


def test_a_reddit_dump_is_cleaned_and_counted(tmp_path, tokens_of):
    rows = [
        ("a", "&gt; quoted\n\n[nice link](http://x.example/a_(b)) &amp; more", "1400000000"),
        ("Talbot", "kept", 1400000000),
        ("b", "[removed]", 1),
        ("[deleted]", "gone", 1),
        ("AutoModerator", "rules", 1),
    ]
    keys = ("author", "body", "created_utc")
    lines = (json.dumps(dict(zip(keys, row, strict=True), subreddit="s", ups=1)) for row in rows)
    corpus = ss.read_corpus(saved(tmp_path, "RC_2014-05", "\n".join(lines)))
    assert tokens_of(corpus) == [["nice", "link", "more"], ["kept"]]
    assert corpus.metadata["created_utc"][:2].tolist() == ["1400000000"] * 2
    assert corpus.provenance["skipped"] == {"deleted comments or users": 2, "comments by bots": 1}
    posts = pd.DataFrame({"title": ["Head"], "selftext": ["[deleted]"], "subreddit": ["s"]})
    assert tokens_of(ss.read_corpus(posts)) == [["head"]]


def test_a_convokit_folder(tmp_path):
    saved(tmp_path, "index.json", "{}")
    saved(tmp_path, "utterances.jsonl", json.dumps({"text": "hi", "meta": {"subreddit": "s"}}))
    assert ss.read_corpus(tmp_path, keep=["subreddit"]).metadata.iloc[0].tolist() == ["s"]


def test_a_few_malformed_lines_are_counted(tmp_path, caplog):
    corpus = ss.read_corpus(saved(tmp_path, "a.jsonl", JSONL + '{"Review_Text": "cut'))
    assert (corpus.documents, corpus.provenance["skipped"]) == (3, {"malformed JSON lines": 1})
    assert caplog.text.count("1 malformed") == 1


@pytest.mark.parametrize(
    "name", [name for name in FORMS if name.endswith(("z", "z2", "zst", "et"))]
)
def test_a_truncated_archive_is_an_error(name, tmp_path):
    with pytest.raises(ss.InputError, match=r"cut short|Parquet"):
        ss.read_corpus(saved(tmp_path, name, FORMS[name][:-8]))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,text\n1,two, parts\n", "line 2: 3 fields"),
        ("a.csv", 'id,text\n1,"never closed\n2,b\n', "line 2: a quotation mark"),
        ("a.csv", "pros,cons\nit is good,it is bad\n", "Its columns are pros, cons"),
        ("a.csv", "id,text\n", "empty"),
        ("a.txt", "", "empty"),
        ("a.jsonl", "plain\nwords\n" + JSONL[: JSONL.index("\n")], "2 of 3 lines"),
        ("a.txt", ("Очень хороший фильм, всем советую. " * 9).encode("cp1251"), "--encoding"),
        ("a.txt", "no mark".encode("utf-16-le"), "--encoding utf-16-le"),
        ("a.xlsx", "not a workbook", "Excel"),
        ("a.pdf", "%PDF", "cannot be read"),
    ],
)
def test_bad_input_names_its_cause(name, content, message, tmp_path):
    with pytest.raises(ss.InputError, match=message):
        ss.read_corpus(saved(tmp_path, name, content))


def test_a_named_encoding_is_used(tmp_path):
    assert texts_of(saved(tmp_path, "a.txt", "фильм".encode("cp1251")), encoding="cp1251") == [
        "фильм"
    ]


def test_the_real_pushshift_dump(mirror):
    corpus = ss.read_corpus(ss.datasets.fetch("pushshift_sample") / "RC_2005-12.zst")
    assert len(corpus) == 1075
    assert corpus.provenance["skipped"]["deleted comments or users"] >= 105
