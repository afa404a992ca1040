"""The papers' figures and our floors, on real data."""

import pandas as pd
import pytest

import socialsent_lib as ss
from experiments import (
    ablations,
    amharic_data,
    amharic_measures,
    corpora,
    differences,
    published,
    table2,
)
from socialsent_lib.analysis.agreement import tau_25
from socialsent_lib.analysis.evaluation import auc
from socialsent_lib.analysis.gold import released_scores


@pytest.fixture(scope="module")
def movies():
    return ss.embed(corpora.movies())


def test_table_2a(mirror):
    space, domain = table2.google_news(), table2.DOMAINS["standard"]
    lexicons = {
        m: table2.induce(space, domain, m, table2.PROTOCOLS[0])
        for m in ("sentprop", "densifier", "blend")
    }
    lexicons["wordnet"] = released_scores("qwn-scores").reindex(
        lexicons["blend"].table.query("~seed").index
    )
    ours = pd.DataFrame(
        {name: ss.evaluate(own, resamples=0)[table2.MEASURES] for name, own in lexicons.items()}
    ).T
    gaps = (ours - domain.paper).abs()
    assert (gaps.loc[["sentprop", "wordnet"]] <= [1.0, 1.5, 0.02]).all(axis=None)
    assert gaps["auc"]["densifier"] <= 2 and ours["auc"]["blend"] > 93.3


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


def test_blend_halves_sentprops_error(mirror, movies):
    ours, paper = (
        ablations.accuracy(movies, corpora.BENCHMARKS["movies"], method=m) for m in ablations.BOTH
    )
    assert 100 - ours["auc"] < (100 - paper["auc"]) / 2 and paper["auc"] > 69


def test_blend_is_stable_and_less_sure_of_rare_words(movies):
    assert ablations.stability(movies, corpora.BENCHMARKS["movies"]) >= 0.97
    table = ss.induce(movies).table
    assert (
        table.query("count < 15")["std"].median()
        > 1.3 * table.query("count > 1000")["std"].median()
    )


def test_document_scores_on_the_held_out_half(movies):
    lexicon, floors = ss.induce(movies), {"imdb": 88, "rotten_tomatoes": 76}
    for source, texts in corpora.movies()[1::2].groupby("source"):
        scores = lexicon.score(texts["text"])["score"].fillna(0)
        assert auc(scores.to_numpy(), texts["label"].to_numpy()) >= floors[source]


def test_swapped_words_outrank_differences_of_topic(mirror):
    corpus = ss.read_corpus(corpora.reddit_threads())
    found = differences.tone_or_topic(corpus, ("movies", "worldnews"), 3).mean()
    assert found["in_top_50"] >= 15 and found["right_sign"] > found["in_top_50"] / 2


def test_the_amharic_stemmer(mirror):
    nouns = amharic_measures.stemmer_quality(amharic_data.unimorph()).loc["nouns and adjectives"]
    assert nouns["percent_with_lemma_stem"] >= 60 and nouns["percent_lemmas_distinct"] >= 85


def test_blend_on_the_amharic_development_tweets(mirror):
    tweets = pd.concat(map(amharic_data.afrisenti, ("train", "dev"))).query("label != 0")
    texts = amharic_data.news() + amharic_data.social_texts()
    space = ss.embed(amharic_data.without_copies(texts, tweets["text"]), language="am")
    entries = amharic_data.dictionary_lexicon(space.tokeniser).table
    for seeds in (amharic_data.dictionary_seeds(entries, space.corpus), None):
        found = amharic_measures.classify(ss.induce(space, seeds=seeds), tweets)
        assert found["macro_f1"] >= 76 and found["auc"] >= 85


def test_copies_of_test_texts_leave_the_corpus():
    kept = amharic_data.without_copies(["RT @a ጥሩ፡ቀን!", "ሌላ ቀን", "ሌላ ቀን"], pd.Series(["ጥሩ ቀን"]))
    assert kept == ["ሌላ ቀን"]
