import json
import pickle
import tempfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import socialsent_lib as ss
from socialsent_lib.lexicon.table import make_table


def test_a_label_needs_an_interval_and_is_never_given_to_a_name():
    words = ["sure", "unsure", "slight", "name", "bad"]
    table = make_table(words, [2, 3, 0.5, 2, -2], [0.2, 2, 0.1, 0.1, 0.2], name=[0, 0, 0, 1, 0])
    assert table["label"][words].tolist() == [
        "positive",
        "neutral",
        "neutral",
        "neutral",
        "negative",
    ]
    lexicon = ss.Lexicon(table.astype({"name": bool}))
    assert lexicon.top(pole="positive").index.tolist() == ["sure", "slight"]
    assert lexicon.top(1, "positive", names=True).index.tolist() == ["name"]


def test_names_are_found(lexicon):
    assert lexicon.table.query("name").index.tolist() == ["marlowe"]


def test_explain(lexicon, poles):
    why = lexicon.explain("Superb")
    assert why.signals.sum() == pytest.approx(why.entry["score"], abs=1e-3)
    assert all(
        len(words) == 3 and (words > 0).all()
        for words in map(why.evidence_words.get, ["seeds", "conjuncts"])
    )
    assert len(why.evidence_words["neighbours"]) == 5
    assert all("superb" in line for line in why.lines) and len(why.lines) == 3
    with pytest.raises(ss.InputError, match="Near: superb"):
        lexicon.explain("superbb")


def test_a_saved_lexicon_is_the_same_and_quotes_nothing(lexicon, reviews, tmp_path):
    lexicon.save(tmp_path / "l.csv")
    again = ss.load_lexicon(tmp_path / "l.csv")
    assert (tmp_path / "l.csv").read_text().startswith("word,score,std,label,count,seed")
    assert again.table.equals(lexicon.table)
    assert again.provenance == lexicon.provenance
    assert again.score(reviews).equals(lexicon.score(reviews))
    assert again.explain("grim").signals.equals(lexicon.explain("grim").signals)
    assert not again.explain("grim").lines
    assert pickle.loads(pickle.dumps(lexicon)).space is None
    (tmp_path / "l.socialsent.json").unlink()
    alone = ss.load_lexicon(tmp_path / "l.csv")
    assert alone.score(reviews).equals(lexicon.score(reviews, learned=False))


def test_a_companion_of_other_scores_is_not_used(lexicon, tmp_path, caplog):
    lexicon.save(tmp_path / "l.csv")
    lexicon.table.assign(score=-lexicon.table["score"]).to_csv(tmp_path / "l.csv")
    assert not ss.load_lexicon(tmp_path / "l.csv").evidence.words
    assert "describes other scores" in caplog.text


def test_a_lexicon_saved_again_by_a_german_spreadsheet(lexicon, tmp_path):
    flags = {
        name: lexicon.table[name].map({True: "WAHR", False: "FALSCH"}) for name in ("seed", "name")
    }
    lexicon.table.assign(**flags).to_csv(
        tmp_path / "l.csv", sep=";", decimal=",", encoding="utf-8-sig"
    )
    assert ss.load_lexicon(tmp_path / "l.csv").table.equals(lexicon.table)


ODD = [
    "null",
    "nan",
    "na",
    "true",
    "=1+1",
    "-_-",
    "@x",
    "'=x",
    "a,b",
    'say "x"',
    "word",
    "score",
    "1",
]


@given(st.lists(st.sampled_from(ODD), min_size=1, unique=True))
def test_odd_words_survive_and_are_no_formulas(words):
    lexicon = ss.Lexicon(make_table(words, range(len(words)), 0.5, 3))
    with tempfile.TemporaryDirectory() as folder:
        lexicon.save(Path(folder, "l.csv"))
        assert ss.load_lexicon(Path(folder, "l.csv")).table.equals(lexicon.table)
        cells = pd.read_csv(Path(folder, "l.csv"), dtype=str, na_filter=False)["word"]
    assert not cells.str.match("[=+@-]").any()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("socialsent.tsv", "word\t1.5\t0.2\nnull\t-2\t0.1\n"),
        ("vader.txt", "word\t1.5\t0.2\t[1, 2, 1]\r\nnull\t-2\t0.1\t[-2, -2, -2]"),
        ("object.json", json.dumps({"word": 1.5, "Null": 9, "null": -2})),
        ("own.csv", "Term;Valence\nWord;1,5\nNULL;-2\n"),
    ],
)
def test_other_peoples_lexicons(name, content, tmp_path):
    (tmp_path / name).write_text(content)
    assert ss.load_lexicon(tmp_path / name).table["score"].to_dict() == {"word": 1.5, "null": -2}


def test_exports(lexicon, tmp_path):
    lexicon.export(tmp_path / "l.tsv")
    assert ss.load_lexicon(tmp_path / "l.tsv").table["score"].equals(lexicon.table["score"])
    lexicon.export(tmp_path / "vader.txt", "vader")
    analyser = SentimentIntensityAnalyzer(str(tmp_path / "vader.txt"))
    assert (
        analyser.polarity_scores("tender")["compound"]
        > 0
        > analyser.polarity_scores("shoddy")["compound"]
    )
    assert max(map(abs, analyser.lexicon.values())) <= 4


def test_one_odd_label_spoils_no_other_and_a_lexicon_needs_words(tmp_path):
    (tmp_path / "l.csv").write_text("word,score,label\nfine,2,?\nplain,0.1,Neutral\n")
    assert ss.load_lexicon(tmp_path / "l.csv").table["label"].tolist() == ["positive", "neutral"]
    (tmp_path / "l.csv").write_text("word,score,std\n,2,1\n,1,1\n")
    with pytest.raises(ss.InputError, match="words is empty"):
        ss.load_lexicon(tmp_path / "l.csv")


def test_an_entry_named_like_a_column_is_no_header(tmp_path):
    (tmp_path / "l.tsv").write_text("ugly\t-3\t0.2\nmean\t-2\t0.1\nfine\t1\t0.1\n")
    assert ss.load_lexicon(tmp_path / "l.tsv").table.index.tolist() == ["fine", "mean", "ugly"]


def test_a_saved_lexicon_keeps_neighbours(lexicon, tmp_path):
    lexicon.save(tmp_path / "l.csv")
    saved = ss.load_lexicon(tmp_path / "l.csv").explain("superb").evidence_words["neighbours"]
    assert set(saved.index) == set(lexicon.neighbours("superb", 5).index)
