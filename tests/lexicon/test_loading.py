import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import socialsent_lib as ss
from socialsent_lib.analysis.gold import load_gold
from socialsent_lib.reading.word_lists import concepts

SIGNS = {"good": 1, "bad": -1}
LOUGHRAN = (
    "Word,Seq_num,Word Count,Word Proportion,Doc Count,Negative,Positive,Uncertainty,Source\n"
    "GOOD,1,300,1.2E-08,96,0,2009,0,12of12inf\nBAD,2,9,3E-10,1,2009,0,0,12of12inf\n"
    "MAYBE,3,9,3E-10,1,0,0,2009,12of12inf\nREMOVED,4,9,3E-10,1,-2020,0,0,12of12inf\n"
)
NRC = (
    "good\tjoy\t1\ngood\tnegative\t0\ngood\tpositive\t1\n"
    "bad\tanger\t1\nbad\tfear\t1\nbad\tnegative\t1\nbad\tpositive\t0\n"
)
MPQA = (
    "type=weaksubj len=1 word1=bad pos1=adj stemmed1=n priorpolarity=negative\n"
    "type=strongsubj len=1 word1=good pos1=adj stemmed1=n m priorpolarity=positive\n"
    "type=weaksubj len=1 word1=good pos1=noun stemmed1=n priorpolarity=positive\n"
)
LIWC = "%\n1\taffect\n2\tposemo\n03\tnegemo\n4\tnegate\n%\nhapp*\t1\t2\nbad\t1\t03\nnever\t4\n"
RATINGS = ",Word,V.Mean.Sum,V.SD.Sum,A.Mean.Sum\n1,bad,2,1.1,6\n2,good,8,0.9,4\n3,chair,5,1,2\n"


@pytest.fixture
def load(tmp_path):
    def load(content, name="l.csv", **options):
        (tmp_path / name).write_text(content, "utf-8")
        return ss.load_lexicon(tmp_path / name, **options)

    return load


@pytest.mark.parametrize(
    ("name", "content", "scores"),
    [
        ("l.csv", "word,count,sentiment_score\nbad,300,-0.8", {"bad": -0.8}),
        ("l.csv", "id,term,freq,tone\n1,bad,300,-2\n2,good,9,1", {"bad": -2, "good": 1}),
        ("l.csv", "1,bad,-2\n2,good,1", {"bad": -2, "good": 1}),
        ("l.csv", "word,pos,score\nbad,adj,-1\nbad,noun,-3", {"bad": -2}),
        ("l.csv", "word,score\nbad,−1\nclichés,-2", {"bad": -1, "clichés": -2}),
        ("l.csv", "Word,Negative\nLOSS,2009\nSUN,0\nGONE,-2020", {"loss": -1, "sun": 0, "gone": 0}),
        ("l.csv", "word,negativity\nloss,0.9", {"loss": -0.9}),
        ("l.csv", "id,word,emotion,flag\n1,war,anger,1\n2,war,negative,1", {"war": -1}),
        ("l.csv", "word,stars\nawful,1\nfine,5", {"awful": -2, "fine": 2}),
        ("l.csv", "word,score\ngood,1\nbad,-1\nTotal,0\nMade in 2020,", SIGNS),
        ("l.csv", LOUGHRAN, SIGNS | {"maybe": 0, "removed": 0}),
        ("l.csv", "Entry,Source,Positiv,Negativ\nGOOD,H4,Positiv,\nBAD,H4,,Negativ", SIGNS),
        ("l.csv", "word,PosScore,NegScore\nbad,0.25,0.75", {"bad": -0.5}),
        ("l.txt", NRC, SIGNS),
        ("l.txt", "Word\tEmotion\tScore\n" + NRC, SIGNS),
        ("l.txt", "Word\tEmotion\tScore\nmurder\tanger\t1\nmurder\tnegative\t1", {"murder": -1}),
        ("l.csv", "word,sentiment\nbad,fear\nbad,negative\ngood,positive\nsoon,trust", SIGNS),
        ("l.csv", "word,polarity,score\nbad,negative,3", {"bad": -3}),
        ("l.csv", "word,polarity,score\nbad,negative,-3\nok,neutral,0", {"bad": -3, "ok": 0}),
        ("l.csv", "word,polarity,weight\nbad,-1,3\ngood,1,2", {"bad": -3, "good": 2}),
        ("l.csv", "bad,negative,3\ngood,positive,2", {"bad": -3, "good": 2}),
        ("l.csv", "word,count,label\nbad,30,negative\ngood,20,positive", SIGNS),
        ("l.csv", "word,valence\nbad,2.5\ngood,7.5", {"bad": -2.5, "good": 2.5}),
        ("l.csv", "word,score\nmoord,1.5\nzon,8", {"moord": -3.5, "zon": 3}),
        ("l.csv", "word,valence\ngood,1.5\nsun,4", {"good": 1.5, "sun": 4}),
        ("l.csv", "word,label\nbad,0\ngood,1", {"bad": -0.5, "good": 0.5}),
        ("l.csv", "good,2\nlove,4", {"good": 2, "love": 4}),
        ("l.csv", "Positive words,Negative words\ngood,bad", SIGNS),
        ("l.txt", "good 1\nbad -1\nno fun -2", SIGNS | {"no fun": -2}),
        ("negative-words.txt", "; a comment\n;\nbad\nvile", {"bad": -1, "vile": -1}),
        (
            "l.txt",
            "Müll|NN\t-0.5\tMülls\nfein|ADJX\t0.2",
            {"müll": -0.5, "mülls": -0.5, "fein": 0.2},
        ),
        ("l.tff", MPQA, SIGNS),
        ("l.dic", LIWC, {"happ*": 1, "bad": -1}),
        ("l.xml", '<a><word form="bad" polarity="-1" subjectivity="0.4"/></a>', {"bad": -1}),
        ("l.json", '{"positive": ["good"], "negative": ["bad"]}', SIGNS),
        ("l.json", '[{"word": "good", "score": 1}, {"word": "bad", "score": -1}]', SIGNS),
        ("l.csv", "word,score\ngood,1\nbad,-1\ntotal,0", SIGNS | {"total": 0}),
        ("l.csv", "GOOD,1\nBAD,-1\nTOTAL,2", SIGNS | {"total": 2}),
    ],
)
def test_the_lexicons_that_people_own(load, name, content, scores):
    assert load(content, name).table["score"].to_dict() == scores


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (RATINGS, 'which column holds the scores.*score="V.Mean.Sum"'),
        ("word,count\nbad,300\ngood,20", "which column holds the scores"),
        ("bad,300,-0.8\ngood,20,0.5", "which column holds the scores"),
        ("word,score_2019,score_2020\nbad,-1,-2", "which column holds the scores"),
        ("word,positive,negative\nbad,12,300", "which column holds the scores"),
        ("english,french,score\nbad,mauvais,-1", "which column holds the words"),
        ("word,emotion,score\nbad,anger,0.5\nbad,fear,0.2", "categories are anger, fear"),
        ("word,polarity,score\nmalo,negativo,3", "line 2: 'negativo'"),
        ("word,score\ngood,2\nbad,3", "neutral="),
        ("word,score\ngood,2\nbad,-2\nvile,very", "line 4: 'very'"),
        ("word,score\ngood,2\nbad,-inf", "line 3"),
    ],
)
def test_an_ambiguous_lexicon_is_refused(load, content, message):
    with pytest.raises(ss.InputError, match=message):
        load(content)


def test_a_named_column_of_ratings_is_centred(load):
    lexicon = load(RATINGS, score="v.mean.sum")
    assert lexicon.table["score"].to_dict() == {"good": 3, "chair": 0, "bad": -3}
    assert lexicon.table["label"].tolist() == ["positive", "neutral", "negative"]
    assert "scores from column 'V.Mean.Sum' less 5" in lexicon.provenance["read_as"]
    assert load(RATINGS, score="V.Mean.Sum", neutral=0).table["score"]["bad"] == 2
    assert load(NRC, "l.txt", score="anger").table["score"].to_dict() == {"bad": 1}


@pytest.mark.parametrize(
    "content", ["good,1\nbad,-1\nTotal,0", "GOOD,1\nBAD,-1\nTOTAL,0", "Good,1\nBad,-1\nTotal,"]
)
def test_a_last_row_of_totals_is_skipped_and_counted(load, content):
    lexicon = load("word,score\n" + content)
    assert lexicon.table["score"].to_dict() == SIGNS
    assert lexicon.provenance["skipped"] == {"rows of totals": 1}


def test_our_rule_labels_a_row_of_ours_that_has_lost_its_label(load):
    lexicon = load("word,score,std,label,count,seed\ngood,2,0.1,,9,False\nso,0.1,0.5,,9,False")
    assert lexicon.table["label"].tolist() == ["positive", "neutral"]


def test_wildcards_score(load):
    scores = load(LIWC, "l.dic").score(["happiness", "bad", "badge"])
    assert scores["score"].fillna(0).tolist() == [1, -1, 0]


def test_only_the_negative_rows_of_ours_stay_negative(lexicon, tmp_path):
    lexicon.save(tmp_path / "l.csv")
    rows = lexicon.table.query("score < 0")
    rows.to_csv(tmp_path / "l.csv")
    for _ in ("with its companion", "without"):
        assert ss.load_lexicon(tmp_path / "l.csv").score(rows.index.tolist())["score"].max() < 0
        (tmp_path / "l.socialsent.json").unlink(missing_ok=True)


def test_further_columns_of_ours_keep_their_types(lexicon, tmp_path):
    table = lexicon.table.assign(shift=0.25, forms="=a, b")
    ss.Lexicon(table).save(tmp_path / "l.csv")
    assert ss.load_lexicon(tmp_path / "l.csv").table.equals(table)


def test_gold_ratings_are_centred_too():
    assert load_gold({"good": 8, "bad": 2}).labels.to_dict() == SIGNS


def test_a_folder_is_one_lexicon(tmp_path):
    (tmp_path / "a.txt").write_text("fein|ADJX\t0.2\tfeine\n")
    (tmp_path / "b.txt").write_text("mies|ADJX\t-0.4\n")
    scores = ss.load_lexicon(tmp_path).table["score"]
    assert scores.to_dict() == {"fein": 0.2, "feine": 0.2, "mies": -0.4}


def test_a_companion_of_other_words_is_not_used(lexicon, load, tmp_path):
    lexicon.save(tmp_path / "l.csv")
    other = load("word,score\nzebra,1\nyak,-1\n")
    assert "tokens" not in other.provenance and not other.evidence.words


def test_a_companion_serves_a_few_of_its_rows(lexicon, tmp_path):
    lexicon.save(tmp_path / "l.csv")
    for rows in (lexicon.table.iloc[1:2], lexicon.table.query("score < 0")):
        rows.to_csv(tmp_path / "l.csv")
        assert ss.load_lexicon(tmp_path / "l.csv").provenance["tokens"]


@pytest.mark.parametrize("key", ["format_version", "provenance", "sample", "evidence", "seeds"])
def test_a_companion_with_a_key_missing(lexicon, tmp_path, key):
    lexicon.save(tmp_path / "l.csv")
    saved = json.loads((tmp_path / "l.socialsent.json").read_text("utf-8"))
    del (saved if key in saved else saved["provenance"])[key]
    (tmp_path / "l.socialsent.json").write_text(json.dumps(saved))
    with pytest.raises(ss.InputError, match=r"l\.socialsent\.json is damaged"):
        ss.load_lexicon(tmp_path / "l.csv")


def test_a_vader_export_loads_as_nltk_loads_it(lexicon, tmp_path):
    lexicon.export(tmp_path / "vader.txt", "vader")
    rows = [
        line.strip().split("\t")[:2] for line in (tmp_path / "vader.txt").read_text().split("\n")
    ]
    assert float(dict(rows)["superb"]) > 0


PIECES = [
    *["word", "score", "polarity", "positive", "negative", "anger", "good", "bad", "Total", "std"],
    *["word,score,std,label,count,seed\n", "%\n", "a|NN\t0.5", "priorpolarity=", "concept", "inf"],
    *[*',,,\t;"\n\n\n {}[]:*-', "1", "-2", "0.5", "1e400", '"word":', "\x00", "é"],
]
CONTENT = st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=30).map(
    lambda pieces: "".join(pieces).encode()
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(CONTENT, st.sampled_from(["csv", "txt", "json", "dic", "xml", "xlsx", "csv.gz"]))
@example(b"", "csv")
def test_any_bytes_give_a_result_or_a_message(tmp_path_factory, content, suffix):
    path = tmp_path_factory.getbasetemp() / f"any.{suffix}"
    path.write_bytes(content)
    for read in (ss.load_lexicon, ss.load_seeds, concepts):
        try:
            assert read(path)
        except ss.InputError as error:
            assert path.name in str(error)
