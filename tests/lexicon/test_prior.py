"""Priors that need no model: lexicons, spaces and vectors."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.stats import norm
from statsmodels.stats.multitest import multipletests

import socialsent_lib as ss
from socialsent_lib.lexicon.table import make_table
from socialsent_lib.methods.shifts import HALF_WEIGHT_USES, reference_words


def as_lexicon(scores):
    return ss.Lexicon(make_table(list(scores.index), scores))


def scrambled(texts):
    """The same words at random places, so that the text says nothing about any of them."""
    words = np.random.default_rng(0).permutation(" ".join(texts).split())
    return [" ".join(part) for part in np.array_split(words, len(texts))]


@pytest.fixture(scope="module")
def general(lexicon):
    """Right about most words, wrong about two, and with one that the reviews lack."""
    scores = lexicon.table["score"].copy()
    scores[["witty", "grim"]] = scores[["grim", "witty"]].to_numpy()
    scores["wondrous"] = 2.0
    return as_lexicon(scores)


@pytest.fixture(scope="module")
def moved(space, general):
    return ss.induce(space, prior=general)


def test_the_words_that_the_prior_has_wrong_depart_most(moved):
    assert moved.departures(1).index.tolist() == ["witty", "grim"]
    witty = moved.table.loc["witty"]
    assert witty["prior"] < -1 and witty["shift"] > 1
    assert moved.table.loc["superb", "label"] == "positive"


def test_prior_and_shift_sum_to_the_score_and_explain_shows_both(moved):
    table, why = moved.table, moved.explain("witty")
    assert_allclose(table["prior"] + table["shift"], table["score"], atol=1e-9)
    assert why.signals.index.tolist() == ["prior", "contexts", "passages"]
    assert why.signals.sum() == pytest.approx(why.entry["score"], abs=1e-3)
    assert f"shifts by {why.entry['shift']:+.2f}" in str(why)


def test_a_shift_is_no_echo_of_the_prior(reviews, general):
    """Vectors have no counts, so the shifts are the residuals of a plain regression."""
    vectors = ss.embed(reviews[:2000])
    space = ss.load_vectors(vectors.vectors, words=vectors.words)
    table = ss.induce(space, prior=general).table.loc[np.array(space.words)[reference_words(space)]]
    line = sm.OLS(table["shift"], sm.add_constant(table["prior"])).fit()
    assert table["shift"].std() > 0.05
    assert_allclose(line.params, 0, atol=1e-3)


def test_a_rare_word_moves_less_than_a_common_one(reviews, general):
    def shift(uses):
        has = reviews["text"].str.contains("witty")
        texts = [*reviews["text"][~has][:1000], *reviews["text"][has][:uses]]
        return ss.induce(texts, prior=general).table.loc["witty", "shift"]

    assert 0 < 2 * shift(2) < shift(10 * HALF_WEIGHT_USES)


def test_text_that_shows_nothing_has_no_departures(reviews, general):
    found = ss.induce(scrambled(reviews["text"][:2000]), prior=general)
    assert found.provenance["reliability"] < 0.5 and found.departures().empty
    assert "No word's" in ss.plots.departures(found).get_suptitle()


def test_a_text_that_agrees_only_by_chance_moves_no_word(reviews, general):
    found = ss.induce(reviews[:2], prior=general)
    assert (found.table["shift"] == 0).all() and found.departures().empty
    assert "moves no word" in str(found)


def test_departures_control_false_discoveries():
    shift = np.random.default_rng(0).normal(size=2000) + np.repeat([0, 4], [1950, 50])
    words = pd.Index([f"w{at}" for at in range(2000)])
    found = ss.Lexicon(make_table(words, shift, prior=0.0, shift=shift, shift_std=1.0))
    sure = multipletests(2 * norm.sf(abs(shift)), 0.05, "fdr_bh")[0]
    assert set(found.departures(2000).index) == set(words[sure])
    assert 30 < sure.sum() < 60


def test_seeds_need_not_occur_and_one_sentence_is_enough(general):
    found = ss.induce(["The meep was superb, and the bok was dreary."], prior=general)
    assert found.table.loc["superb", "score"] > 0 > found.table.loc["dreary", "score"]
    assert not found.table["seed"].any() and found.traits.opposites


def test_words_that_the_corpus_lacks_are_scored_by_the_prior_after_saving(moved, tmp_path):
    moved.save(tmp_path / "moved.csv")
    loaded = ss.load_lexicon(tmp_path / "moved.csv")
    assert "wondrous" not in loaded and loaded.word_scores(["wondrous"])[0] > 1
    assert_allclose(loaded.word_scores(["wondrous"]), moved.word_scores(["wondrous"]))
    pd.testing.assert_frame_equal(loaded.departures(), moved.departures())


def test_a_word_that_the_prior_lacks_is_scored_by_the_corpus(space, lexicon):
    found = ss.induce(space, prior=as_lexicon(lexicon.table["score"].drop("superb")))
    row = found.table.loc["superb"]
    assert np.isnan(row["prior"]) and row["score"] == row["shift"] > 0.5
    assert "superb" not in found.departures(1000).index


@pytest.mark.parametrize("form", ["lexicon.csv", "big.space", "vectors.txt", "words.txt"])
def test_each_kind_of_file_is_a_prior(form, reviews, space, lexicon, poles, tmp_path):
    path = tmp_path / form
    if form == "vectors.txt":
        pd.DataFrame(space.vectors, space.words).to_csv(path, sep=" ", header=False)
    elif form == "words.txt":
        lexicon.export(path, "vader")
    else:
        (lexicon if form == "lexicon.csv" else space).save(path)
    found = ss.induce(reviews[:100], prior=path)
    kind = {"big.space": "corpus", "vectors.txt": "vectors"}.get(form, "lexicon")
    assert [found.provenance["prior"][key] for key in ("name", "kind")] == [form, kind]
    warm, cold = (found.table["prior"].reindex(pole) for pole in poles)
    assert warm.min() > cold.max()


def test_the_command_takes_a_prior(command, reviews_file, general, moved, tmp_path):
    general.save(tmp_path / "general.csv")
    done = command("induce", reviews_file, "--prior", "general.csv", "-o", "l.csv", cwd=tmp_path)
    assert "Prior: general.csv (lexicon" in done.stdout, done.stderr
    assert_allclose(ss.load_lexicon(tmp_path / "l.csv").table["shift"], moved.table["shift"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prior": "multilingal"}, "Did you mean 'multilingual'"),
        ({"prior": "vader.txt"}, "no such file"),
        ({"prior": 3}, "not int"),
        ({"method": "expansion"}, "takes no prior"),
        ({"seeds": {"positive": "grim vile awful", "negative": "kind superb tender"}}, "else"),
        ({"prior": as_lexicon(pd.Series({"gut": 1, "übel": -1}))}, "none of this text's words"),
    ],
)
def test_a_prior_that_cannot_serve_is_refused(space, general, options, message):
    with pytest.raises(ss.InputError, match=message):
        ss.induce(space, **{"prior": general} | options)


def test_a_prior_of_another_language_is_refused(lexicon):
    with pytest.raises(ss.InputError, match="in the language 'en'"):
        ss.induce(["Das Zimmer war gut."], language="de", prior=lexicon)


def test_departures_need_a_prior(lexicon):
    with pytest.raises(ss.InputError, match="has no prior"):
        lexicon.departures()


def test_the_plot_joins_each_prior_to_its_score(moved):
    axes, rows = ss.plots.departures(moved, 1).axes[0], moved.departures(1)
    assert [label.get_text() for label in axes.get_yticklabels()] == ["witty", "grim"]
    assert_allclose(np.array(axes.collections[0].get_segments())[:, :, 0], rows[["prior", "score"]])


def test_labels_are_withheld_where_the_spread_is_noise(reviews, lexicon, tmp_path):
    found = ss.induce(scrambled(reviews["text"][:800]))
    assert found.provenance["reliability"] < 0.22 < 0.5 < lexicon.provenance["reliability"]
    assert set(found.table["label"]) == {"neutral"}
    assert "too little to label" in str(found) and 'prior="multilingual"' in str(found)
    found.save(tmp_path / "noise.csv")
    assert set(ss.load_lexicon(tmp_path / "noise.csv").table["label"]) == {"neutral"}


def test_rare_seeds_lower_the_reliability_and_widen_every_interval(reviews):
    rare = [
        "It was superb and nifty.",
        "So kind and nifty!",
        "It was vile and naff.",
        "Grim, naff.",
    ]
    space = ss.embed([*reviews["text"][:2000], *rare])
    weak = ss.induce(space, seeds={"positive": "nifty", "negative": "naff"})
    strong = ss.induce(space, seeds={"positive": "superb", "negative": "dreary"})
    assert weak.provenance["labels_withheld"] and not strong.provenance["labels_withheld"]
    assert weak.table["std"].min() > strong.table["std"].median()
