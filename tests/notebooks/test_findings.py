"""The papers' figures and our floors on real data, by the notebooks' own cells."""

import numpy as np
import pandas as pd
import pytest

import socialsent_lib as ss
from notebooks.support import corpora
from socialsent_lib.analysis.evaluation import auc, macro_f1
from socialsent_lib.analysis.gold import released_scores


@pytest.fixture(scope="module")
def movies():
    return ss.induce(corpora.movies())


def test_table_2a(mirror, cells_until):
    cells = cells_until("01_recreate_known_lexicons", "induce")
    methods = ("sentprop", "densifier", "blend")
    lexicons = {name: cells["induce"](name, "paper's protocol") for name in methods}
    words = lexicons["blend"].table.query("~seed").index
    lexicons["wordnet"] = released_scores("qwn-scores").reindex(words)
    ours = pd.DataFrame({name: ss.evaluate(own, resamples=0) for name, own in lexicons.items()}).T
    gaps = (ours[list(cells["paper"])] - cells["paper"]).abs()
    assert (gaps.loc[["sentprop", "wordnet"]] <= [1.0, 1.5, 0.02]).all(axis=None)
    assert gaps["auc"]["densifier"] <= 2 and ours["auc"]["blend"] > 93.3


def test_blend_halves_sentprops_error_and_is_stable(mirror, cells_until):
    found = cells_until("05_what_matters", "overall", names="movies")["overall"].loc["movies"]
    assert found["error_left"] < 0.5 and found["sentprop_auc"] > 69
    assert found["stability"] >= 0.97


def test_blend_is_less_sure_of_rare_words(movies):
    rare, frequent = (movies.table.query(q)["std"].median() for q in ("count < 15", "count > 1000"))
    assert rare > 1.3 * frequent


def test_document_scores_of_reviews(movies):
    floors = {"imdb": 92, "rotten_tomatoes": 81}
    for source, texts in corpora.movies().groupby("source"):
        scores = movies.score(texts["text"])["score"].fillna(0)
        assert auc(scores.to_numpy(), texts["label"].to_numpy()) >= floors[source]


def test_the_amharic_floors(mirror, cells_until):
    cells = cells_until("04_amharic_expansion", "seeds")
    kept = cells["without_copies"](["RT @a ጥሩ፡ቀን!", "ሌላ ቀን", "ሌላ ቀን"], ["ጥሩ ቀን"])
    assert kept == ["ሌላ ቀን"]
    nouns = cells["quality"].loc["nouns and adjectives"]
    assert nouns["percent_with_lemma_stem"] >= 60 and nouns["percent_lemmas_distinct"] >= 85
    texts, labels = cells["development"]["text"], cells["development"]["label"].to_numpy()
    for seeds in (cells["seeds"], None):
        scores = ss.induce(cells["space"], seeds=seeds).score(texts)["score"].fillna(0).to_numpy()
        assert macro_f1(np.sign(scores), labels) >= 76 and auc(scores, labels) >= 85


def test_the_library_agrees_with_the_lesson(cells_until):
    """The notebook asserts the exact agreements itself, and only prints the close ones."""
    cells = cells_until("07_how_it_works", "finds")
    assert cells["svd_agreement"] > 0.9 and cells["walk_agreement"] > 0.98
    assert cells["signal_agreement"].min() > 0.8 and cells["tone_agreement"] > 0.85
