import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import expit
from scipy.stats import false_discovery_control

import socialsent_lib as ss
from socialsent_lib.analysis import occurrences, topics
from socialsent_lib.analysis.contrast import false_discovery_rates
from socialsent_lib.analysis.substitutes import substitute_tones


@pytest.fixture(scope="module")
def contrast(space):
    return ss.compare(space, "shop", ("sports", "toys"))


def test_the_planted_difference_is_the_find(contrast):
    assert list(contrast)[:6] == ["score_a", "score_b", "difference", "se", "p", "q"]
    assert contrast.query("q < 0.01").index.tolist() == ["soft"]
    soft = contrast.loc["soft"]
    assert soft["score_a"] < 0 < soft["score_b"]
    assert soft["difference"] == pytest.approx(soft["score_b"] - soft["score_a"])
    assert "(b)" in soft["contexts"] or "(a)" in soft["contexts"]
    assert "the" not in contrast.index


def test_the_order_of_the_documents_does_not_matter(reviews, contrast):
    backwards = ss.compare(reviews[::-1], "shop", ("sports", "toys"))
    assert_allclose(backwards["difference"][contrast.index], contrast["difference"], atol=1e-3)


@pytest.mark.parametrize("text", ["good bad", "good and nice, bad and awful"])
def test_a_vocabulary_too_small_for_classes(text):
    table = ss.compare([text] * 40, ["a", "b"] * 20, seeds=ss.Seeds(["good"], ["bad"]))
    assert_allclose(table["difference"], 0, atol=1e-6)
    assert (table["used_like"] == "").all()


def test_random_splits_give_few_small_p_values(space):
    sides = np.random.default_rng(0).random((5, len(space.corpus))) < 0.3
    tables = [ss.compare(space, side) for side in sides]
    assert 0.005 < (pd.concat(tables)["p"].dropna() < 0.05).mean() < 0.07


def test_words_named_in_advance_and_a_least_effect(space, contrast):
    named = ss.compare(space, "shop", words=["Soft", "grim", "absent"], least_effect=1)
    assert named.index.tolist() == ["soft", "grim", "absent"]
    assert named["p"]["soft"] > contrast["p"]["soft"]
    assert named["q"]["soft"] == pytest.approx(2 * named["p"]["soft"], rel=1e-6, abs=0)
    assert np.isnan(named["p"]["absent"]) and named["reason"]["absent"] == "not in the vocabulary"


def test_the_cluster_is_the_author_where_there_is_one(reviews, caplog):
    table = ss.compare(reviews.assign(Author=np.arange(len(reviews)) % 6), "shop")
    assert "clustered by Author: 3 in sports, 3 in toys" in caplog.text
    assert table["p"].isna().all() and "fewer than 5 clusters" in table["reason"].iloc[0]


def test_a_template_in_one_group_is_no_find(reviews):
    template = "Dear {}: we praise and admire this superb bak, a good and lovely bak for all."
    bot = pd.DataFrame({"text": [template.format(n) for n in range(60)], "shop": "toys"})
    assert ss.compare(pd.concat([reviews, bot]), "shop")["q"]["bak"] > 0.05


def test_a_trend(reviews):
    years = reviews["year"] + np.where(reviews["shop"] == "toys", 20, 0)
    traced = ss.trajectories(reviews.assign(year=years), "year", bins="decade")
    assert traced.trends.index[0] == "soft" and traced.trends["change"]["soft"] > 2
    points = traced.points.loc["soft"]
    assert points.index.tolist() == ["1990", "2000", "2010", "2020", "2030"]
    assert points["high"]["1990"] < points["low"]["2030"]


@given(st.lists(st.floats(0, 1), min_size=1, max_size=20))
def test_q_matches_scipy(p):
    q = false_discovery_rates(np.array([np.nan, *p]))
    assert_allclose(q, [np.nan, *false_discovery_control(p)], atol=1e-12)


def test_a_word_that_marks_a_group_is_muted_and_leans_towards_it():
    counts = np.array([[9e4, 3e4, 3e4], [3e4, 2e4, 0]], np.float32)  # group sizes 3:1
    assert_allclose(
        topics.evenness(counts), [1, np.exp(-((np.log(2) / topics.TOPIC_SCALE) ** 2)), 0], atol=1e-3
    )
    leaning = np.array([0, -np.log(2), topics.MOST_LEANING])
    assert_allclose(topics.leanings(counts), [leaning, -leaning], atol=1e-3)
    assert not topics.leanings(counts[:1]).any()


def test_cluster_sums_match_pandas(random_mixtures):
    random = np.random.default_rng(0)
    ids = random.integers(0, 6, (8, 20), np.int32)
    copies = random.integers(1, 3, (8, 20), np.uint16)
    values, clusters, rows = random.normal(size=(6, 3)), np.arange(8) // 3, []
    mixtures, framed = random_mixtures(6), np.zeros((8, 20), np.float32)
    for document, at in np.ndindex(8, 20):
        substitute_tones(ids[document], mixtures, framed[document])
        sums = np.array([framed[document, at], 0, 0], float)
        for kind, reach, weight in occurrences.CHANNELS:
            near = [n for n in range(20) if abs(n - at) <= reach]
            others = sum(values[ids[document, n], int(kind)] for n in near if n != at)
            sums[int(kind)] += weight * others / np.sqrt(len(near) + 3)
        share = 1 / copies[document, at]
        mass = share * expit(-min(sums[occurrences.LEANING], occurrences.MOST_ODDS))
        rows.append((ids[document, at], clusters[document], share, mass, mass * sums[:2].sum()))
    table = pd.DataFrame(rows, columns=["word", "cluster", "n", "mass", "total"])
    n, mass, total = (column for _, column in table.groupby(["word", "cluster"]).sum().items())
    w, m = mass / (1 + occurrences.WITHIN_CLUSTER * (n - 1).clip(0)), total / mass
    terms = [n.clip(0, 1), w, w * m, w**2, w**2 * m, (w * m) ** 2, w**2 / n, w**4]
    starts = np.arange(8) * 20
    found, _ = occurrences.cluster_sums(
        ids.ravel(),
        copies.ravel(),
        starts,
        starts + 20,
        clusters,
        values,
        occurrences.CHANNELS,
        mixtures,
    )
    assert_allclose(found, pd.concat(terms, axis=1).groupby("word").sum())
