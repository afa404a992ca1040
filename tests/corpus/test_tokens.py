import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import socialsent_lib as ss
from socialsent_lib.corpus import pieces
from socialsent_lib.corpus.scanner import Scanner
from socialsent_lib.corpus.tokens import MARKS, TOKEN, Tokeniser, fold, strip_markup


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t DON'T don´t", "don't don't don't"),
        ("cafe\u0301 caf\u00e9 ﬁne soft\u00adware", "café café fine software"),
        ("नमस्ते दुनिया مَرْحَبًا", "नमस्ते दुनिया مَرْحَبًا"),
        ("one<br />two <a href='x y'>three</a> &amp; caf&eacute;", "one two three café"),
        ("if a < b and c > d", "if a b and c d"),
        ("see https://a.example/x?y=z, www.b.example or me@c.example @user now", "see or now"),
        ("#Blessed great:) :-((( <3 👍🏽👍 ❤️", "#blessed great :) :-( <3 👍 👍 ❤"),
        ("in 1990s, 3.5 or 10:30 gr8 well-made _very_", "in or gr8 well made very"),
        ("(he said;) 'quoted'", "he said quoted"),
    ],
)
def test_what_is_a_word(text, expected, tokens_of):
    assert tokens_of(ss.read_corpus([text])) == [expected.split()]


FRAGMENTS = [
    *"aB wD.,!?\"()-_@:;=/<>3#'^&\n\t“”—é\u00a0\u0301😀",
    "www",
    "http://",
    "<br />",
    "&gt;",
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join) | st.text(max_size=20)


def scanned(scanner, batch):
    ids, offsets = scanner.scan(batch)
    words = list(scanner.index)
    return [[words[i] if i >= 0 else i for i in part] for part in np.split(ids, offsets[1:-1])]


def plainly(text):
    found = TOKEN.findall(strip_markup(text))
    return [MARKS.get(token) or fold(token) for token in found if token]


@settings(max_examples=600)
@given(st.lists(st.lists(texts, min_size=1, max_size=4), max_size=3))
def test_the_scanner_equals_the_rules_run_on_whole_texts(batches):
    scanner = Scanner(Tokeniser.of("en"))
    for batch in batches:
        assert scanned(scanner, batch) == [plainly(text) for text in batch]


def test_a_full_table_of_pieces_loses_nothing(monkeypatch):
    monkeypatch.setattr(pieces, "_FIRST_SLOTS", 4)
    monkeypatch.setattr(pieces, "_MOST_SLOTS", 16)
    scanner = Scanner(Tokeniser.of("en"))
    for start in range(0, 200, 7):
        text = " ".join(f"w{number}," for number in range(start, start + start % 40 + 1))
        assert scanned(scanner, [text]) == [plainly(text)]


def test_phrases_join_leftmost_and_longest_but_not_across_marks_or_documents(tokens_of):
    texts = ["A profit warning sign", "profit. Warning", "profit", "warning a b c"]
    corpus = ss.read_corpus(texts, phrases=["Profit Warning", "warning sign", "a b", "a b c"])
    expected = [
        ["a", "profit warning", "sign"],
        ["profit", "warning"],
        ["profit"],
        ["warning", "a b c"],
    ]
    assert tokens_of(corpus) == expected


def test_own_tokens_are_kept_whole(tokens_of):
    corpus = ss.read_corpus([["New_York", "3.5", "."], "plain text"])
    assert tokens_of(corpus) == [["new_york", "3.5"], ["plain", "text"]]


def test_capitals_count_only_in_mid_sentence():
    corpus = ss.read_corpus(["Well then. Well, I met Marlowe and MARLOWE, as well"])
    share = dict(zip(corpus.words, corpus.capitalised, strict=True))
    assert (share["well"], share["marlowe"]) == (0, 1)


def test_french_elisions_part(tokens_of):
    corpus = ss.read_corpus(["L’amour aujourd'hui"], language="fr")
    assert tokens_of(corpus) == [["l'", "amour", "aujourd'hui"]]


def headline(text):
    small = {"a", "and", "of", "the", "with", "near", "this", "was"}
    return " ".join(word if word in small else word.capitalize() for word in text.split())


@pytest.mark.parametrize("recase", [str.title, str.upper, headline])
def test_title_case_and_capitals_mark_no_names(reviews, recase):
    texts = reviews["text"][:1500]
    ordinary, recased = ss.induce(texts), ss.induce(texts.map(recase))
    assert not recased.table["name"].any()
    assert recased.score(texts.map(recase))["score"].corr(ordinary.score(texts)["score"]) > 0.99


def test_names_are_found_in_the_ordinary_documents_among_titles():
    corpus = ss.read_corpus(["A Fine Day for Marlowe"] * 9 + ["One fine day we met Marlowe"])
    share = dict(zip(corpus.words, corpus.capitalised, strict=True))
    assert (share["fine"], share["marlowe"]) == (0, 1)
