"""The papers' figures on groups and our floors, on real data."""

import pytest

import socialsent_lib as ss
from experiments import differences, published
from notebooks.support import corpora
from socialsent_lib.analysis.agreement import tau_25


def test_the_published_reddit_figures(mirror):
    theirs = published.subreddits()
    assert round(tau_25(theirs["TwoXChromosomes"], theirs["TheRedPill"]), 2) == 0.58
    assert round(tau_25(theirs["TwoXChromosomes"], theirs["sports"]), 2) == 0.41
    assert [theirs[name]["soft"] for name in ("sports", "TwoXChromosomes", "mylittlepony")] == [
        -3.22,
        2.73,
        2.31,
    ]


@pytest.mark.parametrize(
    ("series", "words", "changed", "switched"),
    [("frequencies", 4075, 39, 10.7), ("adjectives", 1332, 23, 1.7)],
)
def test_the_published_rates_of_change(mirror, series, words, changed, switched):
    rates = published.change_rates(
        {year: t["score"] for year, t in published.decades(series).items()}
    )
    assert (rates["words"], round(rates["changed"])) == (words, changed)
    assert rates["switched"] == pytest.approx(switched, abs=0.15)


def test_swapped_words_outrank_differences_of_topic(mirror):
    corpus = ss.read_corpus(corpora.reddit_threads())
    found = differences.tone_or_topic(corpus, ("movies", "worldnews"), 3).mean()
    assert found["in_top_50"] >= 15 and found["right_sign"] > found["in_top_50"] / 2
