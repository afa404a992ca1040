import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from socialsent_lib.corpus.scanner import Scanner
from socialsent_lib.corpus.spans import token_spans
from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.languages.unspaced import can_segment

FRAGMENTS = [
    *"aB   .,!?\"()-_@:;<>3#'&\n“—é\u0301😀\ud83d",
    *[
        "a b ",
        "www",
        "房间不干净",
        "。",
        "3天",
        "<br />",
        "&gt;",
        "&eacute;",
        "&x;",
        "do",
        " n't",
        "l'",
        "ቤቶችና",
        "አልወደደም",
    ],
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join) | st.text(max_size=20)


def test_spans_are_the_words_as_written():
    text = "A <b>Caf&eacute;</b>, @me: profit<br />Warning :)))"
    spans = token_spans(text, Tokeniser.of("en", ["profit warning"]))
    expected = ["A", "Caf&eacute;", ",", ":", "profit<br />Warning", ":)))"]
    assert [text[start:end] for start, end in spans] == expected


@pytest.mark.parametrize("language", ["en", "fr", "am", *["zh"] * can_segment()])
@settings(max_examples=200)
@given(texts)
def test_each_scanned_token_is_found_again_in_its_span(language, text):
    tokeniser = Tokeniser.of(language, ["a b", "a b a", "b a"])
    scanner = Scanner(tokeniser)
    ids, spans = scanner.scan([text])[0], token_spans(text, tokeniser)
    assert len(spans) == len(ids)
    assert spans.tolist() == sorted(spans.tolist())
    for token, (start, end) in zip(ids, spans, strict=True):
        assert token in scanner.scan([text[start:end]])[0]
