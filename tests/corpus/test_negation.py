import pytest

import socialsent_lib as ss

WORDS = "good,2 love,3 loves,3 bad,-2 :(,-2 😢,-2 :d,2 gut,2 bon,2 bueno,2 buono,2 iyi,2"


@pytest.fixture
def score(tmp_path):
    (tmp_path / "l.csv").write_text("\n".join(["word,score", *WORDS.split()]), "utf-8")

    def score(text, language="en"):
        return ss.load_lexicon(tmp_path / "l.csv", language=language).score([text])["score"][0]

    return score


@pytest.mark.parametrize("as_tokens", [False, True])
@pytest.mark.parametrize(
    "verb",
    ["do n't", "DO N’T", "ca n't", "wo n't", "don 't", "don ' t", "don t", "do nt", "dare n't"],
)
def test_a_parted_contraction_negates(score, verb, as_tokens):
    text = f"I {verb} love it"
    assert score(text.split() if as_tokens else text) == -3


def test_parted_and_whole_contractions_are_the_same_corpus():
    parted = "I 'm sure it 's fine , but we ca n't go"
    whole = ss.read_corpus(["I'm sure it's fine, but we can't go"], phrases=["can't go"])
    for document in (parted, parted.split()):
        assert ss.read_corpus([document], phrases=["ca n't go"]).digest == whole.digest


def test_a_contraction_is_not_joined_across_documents(tokens_of):
    assert tokens_of(ss.read_corpus(["we won", "t shirts"])) == [["we", "won"], ["t", "shirts"]]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("nobody loves her", "en", -3),
        ("no one loves her", "en", -3),
        ("nowhere near good", "en", -2),
        ("rarely good", "en", -2),
        ("without a doubt good", "en", 2),
        ("no doubt bad", "en", -2),
        ("not only good", "en", 2),
        ("not just bad", "en", -2),
        ("nothing short of good", "en", 2),
        ("can't help but love it", "en", 3),
        ("nothing for me :(", "en", -2),
        ("no tickets 😢", "en", -2),
        ("no school :D", "en", 2),
        ("no school :) good", "en", 2),
        ("niemand ist gut", "de", -2),
        ("ohne Zweifel gut", "de", 2),
        ("sans doute bon", "fr", 2),
        ("nadie es bueno", "es", -2),
        ("sin duda bueno", "es", 2),
        ("non è buono", "it", -2),
        ("iyi değil", "tr", -2),
        ("iyi film değil", "tr", 2),
    ],
)
def test_the_sign_of_a_sentence(score, text, language, expected):
    assert score(text, language) == expected
