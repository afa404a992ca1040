import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import socialsent_lib as ss


@pytest.fixture(scope="module")
def contrast(space):
    return ss.compare(space, "shop", ("sports", "toys"))


@pytest.fixture(scope="module")
def eras(reviews):
    """The tone of "soft" belongs to the period, and party R speaks mostly late."""
    late = (reviews["shop"] == "toys").to_numpy()
    is_r = np.random.default_rng(0).random(len(reviews)) < np.where(late, 0.85, 0.15)
    year = reviews["year"] + 30 * late
    return ss.embed(reviews.assign(party=np.where(is_r, "R", "D"), year=year, late=late))


def test_the_planted_difference_is_the_find(contrast, poles):
    assert list(contrast)[:6] == ["score_a", "score_b", "difference", "se", "p", "q"]
    assert contrast.query("q < 0.01").index.tolist() == ["soft"] and "the" not in contrast.index
    soft = contrast.iloc[0]
    assert soft["score_a"] < 0 < soft["score_b"] and 1.5 < soft["difference"] < 2.5
    assert 0 < soft["at_least"] < soft["low"] < soft["difference"] < soft["high"]
    assert soft["contexts"].count("(") == 4 and soft["phrase"] == ""
    assert contrast.attrs["typical"] < 0.05


def test_the_order_of_the_documents_does_not_matter(reviews, contrast):
    backwards = ss.compare(reviews[::-1], "shop", ("sports", "toys"))
    assert_allclose(backwards["difference"][contrast.index], contrast["difference"], atol=1e-3)


def test_a_large_sure_difference_outranks_a_small_surer_one(reviews, lexicon):
    warm, toys = reviews["stars"] > 0, reviews["shop"] == "toys"
    chance = np.random.default_rng(0).random(len(reviews))
    marks = np.where((warm == toys) & (chance < 0.02), "Rare ", "").astype(object)
    marks += np.where((warm == toys) | (chance < 0.5), "common ", "")
    table = ss.compare(reviews.assign(text=marks + reviews["text"]), "shop", lexicon=lexicon)
    assert table["p"]["common"] < table["p"]["rare"]
    assert table.index.get_loc("rare") < table.index.get_loc("common") == 2


@pytest.mark.parametrize("text", ["good bad", "good and nice, bad and awful"])
def test_identical_texts_give_no_test(text):
    table = ss.compare([text] * 40, ["a", "b"] * 20, seeds=ss.Seeds(["good"], ["bad"]))
    assert table["p"].isna().all() and (table["reason"] != "").all()


def test_random_splits_give_about_five_percent_of_small_p(space, lexicon):
    sides = np.random.default_rng(0).random((10, len(space.corpus))) < 0.3
    tables = [ss.compare(space, side, lexicon=lexicon) for side in sides]
    assert 0.03 < (pd.concat(tables)["p"].dropna() < 0.05).mean() < 0.06


def test_words_named_in_advance_and_a_least_effect(space, contrast):
    named = ss.compare(space, "shop", words=["Soft", "grim", "absent"], least_effect=1)
    assert named.index.tolist() == ["soft", "grim", "absent"]
    assert named["difference"]["soft"] == pytest.approx(contrast["difference"]["soft"])
    assert named["p"]["soft"] > contrast["p"]["soft"]
    assert named["q"]["soft"] == pytest.approx(2 * named["p"]["soft"], rel=1e-6, abs=0)
    assert np.isnan(named["p"]["absent"]) and named["reason"]["absent"] == "not in the text"


def test_the_cluster_is_the_author_where_there_is_one(reviews, caplog):
    table = ss.compare(reviews.assign(Author=np.arange(len(reviews)) % 6), "shop")
    assert "clustered by Author: 3 in sports, 3 in toys" in caplog.text
    assert table["p"].isna().all() and "fewer than 5 clusters" in table["reason"].iloc[0]


@pytest.mark.parametrize("covariate", ["late", "C(year)"])
def test_a_covariate_removes_a_difference_that_belongs_to_the_period(eras, covariate):
    assert ss.compare(eras, "party")["q"]["soft"] < 1e-6
    assert not (ss.compare(eras, "party", covariates=[covariate])["q"] < 0.05).any()


def test_groups_that_share_no_stratum_have_no_estimate(eras):
    soft = ss.compare(eras, "shop", covariates="late").loc["soft"]
    assert np.isnan(soft["difference"]) and "covariates" in soft["reason"]


def test_missing_and_mixed_covariates(reviews, lexicon, caplog):
    age = pd.Series(np.arange(len(reviews)) % 50, dtype=object)
    ss.compare(reviews.assign(age=age.mask(age == 0)), "shop", covariates=["age"], lexicon=lexicon)
    assert "100 documents that have no value for age" in caplog.text
    with pytest.raises(ss.InputError, match="holds numbers, but also refused"):
        ss.compare(reviews.assign(age=age.mask(age == 0, "refused")), "shop", covariates=["age"])


def test_a_set_phrase_is_named(reviews, lexicon):
    text = reviews["text"].mask(
        reviews["shop"] == "toys", reviews["text"].str.replace("soft", "soft drink")
    )
    table = ss.compare(reviews.assign(text=text), "shop", lexicon=lexicon)
    assert table["phrase"]["soft"] == "soft drink (b: 100%)"


def test_a_lexicon_and_seeds_together_are_refused(space, lexicon):
    with pytest.raises(ss.InputError, match="not both"):
        ss.compare(space, "shop", lexicon=lexicon, seeds="twitter")


def test_a_trend(eras):
    traced = ss.trajectories(eras, "year", bins="decade")
    soft = traced.trends.iloc[0]
    assert soft.name == "soft" and soft["change"] > 1.5
    assert "(late)" in soft["contexts"] or "(early)" in soft["contexts"]
    points = traced.points.loc["soft"]
    assert points.index.tolist() == [str(year) for year in range(1990, 2050, 10)]
    assert points["high"]["1990"] < points["low"]["2040"]


def test_a_trend_in_one_group_only(reviews):
    random = np.random.default_rng(0)
    party, late = random.choice(["D", "R"], len(reviews)), reviews["shop"] == "toys"
    year = reviews["year"] + 30 * np.where(party == "R", late, random.permutation(late))
    given = {"bins": "decade", "within": "party", "words": ["soft", "grim"]}
    traced = ss.trajectories(reviews.assign(party=party, year=year), "year", **given)
    assert traced.trends.query("q < 0.01").index.tolist() == [("soft", "R")]
    assert traced.differences.query("q < 0.01").index.tolist() == [("soft", "R - D")]
    assert len(traced.table()) == 6 and len(ss.plots.trajectories(traced).axes) == 2


def test_a_thin_or_empty_period_is_named_and_is_a_gap(reviews, caplog):
    year = reviews["year"].replace({y: y + 30 for y in range(2010, 2020)})
    year[:3] = 2025
    traced = ss.trajectories(reviews.assign(year=year), "year", bins="decade", words=["grim"])
    assert "no points of their own: 2020" in caplog.text
    assert traced.trends["left_out"]["grim"] == "2020"
    line = ss.plots.trajectories(traced).axes[0].lines[0]
    assert np.isfinite(line.get_ydata()).tolist() == [True, True, False, False, False, True]


def test_timestamps_without_bins_are_refused_before_any_fit(reviews, monkeypatch):
    monkeypatch.setattr("socialsent_lib.api.studies.induce_lexicon", None)
    for periods in (1000, 5000):
        with pytest.raises(ss.InputError, match="bins="):
            ss.trajectories(reviews.assign(at=1.6e9 + np.arange(len(reviews)) % periods), "at")


def test_a_prior_alone_makes_no_difference(reviews, lexicon):
    """The prior hates a noun that one shop uses far more, in the same company as the other."""
    chance = np.random.default_rng(0).random(len(reviews))
    named = chance < np.where(reviews["shop"] == "toys", 0.5, 0.05)
    text = reviews["text"].mask(named, reviews["text"].str.replace("A ", "A stranger "))
    table = lexicon.table.copy()
    table.loc["stranger"] = table.loc["grim"]
    prior = lexicon.with_table(table)
    found = ss.compare(reviews.assign(text=text), "shop", words=["stranger", "soft"], prior=prior)
    assert found.attrs["provenance"]["prior"]["kind"] == "lexicon"
    assert found["p"]["stranger"] > 0.05 and found["q"]["soft"] < 1e-6

    twice = ss.compare(pd.concat([reviews[:800]] * 2), np.repeat(["a", "b"], 800), prior=prior)
    assert_allclose(twice["difference"].dropna(), 0, atol=1e-5)
    with pytest.raises(ValueError, match="not both"):
        ss.compare(reviews, "shop", lexicon=lexicon, prior=prior)


def test_a_part_of_a_result_still_records_the_whole(contrast):
    about = contrast.head(3).attrs
    assert (about["tested"], about["min_clusters"]) == (contrast["q"].count(), 10)
    assert about["group_documents"] == {"sports": 2500, "toys": 2500}


def test_each_group_of_a_trend_has_its_own_forms(space, lexicon):
    design = {"bins": "decade", "within": "shop", "words": ["soft*"], "lexicon": lexicon}
    trends = ss.trajectories(space, "year", **design).trends
    assert trends["forms"].tolist() == [f"soft {count}" for count in trends["count"]]
