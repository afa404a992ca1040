import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import socialsent_lib as ss
from socialsent_lib.corpus.grammar import GRAMMAR, negated, word_roles
from socialsent_lib.methods import METHODS
from socialsent_lib.methods.blend.passages import PRIOR_PASSAGES, passage_tones
from socialsent_lib.methods.densifier import orthogonal_step
from socialsent_lib.methods.draws import draw_seeds
from socialsent_lib.methods.expansion import grow
from socialsent_lib.methods.scores import strongest_links
from socialsent_lib.seeds import BUILT_IN


@pytest.mark.parametrize("method", METHODS)
def test_every_method_ranks_warm_words_over_cold_ones(method, space, poles):
    lexicon = ss.induce(space, method=method, **({"rounds": 2} if method == "expansion" else {}))
    gold = dict.fromkeys(poles[0], 1) | dict.fromkeys(poles[1], -1)
    assert ss.evaluate(lexicon, gold)["auc"] > 90
    assert method == "expansion" or (lexicon.table["std"] > 0).all()


def test_each_run_takes_seven_of_ten_seeds(space):
    weights = draw_seeds(BUILT_IN["standard"], space, 50, 0).weights
    assert ((weights[:, 1:] > 0).sum(axis=0) == 7).all()
    assert ((weights[:, 1:] < 0).sum(axis=0) == 7).all()
    assert len(np.unique(weights, axis=1).T) > 45


def test_a_pattern_shares_its_weight_and_yields_to_an_exact_seed(space):
    draws = draw_seeds(ss.Seeds({"lov*": 1, "Good ": 3}, ["bad", "lovely"]), space, 5, 0)
    weights = {space.words[row]: w for row, w in zip(draws.rows, draws.weights[:, 0], strict=True)}
    assert weights == {"good": 0.75, "love": 0.125, "loved": 0.125, "bad": -0.5, "lovely": -0.5}
    with pytest.raises(ss.InputError, match="both poles"):
        draw_seeds(ss.Seeds(["lov*"], ["*ly"]), space, 5, 0)


def test_blend_shares_add_up_and_poles_mirror(space, lexicon):
    total = sum(lexicon.evidence.signals.values())
    assert_allclose(total, lexicon.table["score"][space.words], atol=2e-4)
    standard = BUILT_IN["standard"]
    mirrored = ss.induce(space, seeds=ss.Seeds(standard.negative, standard.positive)).table
    assert_allclose(mirrored["score"][space.words], -total, atol=2e-4)


def test_blend_gives_the_same_scores_with_a_column_a_seed_or_a_run(space, lexicon):
    few = ss.induce(space, runs=2).table["score"]
    assert_allclose(few[space.words], lexicon.table["score"][space.words], atol=1e-3)


def test_passage_tones_match_a_matrix_product():
    corpus = ss.read_corpus(["fine odd day", "not fine, dull day", "the odd odd end", ""])
    roles = word_roles(corpus.words, corpus.language)
    content, flipped = roles & GRAMMAR == 0, negated(corpus.ids, corpus.offsets, roles)
    signs = np.zeros((len(corpus), len(roles)))
    for document, at in zip(np.repeat(range(4), np.diff(corpus.offsets)), range(99), strict=False):
        if corpus.ids[at] >= 0 and content[corpus.ids[at]]:
            signs[document, corpus.ids[at]] = -1 if flipped[at] else 1
    scores = np.random.default_rng(0).normal(size=(len(roles), 3)).astype("f4")
    links = signs.T @ (signs / np.sqrt(abs(signs).sum(axis=1, keepdims=True) + 3))
    np.fill_diagonal(links, 0)
    expected = links @ (scores - np.average(scores, 0, corpus.counts * content))
    found = passage_tones(corpus, np.zeros(len(roles), bool), scores)[0]
    assert_allclose(found * (abs(signs).sum(axis=0) + PRIOR_PASSAGES)[:, None], expected, atol=1e-5)


def test_strongest_links_match_a_sort():
    random = np.random.default_rng(0)
    links, values, sides = (
        random.normal(size=(30, 30)),
        random.normal(size=30),
        random.normal(size=30),
    )
    push = links * values * np.sign(sides)[:, None] * (1 - np.eye(30))
    found = strongest_links(sparse.csr_array(links), values, sides)
    assert np.array_equal(found, np.argsort(-push)[:, :3])


def test_densifiers_step_is_the_papers_svd():
    random = np.random.default_rng(0)
    matrix, change = np.linalg.qr(random.normal(size=(7, 7))).Q, 0.4 * random.normal(size=7)
    left, _, right = np.linalg.svd(matrix + np.outer(np.eye(7)[0], change))
    assert_allclose(orthogonal_step(matrix[:1], change)[0], (left @ right)[0])


def test_expansion_matches_recomputing_the_centroid_each_round():
    random = np.random.default_rng(0)
    dense = random.random((90, 90)) * (random.random((90, 90)) < 0.2)
    dense, allowed = dense + dense.T, random.random(90) < 0.6
    rounds, seen = {0: 0, 1: 0}, {0, 1}
    for number in range(1, 5):
        cosines = dense @ dense[list(rounds)].mean(axis=0) / np.linalg.norm(dense, axis=1)
        offered = [word for word in np.argsort(-cosines) if word not in seen][:10]
        seen |= set(offered)
        rounds |= {word: number for word in offered if allowed[word]}
    joined = grow(sparse.csr_array(dense), [np.arange(2)], allowed[None], 4)[0][0]
    assert {word: at for word, at in enumerate(joined) if at >= 0} == rounds


def test_expansion_obeys_its_filters(space):
    seeds = ss.Seeds(["good"], ["bad"], classes={"good": "adjective", "bad": "adjective"})
    parts = dict.fromkeys(["superb", "witty", "dreary"], "adjective") | {"tender": "verb"}
    filters = {"parts_of_speech": parts, "veto": {"witty": -1}}
    table = ss.induce(space, seeds=seeds, method="expansion", rounds=3, **filters).table
    assert set(table.index[table["score"] > 0]) == {"good", "superb"}
    assert table.loc["dreary", ["label", "part_of_speech"]].tolist() == ["negative", "adjective"]
