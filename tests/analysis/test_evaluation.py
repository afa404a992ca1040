import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, roc_auc_score

import socialsent_lib as ss
from socialsent_lib.analysis.agreement import label_changes, sample_pairs, tau_25
from socialsent_lib.analysis.evaluation import auc, class_mass_labels, ternary_f1
from socialsent_lib.analysis.gold import Gold


@given(st.integers(0, 10**6))
def test_measures_match_scikit_learn(seed):
    random = np.random.default_rng(seed)
    scores, labels = random.integers(0, 9, 60), np.resize([-1, 0, 0, 1], 60)
    assert auc(scores, labels) == pytest.approx(100 * roc_auc_score(labels > 0, scores))
    predicted = class_mass_labels(scores, [0.25, 0.5, 0.25])
    assert sorted(predicted) == sorted(labels)
    assert scores[predicted == 1].min() >= scores[predicted == 0].max()
    assert ternary_f1(scores, labels) == pytest.approx(
        100 * f1_score(labels, predicted, average="macro")
    )


def test_seeds_are_not_scored_and_auc_is_not_flipped(lexicon, tmp_path):
    (tmp_path / "gold.csv").write_text(
        "word,label\ngood,positive\nsuperb,negative\ngrim,positive\n"
    )
    found = ss.evaluate(lexicon, tmp_path / "gold.csv")
    assert (found["auc"], found["auc_words"], found["tau_words"]) == (0, 2, 0)


def test_neutral_words_are_sampled_to_the_inquirers_share():
    gold = Gold(pd.Series([1.0, -1.0], ["a", "b"]), pd.Series(), pd.Index(list("cdefgh")))
    labels = gold.among(pd.Index(list("abcdefg")))
    assert sorted(labels) == [-1, 0, 0, 0, 1] and "h" not in labels


def test_the_paired_test_tells_better_from_equal():
    random = np.random.default_rng(0)
    gold = pd.Series(random.normal(size=300), [f"w{n}" for n in range(300)])
    good, poor = (gold + random.normal(0, noise, 300) for noise in (0.5, 3))
    better = ss.compare_methods(poor, good, gold, resamples=200).loc["auc"]
    assert better["low"] > 0 and better["p"] < 0.02
    assert ss.compare_methods(good, good, gold, resamples=50)["p"]["auc"] == 1


def test_the_papers_measures_at_their_extremes():
    scores = pd.Series(np.linspace(-1, 1, 100), [f"w{n}" for n in range(100)])
    assert tau_25(scores, -scores) == pytest.approx(-1)
    assert label_changes([scores], [scores])[["changed", "switched"]].tolist() == [0, 0]
    assert label_changes([scores], [-scores])["switched"] == 90
    pairs = sample_pairs({"a": scores, "b": scores, "few": scores[:40]})
    assert pairs[["first", "second"]].to_numpy().tolist() == [["a", "b"]]
