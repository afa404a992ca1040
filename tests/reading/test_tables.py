"""Which column, sheet and rows of a table are read."""

import io
import json
import zipfile

import pandas as pd
import pytest

import socialsent_lib as ss


def workbook(**sheets):
    content = io.BytesIO()
    with pd.ExcelWriter(content, engine="openpyxl") as book:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(book, sheet_name=name, index=False, header=False)
    return content.getvalue()


@pytest.mark.parametrize(
    "table",
    [
        "id,review,owner_reply\n1,Awful food,Thank you for your kind feedback",
        "id,review,owner_reply\n1,Awful,Thank you for your kind feedback",
        "id,opinion,owner_reply\n1,Awful food,Thank you for all your kind feedback",
        "make,body,review\nFord,sedan,An awful car",
        "make,body,opinion\nFord,sedan,An awful car",
        "question,answer\nHow kind were the staff?,awful\nHow kind were the staff?,bad",
        "review,response\nAwful food,So sorry",
        "text,story\nyes,An awful car to drive",
    ],
)
def test_two_columns_that_could_be_the_text_are_refused(table, saved, texts_of):
    with pytest.raises(ss.InputError, match=r'cannot tell which column.*Try text="'):
        texts_of(saved("a.csv", table))


@pytest.mark.parametrize(
    "header",
    ["post,who,when,story", "comments,who,when,review", "id,title,when,story", "a,b,c,reviewText"],
)
def test_the_one_column_of_prose_is_read(header, saved, texts_of):
    row = "17,Ann Lee,Thu Apr 28 21:23:26 +0000 2022,it was an awful car to drive"
    assert texts_of(saved("a.csv", f"{header}\n{row}")) == ["it was an awful car to drive"]


def test_prose_without_spaces_is_found(saved, texts_of):
    assert texts_of(saved("a.csv", "cat,words\n书,这本书非常好看推荐给大家")) == [
        "这本书非常好看推荐给大家"
    ]


@pytest.mark.parametrize(
    "other", [[["comments"], ["bad"]], [["Variable", "Type"], ["remark", "Text"]]]
)
def test_several_sheets_need_a_choice(other, saved, texts_of):
    path = saved("a.xlsx", workbook(**{"2020": [["comment"], ["good"]], "2021": other}))
    with pytest.raises(ss.InputError, match=r'2020, 2021.*sheet="2020"'):
        texts_of(path)
    assert texts_of(path, sheet="2020") == ["good"]
    with pytest.raises(ss.InputError, match="no sheet named '2022'"):
        texts_of(path, sheet="2022")


def test_a_sheet_named_codebook_is_left_out(saved):
    content = workbook(Codebook=[["Variable", "Type"], ["q", "Text"]], Data=[["q"], ["good"]])
    corpus = ss.read_corpus(saved("a.xlsx", content))
    assert (corpus.words, corpus.provenance["skipped"]) == (["good"], {"other sheets": 1})
    assert corpus.provenance["read_as"] == ["column 'q'", "sheet 'Data'"]


def test_a_line_break_in_a_cell(saved, texts_of):
    path = saved("a.xlsx", workbook(Data=[["text"], ["good_x000D_\nfilm"]]))
    assert texts_of(path)[0].split() == ["good", "film"]


@pytest.mark.parametrize("end", [b"<row r=", b""])
def test_a_damaged_sheet_is_refused(end, tmp_path, texts_of):
    whole = zipfile.ZipFile(io.BytesIO(workbook(Data=[["text"], ["good"], ["bad"]])))
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as cut:
        for name in whole.namelist():
            part, found, _ = whole.read(name).partition(b'<row r="3"')
            cut.writestr(name, part + end if found else part)
    with pytest.raises(ss.InputError, match="damaged"):
        texts_of(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("top", "count"),
    [
        ('Progress,Q1\nProgress,Any comment?\n"{""ImportId"":""a""}","{""ImportId"":""b""}"\n', 2),
        ("ResponseId,Q1\nResponse ID,What did you think of it?\n", 1),
        ("Respondent ID,What did you think?\n,Open-Ended Response\n", 1),
        ("id,text\nid,text\n", 1),
    ],
)
def test_further_header_rows_are_no_respondents(top, count, saved, tokens_of):
    corpus = ss.read_corpus(saved("a.csv", f"{top}100,a good film\n"))
    assert tokens_of(corpus) == [["a", "good", "film"]]
    assert corpus.provenance["skipped"] == {"header rows": count}


@pytest.mark.parametrize("delimiter", "\t|")
@pytest.mark.parametrize("last", ['an end"', 'a "word" within', "no other mark"])
def test_a_late_quotation_mark_in_an_unquoted_table(delimiter, last, saved, texts_of):
    texts = ["plain"] * 251 + ['"A start', "between", last]
    rows = (f"{at}{delimiter}{text}\n" for at, text in enumerate(["text", *texts]))
    assert texts_of(saved("a.tsv", "id" + "".join(rows)[1:])) == texts


def test_a_quoted_tsv_that_is_cut_short(saved, texts_of):
    with pytest.raises(ss.InputError, match="line 3: a quotation mark"):
        texts_of(saved("a.tsv", 'id\ttext\n1\tgood\n2\t"first line\nsecond li'))


def test_keys_that_are_data_do_not_become_columns(saved):
    records = ({"text": "good", "votes": {f"u{at}": 1, "all": 2}} for at in range(2000))
    path = saved("a.jsonl", "\n".join(map(json.dumps, records)))
    corpus = ss.read_corpus(path)
    assert list(corpus.metadata) == ["file", "votes.all"]
    assert corpus.provenance["skipped"] == {"rare JSON fields": 2000}
    assert ss.read_corpus(path, keep=["votes.u7"]).metadata["votes.u7"].count() == 1


@pytest.mark.parametrize(
    "content",
    [
        '{"data":[{"text":"good"},{"text":"bad"}]}',
        '{"count": 2, "reviews": [{"text":"good"},\n{"text":"bad"}\n]}',
        '{"data":[{"text":"good"}],"meta":{}}\n{"data":[{"text":"bad"}],"meta":{}}',
        '{"r1": "good", "r2": "bad"}',
        '["good", "bad"]',
        '{"text": "good"}\n{"text": "b…", "extended_tweet": {"full_text": "bad"}}',
    ],
)
def test_records_within_json(content, saved, texts_of):
    assert texts_of(saved("a.json", content)) == ["good", "bad"]


def test_several_lists_in_json_are_refused(saved, texts_of):
    with pytest.raises(ss.InputError, match="several lists of records: train, test"):
        texts_of(saved("a.json", '{"train":[{"text":"good"}],"test":[{"text":"bad"}]}'))
