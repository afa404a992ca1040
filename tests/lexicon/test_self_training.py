import json
import pickle
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import normalize

import socialsent_lib as ss
from socialsent_lib.lexicon import self_training
from socialsent_lib.lexicon.table import make_table
from socialsent_lib.lexicon.traits import Traits
from socialsent_lib.lexicon.weights import Weights

WORDS, SCORES = ["not", "at", "all", "fine", "waste", "of"], np.array([0, 0, 0, 4.0, -2, 0])
PAIRS = np.array([[1, 2], [4, 5], [0, 3]])  # at all, waste of, not fine
BY_HAND = ss.Lexicon(
    make_table(WORDS, SCORES),
    weights=Weights(
        0.75, WORDS, SCORES, np.array([-0.5, 0, 0, 1, 0, 0]), PAIRS, np.array([-1, -3, -0.25])
    ),
)
TOPICS = [[f"{a}{b}{c}" for b in ("a", "ee", "o", "ui") for c in "kmpxz"] for a in "bd"]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("fine", {}, 2),
        ("fine", {"learned": False}, 4),
        ("a waste of fine", {}, (-0.5 - 3 + 2) / 2),
        ("a waste, of", {}, -0.5),
        ("a waste unknown of", {}, -0.5),
        ("fine waste of", {"exclude": ["waste"]}, 2),
        ("not fine at all", {}, -0.5 - 2 - 0.25 - 1),
        ("not fine at all", {"negation": False}, 2 - 1),
        ("not at all", {}, np.nan),
    ],
)
def test_words_and_pairs_add_up_in_every_view(text, options, expected):
    assert_allclose(BY_HAND.score([text], **options)["score"][0], expected)
    shown = BY_HAND.highlight(text, **options)
    assert_allclose(shown.score, expected)
    assert "".join(piece for piece, _ in shown.pieces) == text
    parts = BY_HAND.contributions(text, **options)["contribution"]
    assert_allclose(parts.sum(min_count=1), expected)


def test_a_pair_is_shown_as_one_and_never_spans_documents():
    assert BY_HAND.contributions("waste of")["value"].to_dict() == {"waste of": -3, "waste": -0.5}
    assert repr(BY_HAND.highlight("Waste of it")) == "Waste[-2.0] of[-1.5] it"
    assert BY_HAND.score(["waste", "", "of fine"])["score"].dropna().tolist() == [-0.5, 2]


def test_pairs_count_in_the_standard_error():
    scores = BY_HAND.score(["fine waste of", "at all fine waste"])
    for se, values in zip(scores["se"], [[2, -3.5], [1, -0.5]], strict=True):
        assert se == pytest.approx(np.sqrt(2 * np.var(values) + np.mean([16, 4])) / 2)


def test_scores_match_a_plain_loop(lexicon, reviews):
    weights, values = lexicon.weights, lexicon.word_values()
    own = (1 - weights.share) * values + pd.Series(weights.of_words, weights.words)[values.index]
    pairs = dict(zip(map(tuple, np.array(weights.words)[weights.pairs]), weights.of_pairs))  # noqa: B905
    texts = reviews["text"][:1200].str.lower().str.replace(r"[.,]", "", regex=True).str.split()
    own, expected = own.to_dict(), []
    for tokens in texts:
        counted = [own[word] for word in tokens if word in own]
        paired = sum(pairs.get(pair, 0) for pair in pairwise(tokens))
        expected.append((sum(counted) + paired) / len(counted))
    assert_allclose(lexicon.score(texts.str.join(" "))["score"], expected)
    assert abs(lexicon.score(reviews)["score"].mean()) < 0.01


def test_the_regression_is_scikit_learns(monkeypatch):
    monkeypatch.setattr(self_training, "STEPS", 100)
    random = np.random.default_rng(0)
    uses, scales = random.poisson(1, (200, 30)).astype(float), random.uniform(1, 3, 30)
    passages = self_training.Passages(sparse.csc_array(uses), uses.sum(axis=1), scales)
    tones = passages.tones(random.normal(size=30))
    sides = np.tanh(1.5 * tones / tones.std())
    expected = Ridge(self_training.PENALTY).fit(normalize(uses * scales), sides).coef_ * scales
    found = passages.regress(tones)
    assert_allclose(found / np.linalg.norm(found), expected / np.linalg.norm(expected), atol=1e-4)
    assert passages.tones(found).std() == pytest.approx(tones.std())


def trained(texts, scores):
    """A lexicon with these scores, and what it learns from the texts."""
    space = ss.embed(texts, repeats="all")
    seeds = [word in ("good", "bad") for word in space.words]
    given = [scores.get(word, 0) for word in space.words]
    table = make_table(space.words, given, count=space.counts, seed=seeds)
    traits = Traits("en", size=len(table), guesses=True)
    return self_training.self_trained(ss.Lexicon(table, space=space, traits=traits))


def invented(phrases, filler, topical=False):
    """Texts with three phrases of their side, a seed, and `filler` other words."""
    random, sides = np.random.default_rng(0), np.arange(2000) % 2
    texts = []
    for side in sides:
        seed = ("bad", "good")[
            side if random.random() < 0.7 and not topical else random.integers(2)
        ]
        others = random.choice(TOPICS[side] if topical else TOPICS[0] + TOPICS[1], filler)
        texts.append(
            " ".join(random.permutation([seed, *random.choice(phrases[side], 3), *others]))
        )
    return texts, sides


SEEDS = {"good": 2, "bad": -2}
PHRASES = [["grim", "too much", "she left"], ["witty", "much too", "he left"]]


def test_pairs_that_go_with_a_tone_are_learned_but_not_those_of_a_sex():
    texts, sides = invented(PHRASES, 60)
    lexicon = trained(texts, SEEDS | {"grim": -2, "witty": 2})
    aucs = [roc_auc_score(sides, lexicon.score(texts, learned=on)["score"]) for on in (False, True)]
    assert 1 - aucs[1] < (1 - aucs[0]) / 2
    scores = lexicon.score(["left too much", "left much too", "she left", "he left"])["score"]
    assert scores[0] < scores[1] and scores[2] == scores[3]


def test_a_topic_is_not_learned_for_a_tone():
    texts, _ = invented([TOPICS[0], TOPICS[1]], 60, topical=True)
    random, words = np.random.default_rng(1), {"good": "witty", "bad": "grim"}
    texts = [
        f"{text} {words['good' if 'good' in text else 'bad']}" if random.random() < 0.5 else text
        for text in texts
    ]
    tinted = SEEDS | {"grim": -2, "witty": 2} | dict.fromkeys(TOPICS[0], 0.1)
    assert trained(texts, tinted).weights is None


@pytest.mark.parametrize(("filler", "counts"), [(5, True), (60, False)])
def test_a_negator_has_its_own_tone_only_in_posts(filler, counts):
    texts, _ = invented([[*phrases, "never ."] for phrases in PHRASES], filler)
    lexicon = trained(texts, SEEDS | {"grim": -2, "witty": 2, "never": -1})
    assert (lexicon.contributions("good, never")["value"]["never"] < -0.4) == counts


def test_a_sample_is_bounded_cut_and_blind_to_order(reviews, monkeypatch):
    monkeypatch.setattr(self_training, "MOST_TOKENS", 20_000)
    texts = [" ".join(reviews["text"][:1000]), "", *reviews["text"][1000:3000]]
    samples = []
    for order in (texts, texts[::-1]):
        ids, offsets = self_training.sample_passages(ss.read_corpus(order))
        assert 15_000 < (ids >= 0).sum() < 25_000 and 300 <= np.diff(offsets).max() < 310
        samples.append(sorted(map(tuple, np.split(ids, offsets[1:-1]))))
    assert samples[0] == samples[1]


def test_only_blend_on_a_whole_corpus_learns(lexicon, space, reviews):
    assert lexicon.self_trained
    assert ss.induce(space, method="cosine").weights is None
    assert ss.induce(space, words=["grim", "witty"]).weights is None
    assert ss.induce(reviews[:60]).weights is None
    assert ss.combine(lexicon, lexicon).weights is None
    assert lexicon.word_scores(["grim"])[0] == lexicon.word_values()["grim"]


@pytest.mark.parametrize(
    ("edit", "keeps"),
    [
        (lambda table: table.sort_index(), True),
        (lambda table: table.round(2), True),
        (lambda table: table.drop("grim"), False),
        (lambda table: table.rename({"grim": "gruesome"}), False),
        (lambda table: table.assign(score=table["score"].mask(table.index == "grim", 0)), False),
    ],
)
def test_an_edited_table_scores_as_it_is_written(lexicon, edit, keeps, tmp_path, caplog):
    lexicon.save(tmp_path / "l.csv")
    edit(lexicon.table).to_csv(tmp_path / "l.csv")
    texts = ["grim and tedious", "a witty toy"]
    for edited in (
        ss.load_lexicon(tmp_path / "l.csv"),
        replace(lexicon, table=edit(lexicon.table)),
    ):
        expected = lexicon.score(texts) if keeps else edited.score(texts, learned=False)
        assert_allclose(edited.score(texts)["score"], expected["score"], atol=0.01)
    assert ("by its table alone" in caplog.text) != keeps


def test_weights_survive_pickling(lexicon, reviews):
    scores = lexicon.score(reviews[:50])
    stored = pickle.dumps(lexicon)
    assert pickle.loads(stored).score(reviews[:50]).equals(scores) and len(stored) < 10**6


@pytest.mark.parametrize(
    "damage", [{"pairs": [[0], [10**6]], "of_pairs": [1]}, {"of_words": [1]}, {"share": "x"}]
)
def test_damaged_weights_are_refused(lexicon, damage, tmp_path):
    lexicon.save(tmp_path / "l.csv")
    saved = json.loads((companion := tmp_path / "l.socialsent.json").read_text("utf-8"))
    companion.write_text(json.dumps(saved | {"weights": saved["weights"] | damage}))
    with pytest.raises(ss.InputError, match="damaged"):
        ss.load_lexicon(tmp_path / "l.csv")
