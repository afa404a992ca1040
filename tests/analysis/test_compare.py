from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import false_discovery_control

import socialsent_lib as ss
from socialsent_lib.analysis import tone
from socialsent_lib.analysis.contrast import false_discovery_rates
from socialsent_lib.analysis.repeats import RUN, copies_of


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


@given(st.lists(st.text("ab", max_size=14), max_size=12))
def test_copies_match_counting_every_run(texts):
    texts = ["a", *texts]
    runs = Counter(t[at : at + RUN] for t in texts for at in range(max(1, len(t) - RUN + 1)))
    expected = [
        max(runs[t[s : s + RUN]] for s in range(max(1, len(t) - RUN + 1)) if s <= at < s + RUN)
        for t in texts
        for at in range(len(t))
    ]
    assert copies_of(ss.read_corpus(map(list, texts))).tolist() == expected


def test_cluster_sums_match_pandas():
    random = np.random.default_rng(0)
    ids, copies = (
        random.integers(0, 6, (8, 20), np.int32),
        random.integers(1, 3, (8, 20), np.uint16),
    )
    weights, clusters, rows = random.normal(size=(6, 2)), np.arange(8) // 3, []
    for document, at in np.ndindex(8, 20):
        value = 0
        for kind, reach, weight in tone.CHANNELS:
            near = [n for n in range(20) if abs(n - at) <= reach]
            others = sum(weights[ids[document, n], int(kind)] for n in near if n != at)
            value += weight * others / np.sqrt(len(near) + 3)
        share = 1 / copies[document, at]
        rows.append((ids[document, at], clusters[document], share, share * value))
    cells = (
        pd.DataFrame(rows, columns=["word", "cluster", "n", "total"])
        .groupby(["word", "cluster"])
        .sum()
    )
    w, m = (
        cells["n"] / (1 + tone.WITHIN_CLUSTER * (cells["n"] - 1).clip(0)),
        cells["total"] / cells["n"],
    )
    terms = [cells["n"].clip(0, 1), w, w * m, w**2, w**2 * m, (w * m) ** 2, w**2 / cells["n"], w**4]
    starts = np.arange(8) * 20
    found, _ = tone._cluster_sums(
        ids.ravel(), copies.ravel(), starts, starts + 20, clusters, weights, tone.CHANNELS
    )
    assert_allclose(found, pd.concat(terms, axis=1).groupby("word").sum())
