import html
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import socialsent_lib as ss
from socialsent_lib.lexicon.table import make_table

LEXICON = ss.Lexicon(make_table(["wonderful", "well made", "dull", "<script>"], [3, 2, -2, -3]))
PARTS = [
    "Wonderful",
    "well",
    "made",
    "DULL",
    "not",
    " ",
    "\n",
    "“",
    "$5",
    "<br>",
    "&amp;",
    "❤️",
    ".",
]


def test_the_text_comes_back_as_it_was_typed():
    shown = LEXICON.highlight('I paid $5 for this "Wonderful" film!')
    assert repr(shown) == 'I paid $5 for this "Wonderful[+3.0]" film!'
    assert (
        repr(LEXICON.highlight("Well-made, and not DULL")) == "Well-made[+2.0], and not DULL[+2.0]"
    )


@given(st.lists(st.sampled_from(PARTS)).map("".join))
def test_any_text_is_kept_whole_and_its_values_give_the_score(text):
    shown = LEXICON.highlight(text)
    assert html.unescape(re.sub("<[^>]*>", "", shown._repr_html_())).endswith("\xa0" + text)
    values = [value for _, value in shown.pieces if not math.isnan(value)]
    mean = sum(values) / len(values) if values else math.nan
    assert mean == pytest.approx(LEXICON.scorer().scores([text])["score"][0], nan_ok=True)


def test_odd_words_stay_text_in_jupyter():
    for shown in (LEXICON, LEXICON.highlight("<script>"), LEXICON.highlight(["<script>"])):
        assert "&lt;script&gt;" in shown._repr_html_() and "<script" not in shown._repr_html_()
