"""From bytes to the words that a reader would see."""

import pandas as pd
import pytest

import socialsent_lib as ss
from socialsent_lib.datasets import movie_reviews
from socialsent_lib.reading.texts import mended


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("clichés", "utf-8"),
        ("bad,−1", "utf-8"),
        ("It wasn’t good", "mac-roman"),
        ("It wasn’t good", "cp1252"),
        ("no mark", "utf-16-le"),
        ("no mark", "utf-16-be"),
        ("Очень хороший фильм, всем советую.", "cp1251"),
        ("とても良い映画でした。おすすめです。", "cp932"),
    ],
)
def test_an_encoding_is_recognised(text, encoding, saved, texts_of):
    assert texts_of(saved("a.txt", f"{text}\n".encode(encoding))) == [text]


def test_utf_16_longer_than_a_block(saved, texts_of):
    path = saved("a.txt", ("très bon\r\n" * 70_000).encode("utf-16-le"))
    assert texts_of(path) == ["très bon"] * 70_000


def test_the_demo_reviews_as_one_column(saved, texts_of):
    reviews = pd.read_csv(movie_reviews())[["text"]]
    assert texts_of(saved("a.csv", reviews.to_csv(index=False))) == texts_of(reviews)


@pytest.mark.parametrize("encoding", ["hex", "nonesuch"])
def test_an_unknown_encoding_is_refused(encoding, saved, texts_of):
    with pytest.raises(ss.InputError, match="No encoding named"):
        texts_of(saved("a.txt", "good"), encoding=encoding)


@pytest.mark.parametrize("misread", ["cp1252", "latin-1", "mac-roman", "cp1251"])
def test_mojibake_is_mended(misread, saved, texts_of):
    garbled = "It wasn’t good".encode().decode(misread)
    assert texts_of([garbled]) == texts_of(saved("a.txt", garbled)) == ["It wasn’t good"]


def test_an_apostrophe_between_windows_and_mac(saved, texts_of):
    assert texts_of(["I donít", "DidnÕt"]) == ["I don’t", "Didn’t"]
    assert texts_of(saved("a.txt", "I don’t like it".encode("cp1252"))) == ["I don’t like it"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"It wasn\u2019t good\u002c no", "It wasn’t good, no"),
        (r"It wasn\xe2\x80\x99t good", "It wasn’t good"),
        (r"not\n\ngood \ud83d\ude00", "not\n\ngood 😀"),
        (r"him\her :\ \user", r"him\her :\ \user"),
    ],
)
def test_escapes_are_read_as_their_characters(written, meant, texts_of):
    assert texts_of([written]) == [meant]


def test_a_list_of_records_is_no_list_of_tokens(saved, texts_of):
    with pytest.raises(ss.InputError, match="a list of records"):
        texts_of(saved("a.jsonl", '{"messages": [{"role": "user", "content": "awful"}]}\n' * 2))


def test_clean_text_is_untouched(texts_of):
    texts = ["«Voilà», dit l’abbé…", "SÃO PAULO", "znít", "ሰላም 😀", "a<b and c>d", "fine<br />film"]
    assert texts_of(texts) == texts


def test_half_an_emoji_in_json(saved):
    corpus = ss.read_corpus(saved("a.jsonl", r'{"id":"\ud83d","\ud83d":1,"text":"good \ud83d"}'))
    assert (corpus.words, corpus.metadata["id"].tolist()) == (["good"], ["\ufffd"])


def test_a_page_that_was_saved_as_text(saved, tokens_of):
    page = "<!DOCTYPE html>\n<html><script>\nthrow error\n</script>\n<p>A good film</p></html>"
    assert tokens_of(ss.read_corpus(saved("a.txt", page))) == [["a", "good", "film"]]


def test_a_page_is_read_without_its_code(saved, texts_of):
    page = "<style>\np {color: bad}\n</style><script>throw error</script><p>A good</p><p>film</p>"
    for source in ([page], saved("a.html", page), pd.DataFrame({"text": [page]})):
        assert [text.split() for text in texts_of(source)] == [["A", "good", "film"]]


@pytest.mark.parametrize("lead", range(1990, 2002))
def test_a_long_text_is_mended_wherever_its_stretches_end(lead):
    text = "a" * lead + " déjà vu, wasn’t it? " + "plain words " * 400 + "café"
    assert mended(text.encode().decode("cp1252")) == text
