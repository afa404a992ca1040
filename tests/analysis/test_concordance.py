import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.metrics import roc_auc_score

from socialsent_lib.analysis.concordance import Sampling, auc, spearman
from socialsent_lib.analysis.strata import draw, stratum_weights


def drawn(size, levels, seed=0):
    """Scores with many ties, codes, and whole weights."""
    random = np.random.default_rng(seed)
    codes = random.integers(levels, size=size)
    return np.round(codes + 1.3 * random.normal(size=size)), codes, random.integers(1, 5, size)


def simple(size):
    return Sampling(np.zeros(size), np.arange(size), np.ones(size, bool))


def test_the_weighted_measures_equal_scikit_learn_and_scipy():
    scores, codes, weights = drawn(300, 2)
    expected = roc_auc_score(codes, scores, sample_weight=weights)
    assert auc(scores, codes, weights).value == pytest.approx(expected, abs=1e-12)
    scores, codes, weights = drawn(300, 5)
    expected = stats.spearmanr(scores.repeat(weights), codes.repeat(weights))[0]
    assert spearman(scores, codes, weights).value == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("measure", "levels"), [(auc, 2), (spearman, 5)])
def test_influence_is_the_derivative_by_a_documents_weight(measure, levels):
    scores, codes, weights = drawn(40, levels)
    found = measure(scores, codes, weights)
    moved = [measure(scores, codes, weights * (1 + 1e-6 * own)).value for own in np.eye(40)]
    assert_allclose(found.influence, (np.array(moved) - found.value) / 1e-6, atol=1e-7)


def test_errors_and_the_paired_test_are_delongs():
    first, codes, _ = drawn(120, 2)
    second = first + np.random.default_rng(1).normal(size=120)
    wins = [np.sign(np.subtract.outer(s[codes == 1], s[codes == 0])) / 2 for s in (first, second)]
    covariance = sum(np.cov([w.mean(a) for w in wins]) / wins[0].shape[1 - a] for a in (0, 1))
    sampling = Sampling(codes, np.arange(120), np.ones(120, bool))
    a, b = (auc(scores, codes, np.ones(120)) for scores in (first, second))
    assert sampling.error(a)[0] ** 2 == pytest.approx(covariance[0, 0])
    t = (wins[0].mean() - wins[1].mean()) / np.sqrt([1, -1] @ covariance @ [1, -1])
    assert sampling.test(a - b)[2] == pytest.approx(2 * stats.t.sf(abs(t), 118))


def test_spearmans_interval_is_that_of_scipys_bootstrap():
    scores, codes, _ = drawn(400, 5)

    def rho(a, b, axis):
        return stats.pearsonr(*(stats.rankdata(own, axis=axis) for own in (a, b)), axis=axis)[0]

    expected = stats.bootstrap((scores, codes), rho, paired=True, n_resamples=2000, random_state=0)
    found = simple(400).interval(spearman(scores, codes, np.ones(400)), -1, 200)
    assert_allclose(found, expected.confidence_interval, atol=0.006)


def test_a_perfect_result_on_few_documents_is_not_certain():
    perfect = auc(np.arange(10.0), np.arange(10) > 4, np.ones(10))
    low = stats.binomtest(5, 5).proportion_ci().low
    assert simple(10).interval(perfect, 0, 5) == pytest.approx((low, 1))


@pytest.mark.parametrize(("measure", "levels", "least"), [(auc, 2, 0), (spearman, 4, -1)])
def test_a_weighted_sample_covers_the_whole_corpus_figure(measure, levels, least):
    scores, codes, _ = drawn(5000, levels)
    scores[::7] = np.nan
    known = np.nan_to_num(scores)
    truth, found, unweighted = measure(known, codes, np.ones(5000)).value, [], []
    for seed in range(150):
        sample = draw(scores, 200, seed)
        at, weights = sample.index, stratum_weights(sample["stratum"])
        estimate = measure(known[at], codes[at], weights)
        sampling = Sampling(sample["stratum"].to_numpy(), at.to_numpy(), np.ones(200, bool))
        found.append((estimate.value, *sampling.interval(estimate, least, 100)))
        unweighted.append(measure(known[at], codes[at], np.ones(200)).value)
    value, low, high = np.transpose(found)
    assert abs(value.mean() - truth) < 0.01 and np.mean(unweighted) - truth > 0.03
    assert 0.9 < np.mean((low < truth) & (truth < high)) < 0.995
