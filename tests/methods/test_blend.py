import pytest

import socialsent_lib as ss
from socialsent_lib.languages import get_language
from socialsent_lib.methods.blend.morphology import families
from socialsent_lib.methods.blend.passages import posts_of


@pytest.mark.parametrize(
    ("stretched", "plain"),
    [("goood", "good"), ("happyyy", "happy"), ("loooove", "love"), ("#cooool", "cool")],
)
def test_a_stretched_word_joins_its_own_family(stretched, plain):
    rare = [f"w{at}" for at in range(500)]
    words = ["god", "good", "happy", "love", "cool", "col", *rare, "loove", stretched]
    family = families(words, get_language("en"))
    assert [w for w, f in zip(words, family, strict=True) if f == family[-1]] == [plain, stretched]


def test_posts_are_set_apart_only_in_amharic_and_where_they_are_many(monkeypatch):
    texts = ["ጥሩ ቀን", "ሌላ " * 100, "መጥፎ ቀን"]
    assert posts_of(ss.read_corpus(texts, language="am")) is None
    monkeypatch.setattr("socialsent_lib.methods.blend.passages.FEW_TOKENS", 4)
    assert posts_of(ss.read_corpus(texts, language="am")).tolist() == [0, 2]
    assert posts_of(ss.read_corpus(["good day", "bad day"])) is None


def test_one_more_word_does_not_start_the_svd_afresh(reviews):
    texts = reviews["text"][:1500].tolist()
    before = ss.induce(texts).table["score"]
    after = ss.induce([*texts, *(f"zebra {text[4:9]}" for text in texts[:20])], random_seed=1)
    assert "zebra" in after.table.index
    assert before.corr(after.table["score"]) > 0.9995
