import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import socialsent_lib as ss
from socialsent_lib.analysis.frames import (
    EDGE,
    FRAME_WORDS,
    SAMPLED,
    frame_at,
    frame_columns,
    sample_frames,
)
from socialsent_lib.analysis.substitutes import class_shares, substitute_tones
from socialsent_lib.corpus.tokens import COMMA, GAP, STOP


def slow_posterior(text, at, mixtures):
    def side(tokens):
        kept = tokens[: tokens.index(GAP)] if GAP in tokens else tokens
        return [mixtures.columns[min(token, FRAME_WORDS)] for token in kept] + [EDGE, EDGE]

    before, after, word = side(text[:at][::-1]), side(text[at + 1 :]), text[at]
    fits = mixtures.ratios[range(4), [before[0], after[0], before[1], after[1]]].prod(axis=0)
    chances = mixtures.shares[word] * fits[mixtures.classes[word]]
    return chances / chances.sum()


def test_a_frame_keeps_marks_apart_and_names_with_rare_words():
    columns = frame_columns(np.array([False, True, False]))
    text = np.array([0, 1, 2, 5000, GAP, 0, STOP, COMMA], np.int32)
    assert frame_at(text, 2, columns) == (FRAME_WORDS, FRAME_WORDS, 0, EDGE)
    before, after, first, last = frame_at(text, 5, columns)
    assert before == first == EDGE and len({after, last, EDGE, FRAME_WORDS}) == 4


@given(st.lists(st.sampled_from([0, 1, 2, 3, 5000, GAP, STOP, COMMA]), max_size=12))
def test_tones_match_bayes_rule(random_mixtures, text):
    mixtures, found = random_mixtures(3), np.empty(len(text), np.float32)
    substitute_tones(np.array(text, np.int32), mixtures, found)
    expected = [
        slow_posterior(text, at, mixtures) @ mixtures.tones[word] if 0 <= word < 3 else 0
        for at, word in enumerate(text)
    ]
    assert_allclose(found, expected, atol=1e-5)


def test_class_shares_are_the_mean_posterior(random_mixtures):
    corpus, mixtures = ss.read_corpus(["a a a", "a b, c a.", "c b b"]), random_mixtures(3)
    documents = np.array([1, 2])
    texts = [corpus.ids[corpus.offsets[at] : corpus.offsets[at + 1]].tolist() for at in documents]
    uses = [(text, at) for text in texts for at in range(len(text)) if text[at] >= 0]
    posteriors = pd.DataFrame(slow_posterior(text, at, mixtures) for text, at in uses)
    expected = posteriors.groupby(np.array([text[at] for text, at in uses])).mean()
    found = class_shares(corpus, documents, corpus.count(documents), mixtures)
    assert_allclose(found, expected, rtol=1e-5)


def test_frequent_words_are_sampled_and_rare_ones_kept(space):
    counts = space.counts * (np.arange(len(space)) != 1)
    _, starts = sample_frames(space.corpus, counts, frame_columns(space.names))
    taken, rare = np.diff(starts), counts <= SAMPLED
    assert (taken[rare] == counts[rare]).all() and counts[0] > 3 * SAMPLED
    assert_allclose(taken[~rare], SAMPLED, rtol=0.25)


def test_a_word_is_used_like_the_pole_that_its_group_gives_it(space):
    scores = ss.induce(space).table["score"]
    in_a, in_b = ss.compare(space, "shop", ("sports", "toys"))["used_like"]["soft"].split("; ")
    assert scores[in_a.removesuffix(" (a)").split(", ")].max() < 0
    assert scores[in_b.removesuffix(" (b)").split(", ")].min() > 0
