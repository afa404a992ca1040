"""The tone of a word's company in each group, on the scale of one pooled lexicon.

After the "a la carte" embeddings of Khodak et al. 2018; docs/methods.md has the details.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from socialsent_lib.analysis.repeats import copies_of
from socialsent_lib.corpus.grammar import GRAMMAR, word_roles
from socialsent_lib.corpus.model import Corpus, release
from socialsent_lib.corpus.tokens import GAP
from socialsent_lib.executors import Executor, Shared
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.machine import kernel
from socialsent_lib.space.algebra import conjugate_gradients
from socialsent_lib.space.counts import window_counts

WINDOW = 4
RIDGE = 0.018
RIDGE_POWER = 0.75  # of a context word's frequency, in its penalty
# An occurrence's tone sums the fitted weights (0) or the scores (1) of the words within a reach.
CHANNELS = np.array([(0, 1, 0.7), (0, 3, 1), (0, 12, 0.8), (1, 200, 0.6)])  # kind, reach, weight
TOPIC_RATIO = 2.0  # a context word this much commoner in one group marks topic
PRIOR_CLUSTERS = 10  # the weight of the usual variance beside a word's own
WITHIN_CLUSTER = (
    0.2  # the correlation assumed when weighting clusters; the errors do not rely on it
)


@dataclass(frozen=True)
class Tone:
    """A weight for each context word, such that a word's mean context predicts its score."""

    corpus: Corpus
    scores: np.ndarray  # pooled; NaN for a word without one
    content: np.ndarray  # neither a name nor a stop word
    weights: np.ndarray  # words by kinds: the fitted weight, and the score of a content word
    copies: np.ndarray  # of each token's surroundings


@dataclass(frozen=True)
class Means:
    """Groups by words: the contexts' mean tone, less the group's usual tone, in lexicon units."""

    mean: np.ndarray
    variance: np.ndarray  # of that mean, clustered
    freedom: np.ndarray  # the effective degrees of freedom of that variance
    clusters: np.ndarray
    counts: np.ndarray
    weights: np.ndarray  # of the context words, once topic words are silenced

    def centre(self) -> np.ndarray:
        """Each word's mean over all the groups: where its pooled score lies."""
        return (self.mean * self.counts).sum(axis=0) / np.maximum(self.counts.sum(axis=0), 1)


def fit_tone(lexicon: Lexicon) -> Tone:
    """Ridge regression, with each weight penalised by the noise that it adds to an occurrence."""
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
    return Tone(corpus, scores, content, kinds, copies_of(corpus))


def topic_words(counts: np.ndarray) -> np.ndarray:
    """From groups by words: those whose rates differ, for two groups, by over TOPIC_RATIO."""
    shares = counts.sum(axis=1, keepdims=True) / counts.sum()
    excess = np.log((counts + 1) / (shares * counts.sum(axis=0) + 1), dtype=np.float32)
    return np.abs(excess - excess.mean(axis=0)).mean(axis=0) > np.log(TOPIC_RATIO) / 2


@kernel
def _cluster_sums(
    ids: np.ndarray,
    copies: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    clusters: np.ndarray,
    weights: np.ndarray,
    channels: np.ndarray,
) -> tuple[np.ndarray, float]:
    """For each word, sums over its clusters, each with mean m, n occurrences and weight w:
    1, w, wm, ww, wwm, wwmm, ww/n, wwww. Also the variance of a single occurrence's tone.

    The documents come sorted by cluster. Each of k copies of a passage counts 1/k.
    """
    size = len(weights)
    sums, cell = np.zeros((size, 8)), np.zeros((size, 2))
    touched, used = np.empty(size + 1, np.int32), 0
    longest = (ends - starts).max() + 1
    words, shares, tones = np.empty(longest, np.int32), np.empty(longest), np.empty(longest)
    running = np.zeros((2, longest + 1))
    roots = 1 / np.sqrt(np.arange(2 * channels[:, 1].max() + 2) + 3)
    total, first, second = 1e-9, 0.0, 0.0
    for document in range(len(starts)):
        length = 0
        for at in range(starts[document], ends[document] + 1):
            if at < ends[document] and ids[at] != GAP:
                if 0 <= ids[at] < size:
                    words[length], shares[length] = ids[at], 1 / copies[at]
                    for kind in range(2):
                        running[kind, length + 1] = running[kind, length] + weights[ids[at], kind]
                    length += 1
                continue
            tones[:length] = 0
            for channel in channels:
                so_far, reach = running[int(channel[0])], int(channel[1])
                for place in range(length):
                    left, right = max(0, place - reach), min(length, place + reach + 1)
                    others = so_far[right] - so_far[place + 1] + so_far[place] - so_far[left]
                    tones[place] += channel[2] * others * roots[right - left]
            for place in range(length):
                word, share, tone = words[place], shares[place], tones[place]
                touched[used] = word
                used += cell[word, 0] == 0
                cell[word, 0] += share
                cell[word, 1] += share * tone
                total, first, second = total + share, first + share * tone, second + share * tone**2
            length = 0
        if document + 1 == len(starts) or clusters[document + 1] != clusters[document]:
            for word in touched[:used]:
                n, m = cell[word, 0], cell[word, 1] / cell[word, 0]
                w = n / (1 + WITHIN_CLUSTER * max(n - 1, 0))
                terms = min(n, 1.0), w, w * m, w * w, w * w * m, w * w * m * m, w * w / n, w**4
                for column in range(8):
                    sums[word, column] += terms[column]
                cell[word, 0], cell[word, 1] = 0, 0
            used = 0
    return sums, second / total - (first / total) ** 2


def _group_means(shared: Shared, group: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    """One group's mean, variance, degrees of freedom and clusters for each word."""
    arrays, (documents, clusters) = shared.open()[1], group
    order = np.argsort(clusters, kind="stable")
    starts, ends = (arrays["offsets"][documents[order] + step] for step in (0, 1))
    ids, copies = arrays["ids"], arrays["copies"]
    sums, spread = _cluster_sums(
        ids, copies, starts, ends, clusters[order], arrays["weights"], CHANNELS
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
    rates = (counts.sum(axis=0, dtype=float) * ~topic_words(counts))[:, None] * (tone.weights != 0)
    rates /= np.maximum(rates.sum(axis=0), 1)
    # Centred, so that a silenced word or a document's edge adds nothing either way.
    weights = (tone.weights - (rates * tone.weights).sum(axis=0)) * (rates > 0)
    weights /= np.maximum(np.sqrt((rates * weights**2).sum(axis=0)), 1e-12)
    arrays = {"ids": corpus.ids, "offsets": corpus.offsets, "copies": tone.copies}
    shared = pool.share({}, arrays | {"weights": weights, "content": tone.content})
    found = np.empty((4, len(members), size), np.float32)
    tasks: Sequence = [(documents, clusters[documents]) for documents in members]
    for at, result in pool.run(partial(_group_means, shared), tasks):
        found[:, at] = result
    means = Means(found[0], found[1], found[2], found[3], counts, weights[:, 0])
    # A group that is gloomier throughout shifts every word. The median shift is taken off; the
    # group's mean tone would take off too much, since it also reflects which words are used.
    totals = counts.sum(axis=0)
    for _ in range(2):
        centre = means.centre()
        for mean, own in zip(means.mean, counts, strict=True):
            shared_words = tone.content & (np.minimum(own, totals - own) >= 20)
            mean -= np.median((mean - centre)[shared_words]) if shared_words.any() else 0
    slope = _slope(means.centre(), tone, totals)
    found[0] /= slope
    found[1] /= slope**2
    return means


def _slope(centre: np.ndarray, tone: Tone, counts: np.ndarray) -> float:
    """Context tone per unit of score, among frequent words: rare ones are overfitted."""
    usable = np.flatnonzero(tone.content & np.isfinite(tone.scores))
    frequent = usable[counts[usable] >= np.quantile(counts[usable], 0.85)]
    covariance = np.cov(centre[frequent], tone.scores[frequent], bias=True)
    return float(covariance[0, 1] / covariance[1, 1]) if covariance[0, 1] > 0 else 1.0
