import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import socialsent_lib as ss
from socialsent_lib.methods.blend import geometry
from socialsent_lib.space import model


def test_every_route_gives_the_same_lexicon(reviews, reviews_file, lexicon):
    for source in (reviews_file, str(reviews_file), iter(reviews["text"]), ss.read_corpus(reviews)):
        assert ss.induce(source).table.equals(lexicon.table)


@pytest.mark.parametrize("method", ["blend", "sentprop"])
def test_thread_counts_agree(reviews, method, monkeypatch):
    def scores(threads):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        return ss.induce(reviews, method=method).table["score"]

    assert scores("3").equals(scores("3"))
    assert scores("1").corr(scores("3")) >= 0.999


def test_a_saved_space_gives_the_same_lexicons_without_another_svd(space, tmp_path, monkeypatch):
    expected = {method: ss.induce(space, method=method).table for method in ("blend", "sentprop")}
    space.save(tmp_path / "s")
    monkeypatch.delattr(geometry, "truncated_svd")
    monkeypatch.delattr(model, "truncated_svd")
    for method, table in expected.items():
        assert ss.induce(ss.load_space(tmp_path / "s"), method=method).table.equals(table)


def test_defaults_adapt_to_a_small_corpus_and_say_so(reviews):
    about = ss.induce(reviews[:300]).provenance
    assert about["min_count"] == 2
    assert about["dimensions"] < 300
    assert "too few to mean much" in about["notes"][0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "sentprob"}, "Did you mean 'sentprop'"),
        ({"min_cuont": 3}, "Did you mean 'min_count'"),
        ({"min_count": 3}, "already built"),
        ({"language": "de", "seeds": "standard"}, "already read"),
        ({"beta": 0.5}, "does not use beta"),
        ({"method": "sentprop", "beta": 1}, "beta= must lie"),
        ({"max_words": 2_000_000}, "1,000,000"),
        ({"seeds": "nosuch"}, "built-in sets"),
        ({"repeats": "all"}, "already built"),
    ],
)
def test_an_option_is_never_silently_ignored(space, options, message):
    with pytest.raises(ValueError, match=message):
        ss.induce(space, **options)


def test_the_transformer_in_a_pipeline(reviews):
    texts, labels = reviews["text"][:2000], reviews["stars"][:2000]
    pipeline = make_pipeline(ss.LexiconScorer(min_count=3), LogisticRegression())
    assert cross_val_score(pipeline, texts, labels, cv=2).min() > 0.9
    again = pickle.loads(pickle.dumps(pipeline.fit(texts, labels)))
    assert again.predict(["superb and witty", "dreary", ""]).tolist()[:2] == [1, -1]
    scores = again[0].transform(pd.DataFrame({"text": texts[:5]}))
    assert np.array_equal(scores, pipeline[0].transform(texts[:5].to_numpy()[:, None]))


def test_the_transformer_reads_a_generator_and_refuses_two_columns(reviews):
    texts = reviews["text"][:500]
    scorer = ss.LexiconScorer()
    assert np.array_equal(scorer.fit_transform(iter(texts)), scorer.transform(texts))
    with pytest.raises(ss.InputError, match="one column"):
        scorer.transform(reviews[["text", "shop"]].to_numpy())


def test_both_random_seeds_are_recorded(space):
    about = ss.induce(space, random_seed=5).provenance
    assert (about["random_seed"], about["space_random_seed"]) == (5, 0)


def test_the_summary_says_what_was_read(reviews, tmp_path):
    with pd.ExcelWriter(tmp_path / "r.xlsx") as book:
        reviews[:200].to_excel(book, sheet_name="early", index=False)
        reviews[200:500].to_excel(book, sheet_name="late", index=False)
    lexicon = ss.induce(tmp_path / "r.xlsx", sheet="late")
    assert "300 documents" in repr(lexicon) and "column 'text'" in repr(lexicon)
    assert len(lexicon.score(tmp_path / "r.xlsx", sheet="early")) == 200


def test_no_behaviour_depends_on_provenance(space, lexicon, reviews):
    assert ss.induce(replace(space, provenance={}, kept={})).table.equals(lexicon.table)
    assert replace(lexicon, provenance={}).score(reviews).equals(lexicon.score(reviews))
