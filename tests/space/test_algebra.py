import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse

import socialsent_lib as ss
from socialsent_lib.corpus import model
from socialsent_lib.methods.blend.geometry import _scale
from socialsent_lib.space import neighbours
from socialsent_lib.space.algebra import multiply, random_keys, sketch, truncated_svd, unit_rows
from socialsent_lib.space.counts import ppmi, window_counts

seeds = st.integers(0, 10**6)


def dense_counts(documents, vocabulary, window):
    counts = np.zeros((len(vocabulary), len(vocabulary)))
    for document in documents:
        for stretch in " ".join(document).split("@"):
            ids = [vocabulary.index(word) for word in stretch.split() if word in vocabulary]
            for i, a in enumerate(ids):
                for b in ids[max(0, i - window) : i] + ids[i + 1 : i + 1 + window]:
                    counts[a, b] += 1
    return counts


@given(seeds, st.integers(1, 5), st.sampled_from([7, 10**6]))
def test_counts_and_ppmi_match_dense_versions(seed, window, block):
    random = np.random.default_rng(seed)
    words = ["@", ".", *(f"w{n}" for n in range(90))]
    chances = 1 / np.arange(1, 93)
    lengths = [60, *random.integers(0, 60, 6)]
    documents = [random.choice(words, n, p=chances / chances.sum()).tolist() for n in lengths]
    corpus = ss.read_corpus(documents)
    vocabulary = corpus.words[:-1]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(model, "BLOCK_TOKENS", block)
        counts = window_counts(corpus, np.ones(len(vocabulary), bool), window)
    dense = dense_counts(documents, vocabulary, window)
    assert np.array_equal(counts.toarray(), dense)
    contexts = dense.sum(axis=0) ** 0.75
    with np.errstate(all="ignore"):
        expected = np.fmax(
            0, np.log(dense / np.outer(dense.sum(axis=1), contexts / contexts.sum()))
        )
    assert_allclose(ppmi(counts, 0.75).toarray(), expected, atol=1e-5)
    assert_allclose(ppmi(counts, 0.75, transposed=True).toarray(), expected.T, atol=1e-5)


@given(seeds, st.integers(1, 70))
def test_products_match_scipy(seed, width):
    random = np.random.default_rng(seed)
    matrix = sparse.csr_array(random.random((40, 40), "f4") * (random.random((40, 40)) < 0.4))
    dense = random.random((40, width))
    assert_allclose(multiply(matrix, dense), matrix @ dense, rtol=1e-4)
    keys = random_keys(40, seed)
    mixing = sketch(sparse.eye_array(40, format="csr", dtype="f4"), width, keys)
    assert np.array_equal(np.abs(mixing).sum(axis=1), np.ones(40))
    assert_allclose(sketch(matrix, width, keys), matrix @ mixing, atol=1e-5)
    expected = matrix.toarray() * np.outer(dense[:, 0], dense[:, 0])
    _scale(matrix.indptr, matrix.indices, matrix.data, dense[:, 0].copy())
    assert_allclose(matrix.toarray(), expected, rtol=1e-5)


@given(seeds)
def test_singular_values_and_vectors_match_numpy(seed):
    random = np.random.default_rng(seed)
    dense = (random.normal(size=(80, 80)) * 0.9 ** np.arange(80)) @ random.normal(size=(80, 80))
    matrix = sparse.csr_array(dense.astype("f4"))
    left, values = truncated_svd(matrix, matrix.T.tocsr(), 8, 3, random_keys(80, seed))
    expected = np.linalg.svd(dense)
    assert_allclose(values, expected.S[:8], rtol=1e-3)
    assert_allclose(np.linalg.norm(expected.U[:, :12].T @ left, axis=0), 1, atol=1e-3)


@given(seeds, st.integers(1, 9), st.sampled_from([16, 512]))
def test_neighbours_match_a_full_sort(seed, count, tile):
    vectors = unit_rows(np.random.default_rng(seed).normal(size=(150, 6)).astype("f4"))
    vectors[5] = 0
    usable, cosines = vectors.any(axis=1), vectors @ vectors.T
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(neighbours, "TILE", tile)
        rows, found = neighbours.nearest(lambda a, b: cosines[a, b].copy(), usable, count)
    np.fill_diagonal(cosines, -np.inf)
    cosines[5] = cosines[:, 5] = -np.inf
    assert_allclose(found, -np.sort(-cosines)[:, :count], atol=1e-6)
    assert_allclose(np.take_along_axis(cosines, rows, 1), found, atol=1e-6)
