"""The tone of a word's company in each group, on the scale of one pooled lexicon.

After the "a la carte" embeddings of Khodak et al. 2018; docs/methods.md has the details.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from socialsent_lib.analysis.occurrences import CHANNELS, cluster_sums
from socialsent_lib.analysis.substitutes import Mixtures, Substitutes, fit_substitutes
from socialsent_lib.analysis.topics import evenness, leanings
from socialsent_lib.corpus.grammar import GRAMMAR, word_roles
from socialsent_lib.corpus.model import Corpus, release
from socialsent_lib.corpus.repeats import copies_of
from socialsent_lib.executors import Executor, Shared
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.space.algebra import conjugate_gradients
from socialsent_lib.space.counts import window_counts

WINDOW = 4
RIDGE = 0.007
RIDGE_POWER = 0.75  # of a context word's frequency, in its penalty
SUBSTITUTES = 7.0  # the weight of their expected score beside the context words' weights
RESPONSE = 0.2  # how much of a change in a word's score they show; set on planted swaps
PRIOR_CLUSTERS = 10  # the weight of the usual variance beside a word's own


@dataclass(frozen=True)
class Tone:
    """A weight for each context word, such that a word's mean context predicts its score."""

    corpus: Corpus
    scores: np.ndarray  # pooled; NaN for a word without one
    content: np.ndarray  # neither a name nor a stop word
    weights: np.ndarray  # words by kinds: the fitted weight, and the score of a content word
    copies: np.ndarray  # of each token's surroundings
    substitutes: Substitutes


@dataclass(frozen=True)
class Means:
    """Groups by words: the contexts' mean tone, less the group's usual tone, in lexicon units."""

    mean: np.ndarray
    variance: np.ndarray  # of that mean, clustered
    freedom: np.ndarray  # the effective degrees of freedom of that variance
    clusters: np.ndarray
    counts: np.ndarray
    weights: np.ndarray  # of the context words, once topic words are muted
    mixtures: Mixtures  # likewise, and on the same scale

    def centre(self) -> np.ndarray:
        """Each word's mean over all the groups: where its pooled score lies."""
        return (self.mean * self.counts).sum(axis=0) / np.maximum(self.counts.sum(axis=0), 1)


def fit_tone(lexicon: Lexicon, substitutes: bool = True) -> Tone:
    """Ridge regression, with each weight penalised by the noise that it adds to an occurrence.

    With `substitutes` more differences are detected, but their sizes are less exact.
    """
    space = lexicon.space
    assert space is not None
    corpus = space.require_corpus("Comparing groups")
    scores = lexicon.table["score"].reindex(space.words).to_numpy(np.float32)
    content = (word_roles(space.words, corpus.language) & GRAMMAR == 0) & ~space.names
    counts, frequency = window_counts(corpus, np.ones(len(space), bool), WINDOW), space.counts
    assert frequency is not None
    trust = (content & np.isfinite(scores)) * frequency / (frequency + 100)
    trust = np.sqrt(trust / max(trust.sum(), 1e-9)).astype(np.float32)
    target = np.nan_to_num(scores) - np.nan_to_num(scores) @ trust**2
    rows = (trust / frequency).astype(np.float32)
    share = frequency / frequency.sum()
    columns = (~space.names / np.sqrt(2 * WINDOW * share**RIDGE_POWER)).astype(np.float32)

    def centred(x: np.ndarray) -> np.ndarray:
        return x - trust * (trust @ x)

    def backward(y: np.ndarray) -> np.ndarray:
        return (columns * (counts @ (rows * centred(y))))[:, None]

    def normal(x: np.ndarray) -> np.ndarray:
        return backward(rows * (counts @ (columns * x[:, 0]))) + np.float32(RIDGE) * x

    weights = columns * conjugate_gradients(normal, backward(trust * target), 0.02, 30)[0][:, 0]
    kinds = np.column_stack([weights, np.nan_to_num(scores) * content])
    similar = fit_substitutes(space, scores, content) if substitutes else Substitutes.none()
    return Tone(corpus, scores, content, kinds, copies_of(corpus), similar)


def _group_means(shared: Shared, group: tuple[np.ndarray, ...]) -> np.ndarray:
    """One group's mean, variance, degrees of freedom and clusters for each word."""
    arrays, (documents, clusters, leaning) = shared.open()[1], group
    order = np.argsort(clusters, kind="stable")
    starts, ends = (arrays["offsets"][documents[order] + step] for step in (0, 1))
    ids, copies = arrays["ids"], arrays["copies"]
    values = np.column_stack([arrays["weights"], leaning])
    mixtures = Mixtures(*(arrays[name] for name in Mixtures._fields))
    sums, spread = cluster_sums(
        ids, copies, starts, ends, clusters[order], values, CHANNELS, mixtures
    )
    release(ids)
    release(copies)
    present, w, wm, ww, wwm, wwmm, wwn, wwww = sums.T
    w, ww = np.maximum(w, 1e-9), np.maximum(ww, 1e-18)
    mean, effective = wm / w, w**2 / ww
    sandwich = (wwmm - 2 * mean * wwm + mean**2 * ww) * effective / np.maximum(effective - 1, 1)
    freedom = np.maximum(ww**2 / np.maximum(wwww, 1e-36) - 1, 1)
    # A variance that looks small is raised towards that of independent occurrences, and floored.
    expected = spread * wwn
    raised = (freedom * sandwich + PRIOR_CLUSTERS * expected) / (freedom + PRIOR_CLUSTERS)
    variance = np.where(present > 0, np.max([sandwich, raised, expected / 2], 0) / w**2, np.inf)
    usual = np.average(mean, weights=w * arrays["content"] + 1e-12)
    return np.array(
        [np.where(present > 0, mean - usual, 0), variance, freedom, present], np.float32
    )


def group_means(
    tone: Tone, groups: Iterable[np.ndarray], clusters: np.ndarray, pool: Executor
) -> Means:
    corpus, size, members = tone.corpus, len(tone.weights), list(groups)
    counts = np.array([corpus.count(documents)[:size] for documents in members], np.float32)
    even = evenness(counts)
    mixtures = tone.substitutes.muted(even)
    mixtures = mixtures._replace(tones=SUBSTITUTES * mixtures.tones)
    heard = even[:, None] * (tone.weights != 0)
    rates = counts.sum(axis=0, dtype=float)[:, None] * heard
    rates /= np.maximum(rates.sum(axis=0), 1)
    # Centred, so that a muted word or a document's edge adds nothing either way.
    weights = (tone.weights - (rates * tone.weights).sum(axis=0)) * heard
    weights /= np.maximum(np.sqrt((rates * weights**2).sum(axis=0)), 1e-12)
    arrays = {"ids": corpus.ids, "offsets": corpus.offsets, "copies": tone.copies}
    arrays |= {"weights": weights, "content": tone.content} | mixtures._asdict()
    shared = pool.share({}, arrays)
    found = np.empty((4, len(members), size), np.float32)
    tasks = [
        (documents, clusters[documents], leaning)
        for documents, leaning in zip(members, leanings(counts), strict=True)
    ]
    for at, result in pool.run(partial(_group_means, shared), tasks, serial=True):
        found[:, at] = result
    means = Means(found[0], found[1], found[2], found[3], counts, weights[:, 0], mixtures)
    # A group that is gloomier throughout shifts every word. The median shift is taken off; the
    # group's mean tone would take off too much, since it also reflects which words are used.
    totals = counts.sum(axis=0)
    for _ in range(2):
        centre = means.centre()
        for mean, own in zip(means.mean, counts, strict=True):
            shared_words = tone.content & (np.minimum(own, totals - own) >= 20)
            mean -= np.median((mean - centre)[shared_words]) if shared_words.any() else 0
    slope = _slope(means.centre() + RESPONSE * SUBSTITUTES * tone.substitutes.usual, tone, totals)
    found[0] /= slope
    found[1] /= slope**2
    return means


def _slope(centre: np.ndarray, tone: Tone, counts: np.ndarray) -> float:
    """Context tone per unit of score, among frequent words: rare ones are overfitted."""
    usable = np.flatnonzero(tone.content & np.isfinite(tone.scores))
    frequent = usable[counts[usable] >= np.quantile(counts[usable], 0.85)]
    covariance = np.cov(centre[frequent], tone.scores[frequent], bias=True)
    return float(covariance[0, 1] / covariance[1, 1]) if covariance[0, 1] > 0 else 1.0
