"""The papers' figures on groups and our floors, on real data."""

import pytest

from notebooks.support import published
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


def test_differences_agree_with_ratings_and_with_the_survey(mirror, cells_until):
    found = cells_until("08_are_the_differences_real", "right", draws=1)
    goods = found["ratings"].iloc[0]
    assert goods["auc"] > 90 and goods["found"] > goods["real"] / 4
    assert goods["wrong_sign"] <= goods["found"] / 10
    assert found["right"].sum() >= 15
    assert found["warmth"]["difference"].corr(found["warmth"]["survey"]) >= 0.8
