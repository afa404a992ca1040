"""Pretrained models as priors. SOCIALSENT_TEST_MODELS=1 also downloads and tests a real one."""

import os
import subprocess
import sys
import zlib

import numpy as np
import pytest
from numpy.testing import assert_allclose

import socialsent_lib as ss
from socialsent_lib.seeds import BUILT_IN
from socialsent_lib.space import encoder
from socialsent_lib.space.encoder import Encoder

real = pytest.mark.skipif(
    not os.environ.get("SOCIALSENT_TEST_MODELS"), reason="set SOCIALSENT_TEST_MODELS=1"
)
SIGNS = BUILT_IN["standard"].signed | {"superb": 1, "nzuri": 1, "dreary": -1, "mbaya": -1}


class Model:
    """Random vectors, whose first number is the tone of the few words that it knows."""

    tokenizer = None

    def __init__(self):
        self.asked = []

    def encode(self, words, **_):
        self.asked += words
        rows = np.array([np.random.default_rng(zlib.crc32(w.encode())).random(16) for w in words])
        rows[:, 0] = [3 * SIGNS.get(word, 0) for word in words]
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SOCIALSENT_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/config.json").write_text("{}")
    return tmp_path / "model"


@pytest.fixture
def model(monkeypatch):
    model = Model()
    monkeypatch.setattr(encoder, "_load", lambda *_: model)
    return model


def test_each_word_is_encoded_once_for_each_revision(folder, model):
    first = Encoder.in_folder(folder).vectors(["a", "b", "a"])
    assert_allclose(first, Model().encode(["a", "b", "a"]), atol=1e-3)
    assert_allclose(Encoder.in_folder(folder).vectors(["c", "b"])[1], first[1])
    assert model.asked == ["a", "b", "c"]
    (folder / "config.json").write_text('{"changed": true}')
    Encoder.in_folder(folder).vectors(["a"])
    assert model.asked == ["a", "b", "c", "a"]


def test_the_prior_is_the_cosine_with_the_seeds_axis(folder, model, reviews):
    found = ss.induce(reviews[:200], prior=folder)
    standard, prior = BUILT_IN["standard"], found.table["prior"]
    good, bad = (model.encode(list(p)).mean(axis=0) for p in (standard.positive, standard.negative))
    assert np.corrcoef(prior, model.encode(list(prior.index)) @ (good - bad))[0, 1] > 0.9999
    assert found.provenance["prior"]["revision"] == Encoder.in_folder(folder).revision


def test_a_language_with_no_seeds_takes_the_standard_ones(folder, model):
    texts = ["chumba kilikuwa nzuri sana", "chakula kilikuwa mbaya sana"]
    scores = ss.induce(texts, language="sw", prior=folder).table["score"]
    assert (scores.idxmax(), scores.idxmin()) == ("nzuri", "mbaya")


def test_a_model_that_confuses_a_languages_seeds_is_refused(folder, model):
    with pytest.raises(ss.InputError, match="confuses plainly good and bad words in German"):
        ss.induce(["Das Zimmer war gut."], language="de", prior=folder)


def test_a_custom_axis_says_how_far_it_is_sentiment(folder, model, reviews):
    seeds = {"positive": "superb", "negative": "dreary"}
    found = ss.induce(reviews[:200], prior=folder, seeds=seeds)
    assert found.provenance["sentiment_correlation"] > 0.7


def test_without_the_extra_the_message_gives_the_command(monkeypatch):
    monkeypatch.setattr(encoder, "find_spec", lambda _: None)
    with pytest.raises(ss.InputError, match=r'pip install ".\[pretrained\]"'):
        ss.induce(["Good."], prior="multilingual")


def test_a_damaged_cache_is_named(folder, model, tmp_path):
    Encoder.in_folder(folder).vectors(["a"])
    next(tmp_path.rglob("*.sqlite")).write_text("not a database, " * 20)
    with pytest.raises(ss.InputError, match="Delete that file"):
        Encoder.in_folder(folder).vectors(["a"])


@real
@pytest.mark.parametrize(
    ("language", "text", "good", "bad"),
    [
        ("en", "A splendid room, but a filthy kitchen and a slow lift.", "splendid", "filthy"),
        ("it", "La camera era splendida, ma la cucina era sporca.", "splendida", "sporca"),
        ("bg", "Стаята беше чудесна, но кухнята беше мръсна.", "чудесна", "мръсна"),
    ],
)
def test_the_multilingual_model_needs_no_seeds(language, text, good, bad):
    found = ss.induce([text], language=language, prior="multilingual")
    assert (found.table["score"].idxmax(), found.table["score"].idxmin()) == (good, bad)
    assert len(found.provenance["prior"]["revision"]) == 40


@real
def test_a_language_that_the_model_was_not_trained_on_gets_a_note(caplog):
    ss.induce(["chumba kilikuwa nzuri sana"], language="sw", prior="multilingual")
    assert "may know little of the language 'sw'" in caplog.text


@real
def test_a_second_run_imports_no_torch(reviews, tmp_path):
    reviews[:300].to_csv(tmp_path / "reviews.csv")
    first = ss.induce(tmp_path / "reviews.csv", prior="multilingual")
    assert first.word_scores(["ghastly"])[0] < 0 < first.word_scores(["wondrous"])[0]
    code = (
        "import sys, socialsent_lib as ss;"
        "ss.induce('reviews.csv', prior='multilingual').save('second.csv');"
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert_allclose(ss.load_lexicon(tmp_path / "second.csv").table["score"], first.table["score"])
