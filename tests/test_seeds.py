import pytest

import socialsent_lib as ss

CLEAN = ss.Seeds({"calm*": 1, "null": 1}, {"panic": 1})


@pytest.mark.parametrize(
    "content",
    [
        "word,polarity\ncalm*,positive\nnull,positive\npanic,negative\n",
        "\ufeffWord ; Polarity\r\n Calm* ;Positive\r\nNULL;+1\r\nnull;1,0\r\n\r\nPANIC;−1\r\n",
        "calm*,positive\nnull,positive\npanic,negative",
        "calm*,1\nnull,1\npanic,–1",
        "My seeds\n\npolarity\tword\npos\tcalm*\npos\tnull\nneg\tpanic\n",
        "positive,negative\ncalm*,panic\nnull,\n",
        "positive,calm*,null\nnegative,panic,\n",
        "positive: calm*, null\nnegative: panic\n",
        "polarity,words\npositive,calm*; null\nnegative,panic\n",
        'polarity,words\npositive,"calm*, null"\nnegative,panic\n',
        "id,word,count,polarity\n1,calm*,9,positive\n2,null,8,positive\n3,panic,7,negative\n",
        "word,polarity,weight\ncalm*,positive,1\nnull,positive,1\npanic,negative,1\n",
        "word,polarity\ncalm*,positive\nnull,positive\npanic,negative\nTotal,3\n",
    ],
)
def test_seed_files_as_people_write_them(content, tmp_path):
    (tmp_path / "s.csv").write_text(content, "utf-8")
    assert ss.load_seeds(tmp_path / "s.csv") == CLEAN


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,polarity\ncalm,positive\n", "no negative seed"),
        ("word,polarity\ncalm,positive\nCalm,negative\n", "both poles: calm"),
        ("word,polarity\ncalm,positive\npanic,maybe\n", "line 3"),
        ("word,polarity\ncalm,positive\npanic,\n", "line 3"),
        ("calm\npanic\n", "two columns"),
    ],
)
def test_a_bad_seed_file_names_its_cause(content, message, tmp_path):
    (tmp_path / "s.csv").write_text(content)
    with pytest.raises(ss.InputError, match=message):
        ss.load_seeds(tmp_path / "s.csv")


def test_a_missing_seed_is_named_with_near_spellings(space):
    lexicon = ss.induce(space, seeds=ss.Seeds(["good", "exellent"], ["bad"]))
    assert lexicon.provenance["seeds_missing"] == ["exellent"]
    assert "exellent (near: excellent)" in lexicon.provenance["notes"][-1]


def test_diagnostics_catch_a_seed_in_the_wrong_pole(space):
    seeds = ss.Seeds("good lovely perfect happy vile", "bad horrible poor evil")
    lexicon = ss.induce(space, seeds=seeds)
    assert lexicon.seed_diagnostics().query("wrong_side").index.tolist() == ["vile"]


def test_a_seed_of_two_words_becomes_a_phrase(reviews):
    assert ss.induce(reviews, seeds=ss.Seeds(["we enjoy"], ["bad"])).table["seed"]["we enjoy"]


def test_a_seeds_file_is_not_told_of_options_that_it_cannot_have(space, tmp_path):
    (tmp_path / "s.csv").write_text("word,mine,yours\ngood,1,2\nbad,-1,-3\n")
    assert ss.load_seeds(tmp_path / "s.csv", score="yours").signed == {"good": 2, "bad": -3}
    with pytest.raises(ss.InputError, match=r"mine, yours\. Save the table .* word and polarity"):
        ss.induce(space, seeds=tmp_path / "s.csv")
