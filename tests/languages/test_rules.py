from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import socialsent_lib as ss
from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.languages import LANGUAGES, get_language
from socialsent_lib.languages.ethiopic import stem
from socialsent_lib.lexicon.guessing import PRIOR_WORDS
from socialsent_lib.lexicon.table import make_table
from socialsent_lib.lexicon.traits import Traits
from socialsent_lib.methods.blend.morphology import families, opposites
from socialsent_lib.seeds import BUILT_IN

AMHARIC = Tokeniser.of("am")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", ["unhappy", "happy", "happiness"]),
        ("de", ["unfreundlich", "freundlich", "freundliche"]),
        ("fr", ["malheureux", "heureux", "heureuse"]),
        ("es", ["infeliz", "feliz", "felizmente"]),
    ],
)
def test_each_language_knows_opposites_and_relatives(code, words):
    assert opposites(words, LANGUAGES[code]).tolist() == [[0, 1]]
    assert families(words, LANGUAGES[code]).tolist() == [0, 1, 1]


def test_an_affix_that_negates_nothing_makes_no_opposite():
    assert not len(opposites(["invaluable", "valuable", "improve", "prove"], LANGUAGES["en"]))


def test_a_language_without_rules_runs_and_says_so(reviews, caplog):
    assert get_language("de-AT") is get_language("German")
    table = ss.induce(reviews, language="sw", seeds="standard").table
    assert table["score"]["superb"] > 0 > table["score"]["dreary"]
    assert "no rules for the language 'sw'" in caplog.text
    assert "looks like English" in caplog.text


@pytest.mark.parametrize(
    "forms",
    [
        ("ቤት", "ቤቶች", "የቤታችን", "ቤቱን"),
        ("ሰላም", "ሠላም", "በሰላም"),
        ("ሀገር", "ሐገር", "ሃገራችን"),
        ("ከተማ", "ከተማው", "ከተማዎች"),
    ],
)
def test_amharic_forms_share_a_stem(forms):
    assert len(set(map(AMHARIC.entry, forms))) == 1


@given(st.text(st.characters(min_codepoint=0x1200, max_codepoint=0x135A), min_size=1, max_size=9))
def test_a_stem_is_its_own_stem(word):
    assert stem(stem(word)) == stem(word) != ""


def test_amharic_word_space_conjunction_and_forms(tokens_of):
    corpus = ss.read_corpus(["ፍቅርና፡ቤቶች።ቤቱን"], language="am")
    assert tokens_of(corpus) == [["ፍቅር", "እና", "ቤት", "ቤት"]]
    assert corpus.forms["ቤት"] == ["ቤቶች", "ቤቱን"]


def test_amharic_negates_by_particle_and_by_affix(tmp_path):
    (tmp_path / "l.csv").write_text(f"word,score\nጥሩ,2\n{AMHARIC.entry('ወደደ')},1\n", "utf-8")
    lexicon = ss.load_lexicon(tmp_path / "l.csv", language="am")
    scores = lexicon.score(["ጥሩ ነው", "ጥሩ አይደለም", "ወደደ", "አልወደደም"])["score"]
    assert scores.tolist() == [2, -1, 1, -0.5]


def test_amharic_words_that_differ_in_an_ending_stay_apart():
    assert AMHARIC.entry("መልካም") != AMHARIC.entry("መልክ")


def amharic_lexicon(**about):
    table = make_table(["ሰበረ", "ተሰባሪ", "ጥሩ", "አማራ", "አማረ"], [-3, -1, 2, -2, 1])
    return ss.Lexicon(table, traits=replace(Traits("am", (), True, 5, True), **about))


def test_an_unknown_amharic_word_is_guessed_from_its_root():
    scores = amharic_lexicon().score(["ስባሪ", "ጸሀይ", "ስባሪ ጥሩ"])["score"]
    assert_allclose(scores, [(-3 - 1) / (2 + PRIOR_WORDS), np.nan, 0.5])


@pytest.mark.parametrize(
    ("about", "options"),
    [
        ({}, {"guess": False}),
        ({}, {"exclude": iter(["ስባሪ"])}),
        ({"guesses": False}, {}),
        ({"size": None}, {}),
        ({"size": 6}, {}),  # a row was deleted
    ],
)
def test_a_word_that_was_left_out_gets_no_guess(about, options):
    assert amharic_lexicon(**about).score(["ስባሪ"], **options)["matched"][0] == 0


def test_no_form_of_an_amharic_group_word_counts():
    assert amharic_lexicon().score(["አማራ የአማራው አማሮች አማራን ለአማራም"])["matched"][0] == 0


def test_built_in_amharic_seeds_have_seven_a_class_and_none_is_a_stop_word():
    seeds = BUILT_IN["amharic"]
    for pole in (seeds.positive, seeds.negative):
        for part in ("adjective", "noun", "verb"):
            assert sum(seeds.classes[word] == part for word in pole) >= 7
    assert not set(map(AMHARIC.entry, seeds.signed)) & AMHARIC.language.grammar_words


@pytest.mark.parametrize("word", ["impossible", "impassable", "insurmountable", "improbable"])
def test_a_true_negation_is_not_taken_for_a_false_one(word):
    assert opposites([word, word[2:]], LANGUAGES["en"]).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    "spellings",
    [("በልቷል", "በልቱዋል", "በልቶአል", "በልቶዋል"), ("እሷ", "እሱዋ"), ("ቋንቋ", "ቁዋንቁዋ"), ("በኋላ", "በሁዋላ", "በሗላ")],
)
@pytest.mark.parametrize("code", ["am", "am-unstemmed"])
def test_amharic_wa_is_one_sound_however_it_is_written(code, spellings, tokens_of):
    (found,) = tokens_of(ss.read_corpus([" ".join(spellings)], language=code))
    assert found == [Tokeniser.of(code).entry(spellings[0])] * len(spellings)


def test_lexicons_stored_before_the_tokens_changed_still_score(root):
    amharic = ss.load_lexicon(root / "tests/stored/1/amharic.csv")
    scores = amharic.score(["ተደስቱዋል", "አምሮአል", "ተበላሽቱዋል", "ጠፍቷል", "ጥሩ አይደለም"])["score"]
    assert np.sign(scores).tolist() == [1, 1, -1, -1, -1]
    english = ss.load_lexicon(root / "tests/stored/1/lexicon.csv")
    scores = english.score(["It Was Superb", "no doubt superb", "it was n't superb"])["score"]
    assert np.sign(scores).tolist() == [1, 1, -1]
