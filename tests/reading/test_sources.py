import bz2
import gzip
import json
import lzma

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import socialsent_lib as ss
from socialsent_lib.reading import streams
from socialsent_lib.reading.sources import Reader, reading_summary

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
    "records.txt": JSONL.encode(),
    "table.txt": CSV.encode(),
    "bars.csv": TABLE.to_csv(index=False, sep="|").encode(),
    "wrapped.json": f'{{"message": "ok", "data": {TABLE.to_json(orient="records")}}}'.encode(),
    **{
        f"{orient}.json": TABLE.to_json(orient=orient).encode()
        for orient in ("columns", "index", "split", "table", "values")
    },
    "lists.json": json.dumps(TABLE.to_dict("list"), indent=1).encode(),
    "a.csv.gz": gzip.compress(CSV.encode()),
    "a.csv.bz2": bz2.compress(CSV.encode()),
    "a.jsonl.xz": lzma.compress(JSONL.encode()),
    "RC_2014-01.zst": streams.zstd.compress(JSONL.encode()),
    "a.parquet": TABLE.to_parquet(),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_texts(name, saved, texts_of):
    assert texts_of(saved(name, FORMS[name])) == TEXTS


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


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("raw.tsv", 'id\ttext\n1\t"Half a quote\n2\tnext "one"\n', ['"Half a quote', 'next "one"']),
        ("one.csv", "text\nHello, world\n\nBye\n", ["Hello, world", "", "Bye"]),
        ("fic_1810_87.txt", "@@87\t\t\ndid\tdo\tvdd\nn't\tn't\txx\n", [" didn't"]),
        ("excel.txt", "id\treview\n1\tgood\n2\tbad\n", ["good", "bad"]),
        ("labels.txt", "1\tpos\tit is good\n2\tneg\tit is bad\n", ["it is good", "it is bad"]),
        ("indented.txt", "\tOne\n\tTwo\n", ["\tOne", "\tTwo"]),
        ("stage.txt", "[Enter Hamlet]\n{aside}\n", ["[Enter Hamlet]", "{aside}"]),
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
def test_files_as_people_type_them(name, content, expected, saved, texts_of):
    assert texts_of(saved(name, content)) == expected


def test_windows_text_after_a_megabyte_of_ascii(saved, texts_of):
    path = saved("a.txt", b"plain line\n" * 150_000 + TEXTS[0].encode("cp1252"))
    assert texts_of(path)[-1] == TEXTS[0]


def test_the_unit_of_plain_text(tmp_path, saved):
    paragraph = (
        "\n".join(["the quick brown fox goes on and on past the margin of the"] * 4) + " page."
    )
    saved("books/a.txt", f"{paragraph}\n\n{paragraph}\n")
    saved("books/b.txt", "one line\nand another\n")
    saved("books/.DS_Store", b"\0\1")
    folder, glob = (ss.read_corpus(str(tmp_path / name)) for name in ("books", "books/*.txt"))
    assert folder.metadata["file"].tolist() == ["a.txt", "b.txt"]
    assert glob.metadata["file"].tolist() == ["a.txt", "a.txt", "b.txt", "b.txt"]
    assert glob.provenance["read_as"][:2] == ["a document a line", "a document a paragraph"]
    assert len(ss.read_corpus(tmp_path / "books", unit="line")) == 11


def test_coha_names_give_genre_and_year(saved):
    metadata = ss.read_corpus(saved("fic_1810_8641.txt", "words")).metadata
    assert metadata.loc[0, ["genre", "year"]].tolist() == ["fic", "1810"]


def test_a_reddit_dump_is_cleaned_and_counted(saved, tokens_of):
    rows = [
        ("a", "&gt; quoted\n\n[nice link](http://x.example/a_(b)) &amp; more", "1400000000"),
        ("Talbot", "kept", 1400000000),
        ("b", "[removed]", 1),
        ("[deleted]", "gone", 1),
        ("AutoModerator", "rules", 1),
    ]
    keys = ("author", "body", "created_utc")
    lines = (json.dumps(dict(zip(keys, row, strict=True), subreddit="s", ups=1)) for row in rows)
    corpus = ss.read_corpus(saved("RC_2014-05", "\n".join(lines)))
    assert tokens_of(corpus) == [["nice", "link", "more"], ["kept"]]
    assert corpus.metadata["created_utc"][:2].tolist() == ["1400000000"] * 2
    assert corpus.provenance["skipped"] == {
        "deleted comments or users": 2,
        "comments by bots": 1,
        "quoted lines": 1,
    }
    posts = pd.DataFrame({"title": ["Head"], "selftext": ["[deleted]"], "subreddit": ["s"]})
    assert tokens_of(ss.read_corpus(posts)) == [["head"]]


def test_a_convokit_folder(tmp_path, saved):
    saved("index.json", "{}")
    saved("utterances.jsonl", json.dumps({"text": "hi", "meta": {"subreddit": "s"}}))
    assert ss.read_corpus(tmp_path, keep=["subreddit"]).metadata.iloc[0].tolist() == ["s"]


def test_a_few_malformed_lines_are_counted(saved, caplog):
    corpus = ss.read_corpus(saved("a.jsonl", JSONL + '{"Review_Text": "cut'))
    assert (corpus.documents, corpus.provenance["skipped"]) == (3, {"malformed JSON lines": 1})
    assert caplog.text.count("1 malformed") == 1


@pytest.mark.parametrize(
    "name", [name for name in FORMS if name.endswith(("z", "z2", "zst", "et"))]
)
def test_a_truncated_archive_is_an_error(name, saved):
    with pytest.raises(ss.InputError, match=r"cut short|Parquet"):
        ss.read_corpus(saved(name, FORMS[name][:-8]))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,text\n1,two, parts\n", "line 2: 3 fields"),
        ("a.csv", 'id,text\n1,"never closed\n2,b\n', "line 2: a quotation mark"),
        ("a.csv", "pros,cons\nit is good,it is bad\n", "Its columns are pros, cons"),
        ("a.csv", "id,text\n", "empty"),
        ("a.txt", "", "empty"),
        ("a.jsonl", "plain\nwords\n" + JSONL[: JSONL.index("\n")], "2 of 3 lines"),
        ("a.txt", bytes(range(256)), "not a text file"),
        ("a.xlsx", "not a workbook", "Excel"),
        ("a.pdf", "%PDF", "cannot be read"),
    ],
)
def test_bad_input_names_its_cause(name, content, message, saved):
    with pytest.raises(ss.InputError, match=message):
        ss.read_corpus(saved(name, content))


def test_a_named_encoding_is_used(saved, texts_of):
    assert texts_of(saved("a.txt", "фильм".encode("cp1251")), encoding="cp1251") == ["фильм"]


def test_the_real_pushshift_dump(mirror):
    corpus = ss.read_corpus(ss.datasets.fetch("pushshift_sample") / "RC_2005-12.zst")
    assert len(corpus) == 1075
    assert corpus.provenance["skipped"]["deleted comments or users"] >= 105


def test_the_report_says_what_was_read(saved):
    reader = Reader()
    list(reader.batches(saved("a.csv", FORMS["title.csv"].decode().encode("cp1252"))))
    report = reader.report()
    assert report["skipped"] == {"title lines": 2, "empty rows": 2}
    assert reading_summary(report) == "Read column 'Review_Text', encoding cp1252."


@pytest.mark.parametrize(
    "source",
    [
        {"r1": "so awful", "second": "good"},
        {"text": ["so awful", "good"], "stars": [1, 5]},
        {"a": {"text": "so awful"}, "b": {"text": "good"}},
        [{"id": 1, "text": "so awful"}, {"id": 2, "text": "good"}],
        np.array([["so awful"], ["good"]]),
        np.array([[1, "so awful"], [2, "good"]], object),
        np.array(["so awful", "good"]),
        [["so awful"], ["good"]],
        (text for text in ["so awful", "good"]),
        pa.table({"review": ["so awful", "good"]}),
    ],
)
def test_texts_in_memory(source, texts_of):
    assert texts_of(source) == ["so awful", "good"]


@pytest.mark.parametrize(
    "source",
    [
        np.array([["it is good", "it is bad"]]),
        [("it is good", "it is bad")],
        {"praise": ["it is good", "a fine film"], "blame": ["it is bad"]},
        b"good",
        [{"good"}],
    ],
)
def test_what_is_not_one_text_a_document_is_refused(source, texts_of):
    with pytest.raises(ss.InputError):
        texts_of(source)


def test_tokens_stay_tokens(texts_of):
    tokens = [["new york", "is", "good"], [], ["bad"]]
    assert texts_of(tokens) == tokens


def test_a_number_is_one_group_however_it_was_saved(saved, tmp_path):
    saved("a.csv", "text,arm,part\ngood,1,1.10\n")
    saved("b.csv", "text,arm,part\nbad,1.0,1.1\n")
    saved("c.jsonl", '{"text": "fine", "arm": 1.0, "part": "v1.0"}')
    metadata = ss.read_corpus(tmp_path).metadata
    assert metadata["arm"].tolist() == ["1"] * 3
    assert metadata["part"].tolist() == ["1.10", "1.1", "v1.0"]


@pytest.mark.parametrize(
    "content",
    [
        "author,score,created,link,body\nu/a,1,1,x,kept\nu/AutoModerator,1,1,x,rules\n"
        "u/b,1,1,x,[ Removed by Reddit ]\nu/[deleted],1,1,x,gone\nu/c,1,1,x,> quoted\n",
        "\n".join(
            json.dumps({"text": text, "speaker": speaker, "meta": {"subreddit": "s"}})
            for speaker, text in [("a", "> so\nkept"), ("AutoModerator", "no"), ("b", "[deleted]")]
        ),
    ],
)
def test_reddit_in_other_layouts_is_cleaned(content, saved, tokens_of):
    assert tokens_of(ss.read_corpus(saved("a.txt", content))) == [["kept"]]


def test_reddit_posts_after_a_chunk_of_comments(saved, texts_of, monkeypatch):
    comment, post = {"body": "reply"}, {"title": "Head", "selftext": "story"}
    records = (record | {"subreddit": "s"} for record in (comment, comment, post))
    path = saved("a.jsonl", "\n".join(map(json.dumps, records)))
    assert texts_of(path) == ["reply", "reply", "Head\nstory"]
    monkeypatch.setattr(streams, "_CHUNK_ROWS", 2)
    assert texts_of(path) == ["reply", "reply", "Head\nstory"]
