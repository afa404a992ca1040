import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse

import socialsent_lib as ss
from socialsent_lib.methods import countvec, label_propagation, sentprop
from socialsent_lib.methods.draws import draw_seeds
from socialsent_lib.methods.graphs import lexical_graph
from socialsent_lib.methods.scores import Settings

WORDS = [f"w{n}" for n in range(40)]
SEEDS = ss.Seeds(WORDS[:4], WORDS[4:9])
spaces = st.integers(0, 10**6).map(
    lambda seed: ss.load_vectors(np.random.default_rng(seed).normal(size=(40, 5)), words=WORDS)
)


def dense_graph(vectors, count):
    cosines = vectors @ vectors.T - 9 * np.eye(len(vectors))
    near = cosines >= np.sort(cosines)[:, [-count]]
    return near * np.arccos(np.clip(-cosines, -1, 1))


@given(spaces, st.booleans(), st.sampled_from([2, 12]))
def test_the_per_seed_bootstrap_matches_a_dense_solve_for_each_run(space, symmetric, runs):
    edges = dense_graph(space.vectors.astype(float), 12)
    edges = np.maximum(edges, edges.T) if symmetric else edges
    transition = edges / np.sqrt(np.outer(edges.sum(axis=1), edges.sum(axis=1)))
    draws = draw_seeds(SEEDS, space, runs, 0)
    found = sentprop.fit(space, draws, Settings(neighbours=12), symmetric).values
    for column, weights in zip(found.T, draws.weights.T, strict=True):
        restart = np.zeros((40, 2))
        restart[draws.rows] = np.maximum(0, np.column_stack([weights, -weights]))
        positive, negative = np.linalg.solve(np.eye(40) - 0.9 * transition, 0.1 * restart).T
        share = positive / (positive + negative)
        assert_allclose(column, (share - share.mean()) / share.std(), atol=0.01)


@given(spaces)
def test_the_walk_matches_the_closed_form(space):
    matrix, restart = sentprop.transition(lexical_graph(space, 6, False)), np.eye(40, 3, dtype="f4")
    visits, converged = sentprop.random_walk(matrix, restart, 0.9, tolerance=1e-6)
    assert converged
    assert_allclose(
        visits, np.linalg.solve(np.eye(40) - 0.9 * matrix.toarray(), 0.1 * restart), atol=1e-5
    )


def test_a_walk_that_does_not_converge_says_so(space, monkeypatch):
    monkeypatch.setattr(sentprop, "MOST_STEPS", 3)
    assert "did not converge" in ss.induce(space, method="sentprop").provenance["notes"][-1]


@pytest.mark.parametrize("method", ["sentprop", "label_propagation"])
def test_a_word_that_no_walk_reaches_has_no_score(method):
    vectors = np.random.default_rng(0).normal(size=(40, 5)) + np.repeat([[9], [-9]], 20, axis=0)
    lexicon = ss.induce(
        ss.load_vectors(vectors, words=WORDS), seeds=SEEDS, method=method, neighbours=8
    )
    assert set(lexicon.table.index) == set(WORDS[:20])
    assert lexicon.provenance["words_without_score"] == 20


@given(spaces)
def test_clamped_propagation_matches_its_iteration(space):
    edges, labels = lexical_graph(space, 12, True), np.zeros((40, 1), "f4")
    labels[:4, 0] = 1, 1, -1, -1
    expected, step = labels, edges.toarray() / edges.sum(axis=1)[:, None]
    for _ in range(400):
        expected = np.where(labels != 0, labels, step @ expected)
    assert_allclose(label_propagation.harmonic(edges, labels)[0], expected, atol=1e-3)


def test_countvec_matches_dense_cosines_and_paths():
    counts = np.random.default_rng(0).poisson(3, (30, 30)).astype("f4")
    unit = counts / np.linalg.norm(counts, axis=1, keepdims=True)
    edges = (dense_graph(unit, 3) > 0) * (unit @ unit.T)
    edges, graph = np.maximum(edges, edges.T), countvec.count_graph(sparse.csr_array(counts), 3)
    assert_allclose(graph.toarray(), edges, atol=1e-5)
    best = np.eye(30)[0]
    for _ in range(3):
        best = np.maximum(best, (best[:, None] * edges).max(axis=0))
    assert_allclose(countvec.best_paths(graph, 0, 3), best, atol=1e-5)
