import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import socialsent_lib as ss


@pytest.fixture(scope="module")
def scores():
    random, author = np.random.default_rng(0), np.arange(400) // 10
    score = random.normal(size=40)[author] + random.normal(size=400)
    return pd.DataFrame({"score": score, "author": author, "year": 1990 + author // 2})


def test_means_and_clustered_errors_equal_statsmodels(scores):
    means = ss.mean_scores(scores, "year", bins="decade", cluster="author")
    for row, (_, own) in zip(means.itertuples(), scores.groupby(scores["year"] // 10), strict=True):
        fit = smf.ols("score ~ 1", own).fit("qr", "cluster", {"groups": own["author"]}, use_t=True)
        assert_allclose([row.mean, row.se], [fit.params.iloc[0], fit.bse.iloc[0]])
        assert_allclose([row.low, row.high], fit.conf_int().iloc[0])


def test_wide_smoothing_gives_the_overall_mean_of_the_scored_documents(scores):
    scores = scores.assign(score=scores["score"].mask(scores.index == 0))
    means = ss.mean_scores(scores, "year", bins="decade", smooth=1000)
    assert_allclose(means["mean"], scores["score"].mean(), atol=1e-5)
    assert means["documents"].tolist() == [199, 200]


def test_a_mean_of_too_few_clusters_has_no_interval():
    scores = pd.DataFrame({"score": range(40), "year": range(40), "president": [0] * 39 + [1]})
    few = ss.mean_scores(scores, "year", smooth=5, cluster="president")
    assert few["mean"].notna().all() and few["low"].isna().all()
    assert ss.mean_scores(scores, "year", smooth=5)["low"].notna().all()
