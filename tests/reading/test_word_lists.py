import pandas as pd
import pytest

import socialsent_lib as ss
from socialsent_lib.reading.word_lists import concepts, word_list

WORDS = ["tax*", "illegal alien", "null"]
CONCEPTS = {"migration": ["immigra*", "illegal alien"], "taxes": ["tax*"]}


@pytest.mark.parametrize(
    "content",
    [
        "tax*\nillegal alien\nnull",
        "\ufeff tax* \r\n\r\n# a comment, with a comma\r\nillegal alien\r\nnull\r\ntax*\r\n",
        'tax*, "illegal alien"\nnull,',
        "tax*;illegal alien;null",
        "* tax*\n* illegal alien\n* null",
        "1. tax*\n2. illegal alien\n3. null",
        "Word\ntax*\nillegal alien\nnull",
        "My own list\n\ncount;word\n3;tax*\n4;illegal alien\n5;null\n12;Total",
        "tax*,2\nillegal alien,-1\nnull,0",
    ],
)
def test_word_lists_as_people_write_them(content, tmp_path):
    (tmp_path / "w.txt").write_text(content, "utf-8")
    assert word_list(tmp_path / "w.txt") == word_list(str(tmp_path / "w.txt")) == WORDS
    assert concepts(tmp_path / "w.txt") == {word: [word] for word in WORDS}


@pytest.mark.parametrize(
    "content",
    [
        "concept,pattern\nmigration,immigra*\ntaxes,tax*\nmigration,illegal alien",
        "Pattern;Concept\nimmigra*;migration\nillegal alien;migration\ntax*;taxes",
        'concept,words\nmigration,"immigra*, illegal alien"\ntaxes,tax*',
        "concept,pattern\nmigration,immigra*\n,illegal alien\ntaxes,tax*",
        "sep=;\nconcept;pattern\nmigration;immigra*\nMigration;illegal  alien\ntaxes;tax*",
        "migration,immigra*\nmigration,illegal alien\ntaxes,tax*",
        "group,term\nmigration,immigra*\nmigration,illegal alien\ntaxes,tax*",
        "topic,query\nmigration,immigra*|illegal alien\ntaxes,tax*",
        "migration: immigra*, illegal alien\ntaxes: tax*",
    ],
)
def test_concepts_as_people_write_them(content, tmp_path):
    (tmp_path / "w.csv").write_text(content)
    assert concepts(tmp_path / "w.csv") == CONCEPTS


def test_concepts_in_json(tmp_path):
    (tmp_path / "w.json").write_text(
        '{"migration": ["immigra*", "illegal alien"], "taxes": "tax*"}'
    )
    assert concepts(tmp_path / "w.json") == CONCEPTS


@pytest.mark.parametrize(
    "content",
    [
        "word,class,score\nmurder,N,3\nsun,P,2",
        "murder,bad,3\nsun,good,2",
        "word,is_negative,score\nmurder,1,3\nsun,0,2",
    ],
)
def test_strengths_beside_signs_that_cannot_be_read_are_refused(content, tmp_path):
    (tmp_path / "l.csv").write_text(content)
    with pytest.raises(ss.InputError, match="has no signs, and") as refusal:
        ss.load_lexicon(tmp_path / "l.csv")
    named = str(refusal.value).split('"')[-2]
    assert ss.load_lexicon(tmp_path / "l.csv", score=named).table["score"]["murder"] == 3


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("l.json", '{"word": {"0": "good", "1": "bad"}, "score": {"0": 1, "1": -1}}'),
        ("l.json", '{"word": ["good", "bad"], "score": [1, -1]}'),
        ("l.json", '[["good", 1], ["bad", -1]]'),
        ("l.jsonl", '{"word": "good", "score": 1}\n{"word": "bad", "score": -1}'),
    ],
)
def test_a_table_of_scores_in_json(name, content, tmp_path):
    (tmp_path / name).write_text(content)
    assert ss.load_seeds(tmp_path / name).signed == {"good": 1, "bad": -1}


def test_liwcs_conditional_entries_are_counted(tmp_path):
    (tmp_path / "l.dic").write_text("%\n1\tposemo\n2\tnegemo\n%\nkind\t<of>3/1\nbad\t2\ngood\t1")
    skipped = ss.load_lexicon(tmp_path / "l.dic").provenance["skipped"]
    assert skipped == {"conditional or unknown categories": 1}


def test_a_workbook_of_words(tmp_path):
    pd.DataFrame({"phrase": WORDS}).to_excel(tmp_path / "w.xlsx", index=False)
    assert word_list(tmp_path / "w.xlsx") == WORDS


def test_a_string_is_a_word_unless_it_looks_like_a_file():
    assert word_list("profit warning") == ["profit warning"]
    assert word_list(iter(["a", "b", "a"])) == ["a", "b"] and word_list(None) == []
    assert concepts({"taxes": "tax*"}) == {"taxes": ["tax*"]}
    with pytest.raises(ss.InputError, match=r"absent\.txt: no such file"):
        word_list("absent.txt")
    with pytest.raises(ss.InputError, match="not nan"):
        word_list(["a", float("nan")])
