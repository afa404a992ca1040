import subprocess
import sys
from itertools import permutations

import pytest
import Stemmer

import socialsent_lib as ss
from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.languages import LANGUAGES, Language, get_language
from socialsent_lib.languages.table import TabledLanguages

TABLED = list(TabledLanguages())
# Snowball also has older or second stemmers for some of these languages.
STEMMERS = [n for n in Stemmer.algorithms() if "porter" not in n and n != "earlymodernenglish"]


@pytest.mark.parametrize("name", STEMMERS)
def test_every_snowball_language_has_stems_stop_words_conjunctions_and_negators(name):
    language = get_language(name)
    assert language.roots.args == (name,)
    assert len(language.stop_words) >= 25 and language.ands and language.buts
    assert language.negators | language.negators_after


@pytest.mark.parametrize("code", TABLED)
def test_rules_and_seeds_are_spelt_as_tokens_are_and_no_seed_is_silenced(code):
    language, tokeniser = LANGUAGES[code], Tokeniser.of(code)
    seeds = set(ss.Seeds(*language.seeds).signed) if language.seeds else set()
    assert not seeds & language.grammar_words
    rules = language.negators | language.negators_after | language.ands | language.buts
    whole = {word for word in rules | seeds if not word.endswith("'")}
    assert {word for word in whole if tokeniser.entry(word).replace(" ", "") != word} == set()


@pytest.mark.parametrize(
    ("code", "with_tone", "grammar"),
    [
        ("it", "buono bene male meglio peggio grazie", "della"),
        ("pt", "bom boa bem mal obrigado", "para"),
        ("ru", "хороший хорошо война друг любить", "это"),
        ("sv", "bra god bäst sämre sämst", "att"),
        ("fi", "hyvä hyvää vaikea", "että"),
        ("fa", "خوب بد بهتر", "از"),
        ("id", "baik benar masalah", "yang"),
    ],
)
def test_a_published_stop_list_silences_no_word_with_a_tone(code, with_tone, grammar):
    assert not LANGUAGES[code].grammar_words & set(with_tone.split())
    assert grammar in LANGUAGES[code].stop_words


def test_endings_are_spelt_out():
    assert {"kein", "keiner"} <= LANGUAGES["de"].negators
    assert LANGUAGES["pl"].negators & {"żadn", "żadna"} == {"żadna"}


def test_a_language_is_found_by_any_of_its_names():
    assert get_language("pt-BR") is get_language("Portuguese") is LANGUAGES["pt"]
    assert get_language("nb_NO") is LANGUAGES["no"]
    assert get_language("English") is get_language("en-GB") is LANGUAGES["en"]
    assert not get_language("sw").has_rules


def test_a_users_language_can_be_added(monkeypatch):
    own = Language("sw", "Swahili", ands=frozenset(["na"]))
    monkeypatch.setitem(LANGUAGES.maps[0], "sw", own)
    assert get_language("sw") is get_language("Swahili") is own


def test_english_text_loads_no_other_language():
    script = (
        "import sys, socialsent_lib as ss; ss.read_corpus(['It was a good day.'] * 20); "
        "sys.exit(bool({'stopwordsiso', 'icu4py'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_italian_elisions_part(tokens_of):
    corpus = ss.read_corpus(["dell’amore"], language="it")
    assert tokens_of(corpus) == [["dell'", "amore"]]


def test_a_tabled_language_is_induced_with_its_own_seeds():
    poles = ["buono bello ottimo gustoso", "cattivo brutto pessimo scadente"]
    texts = [
        f"Il {thing} era {first} e {second}."
        for pole in poles
        for first, second in permutations(pole.split(), 2)
        for thing in ("vino", "pane", "caffè", "pesce")
    ]
    scores = ss.induce(texts, language="it").table["score"]
    assert scores["gustoso"] > 0 > scores["scadente"]
