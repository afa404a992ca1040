"""Self-training: a lexicon scores its corpus's passages, and a regression learns from the scores.

The regression finds the words and word pairs that go with the tone of whole passages. Where the
passages differ in topic rather than in tone it learns the topic, so the seeds decide how far it is
trusted. docs/scoring.md gives the method and its figures.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from socialsent_lib.corpus.grammar import GRAMMAR, NEGATOR, NEGATOR_AFTER, negated, word_roles
from socialsent_lib.corpus.model import Corpus
from socialsent_lib.corpus.tokens import MARK_TEXT
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.table import rounded
from socialsent_lib.lexicon.weights import PAIRED_WORDS, Weights, frequent_pairs, pair_cells
from socialsent_lib.space.algebra import conjugate_gradients

MOST_TOKENS = 1_500_000  # a larger corpus is sampled, which bounds the work
WHOLE_TOKENS, PASSAGE_TOKENS = 1500, 300  # a document longer than the first is cut into passages
FEWEST_PASSAGES = 100
POST_TOKENS = 50  # if the median passage is shorter, the corpus is one of posts
LEAST_PAIR_USES = 5
PAIR_SCALE, NEGATOR_SCALE = 2.0, 2.0
PENALTY, STEPS = 10.0, 4  # of the ridge regression, and of the conjugate gradients that solve it
POST_SHARE, MOST_SHARE = 0.25, 0.75


def self_trained(lexicon: Lexicon) -> Lexicon:
    """The lexicon with weights, if it is `blend`'s for a whole corpus and they can be trusted."""
    space, whole = lexicon.space, lexicon.traits.size == len(lexicon)
    if space is None or space.corpus is None or not (whole and lexicon.traits.guesses):
        return lexicon
    return replace(lexicon, weights=_learn(lexicon, space.counted, space.words))


def sample_passages(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Ids and offsets. A passage is chosen by its own text, so their order does not matter."""
    chance = MOST_TOKENS / max(corpus.tokens, 1)
    texts, sizes = [], [np.zeros(1, int)]
    for _, ids, offsets in corpus.blocks():
        lengths = np.diff(offsets)
        parts = np.where(lengths > WHOLE_TOKENS, lengths // PASSAGE_TOKENS, lengths > 0)
        document = np.repeat(np.arange(len(parts)), parts)
        part = np.arange(len(document)) - (parts.cumsum() - parts)[document]
        starts = offsets[document] + lengths[document] * part // parts[document]
        lengths = np.diff(starts, append=offsets[-1])
        marks = sum(ids[starts + lengths * eighth // 8] * 3.0**eighth for eighth in range(8))
        chosen = (marks + lengths) * np.sqrt(2) % 1 < chance
        texts.append(ids[np.repeat(chosen, lengths)])
        sizes.append(lengths[chosen])
    return np.concatenate(texts), np.concatenate(sizes).cumsum()


@dataclass(frozen=True)
class Passages:
    """How often each passage uses each term. A negated use counts as it does in a score."""

    uses: sparse.csc_array  # a column for each word, then one for each pair
    matched: np.ndarray  # each passage's number of words that count
    scales: np.ndarray  # of each term in the regression

    def tones(self, weights: np.ndarray) -> np.ndarray:
        """Centred sums over the root of the length, so that all lengths are equally noisy."""
        sums = self.uses @ weights
        return (sums - sums.sum() / self.matched.sum() * self.matched) / np.sqrt(self.matched + 1)

    def regress(self, tones: np.ndarray) -> np.ndarray:
        """Weights that predict which side a passage is on, and give tones of the same spread."""
        uses, scales = self.uses, self.scales
        squares = sparse.csc_array((uses.data**2, uses.indices, uses.indptr), uses.shape)
        lengths = np.sqrt(squares @ scales**2).clip(1e-9)

        def back(errors: np.ndarray) -> np.ndarray:
            return (scales * (uses.T @ ((errors - errors.mean()) / lengths)))[:, None]

        def normal(weights: np.ndarray) -> np.ndarray:
            return back(uses @ (scales * weights[:, 0]) / lengths) + PENALTY * weights

        sides = np.tanh(1.5 * tones / tones.std())
        weights = scales * conjugate_gradients(normal, back(sides), 1e-5, STEPS)[0][:, 0]
        return weights * tones.std() / self.tones(weights).std()


def _uses(
    columns: np.ndarray, amounts: np.ndarray, offsets: np.ndarray, size: int
) -> sparse.csc_array:
    """A row a passage. A token whose column is `size` is left out."""
    parts = amounts, columns, offsets.astype(np.int32)
    uses = sparse.csr_array(parts, (len(offsets) - 1, size + 1)).tocsc()[:, :size]
    uses.sum_duplicates()
    return uses


def _scales(uses: sparse.csc_array, words: int) -> np.ndarray:
    """Inverse document frequency, less for a term that comes in bursts, as a topic's words do."""
    passages = np.diff(uses.indptr)
    rarity = 1 + np.log((1 + uses.shape[0]) / (1 + passages))
    evenness = np.minimum(passages / abs(uses).sum(axis=0).clip(1), 1)
    return rarity**1.5 * evenness**2 * np.where(np.arange(len(passages)) < words, 1, PAIR_SCALE)


def earned_share(seeds: np.ndarray, lexicon: np.ndarray, learned: np.ndarray) -> float:
    """The learned tones' part in the mix with the lexicon's that best predicts the seeds' tones.

    It is doubled, because the lexicon was made from these seeds and so has an unfair start.
    """
    tones = np.column_stack([lexicon / lexicon.std(), learned / learned.std()])
    old, new = np.linalg.lstsq(tones, seeds)[0]
    return float(np.clip(2 * new / (old + new), 0, MOST_SHARE)) if old + new > 0 else 0.0


def _learn(lexicon: Lexicon, corpus: Corpus, words: list[str]) -> Weights | None:
    ids, offsets = sample_passages(corpus)
    if len(offsets) <= FEWEST_PASSAGES:
        return None
    language, size, table = corpus.language, len(words), lexicon.table.reindex(words)
    scores, roles = table["score"].to_numpy(), word_roles(words, language)
    values = lexicon.word_values().reindex(words).to_numpy()
    listed, counts = ~np.isnan(scores), ~np.isnan(values)
    negators = listed & ~counts & (roles & (NEGATOR | NEGATOR_AFTER) > 0)
    silent = listed & (roles & GRAMMAR > 0) & ~table.index.isin(language.group_words)
    if not lexicon.traits.opposites:  # negation then means nothing
        silent, negators, roles = silent & ~negators, negators & False, roles * False
    rows = np.arange(size)

    def by_id(own: np.ndarray, other: int) -> np.ndarray:
        return np.append(own, np.full(len(corpus.words) - size + len(MARK_TEXT), other))

    places = np.where((counts | silent) & (rows < PAIRED_WORDS), rows + 1, 0)
    cells = pair_cells(ids, offsets, by_id(places, 0))
    pairs, found = frequent_pairs(cells, LEAST_PAIR_USES)
    pair_columns = np.full(cells.max() + 1, len(found), np.int32)
    pair_columns[found] = np.arange(len(found))
    word_columns = by_id(np.where(counts | negators, rows, size), size).astype(np.int32)
    signs = np.where(negated(ids, offsets, roles), language.negation, 1.0)
    uses = sparse.hstack(
        [
            _uses(word_columns.take(ids), signs, offsets, size),
            _uses(pair_columns.take(cells), np.ones(len(ids)), offsets, len(found)),
        ]
    )
    tally = np.append(0, by_id(counts, 0).take(ids).cumsum())
    passages = Passages(uses, np.diff(tally[offsets]), _scales(uses, size))

    def by_term(own: np.ndarray) -> np.ndarray:
        return np.append(np.nan_to_num(own), np.zeros(len(pairs)))

    # In a post, a negator is itself a sign of tone. In a long text it is more a matter of style.
    posts = np.median(np.diff(offsets)) < POST_TOKENS
    centred = scores - np.nanmean(scores - values)
    taught = by_term(np.where(negators & posts, NEGATOR_SCALE * centred, values))
    seed = table["seed"].eq(True).to_numpy() & counts
    seedless = ~np.append(seed, seed[pairs].any(axis=1))
    by_seeds = passages.tones(by_term(np.sign(scores) * seed))
    by_others = passages.tones(taught * seedless)
    if not (by_seeds.std() > 1e-9 and by_others.std() > 1e-9):
        return None
    first = passages.regress(by_others)
    earned = earned_share(by_seeds, by_others, passages.tones(first * seedless))
    share = round(max(earned, POST_SHARE * posts), 2)
    if not share:
        return None
    second = passages.regress(passages.tones(taught + earned * (first - taught) * seedless))
    final, counted = (1 - share) * taught + share * second, by_term(counts)
    final -= counted * (uses @ final).sum() / (uses @ counted).sum()
    added = rounded(final - (1 - share) * by_term(values))
    return Weights(
        share,
        table.index[listed].tolist(),
        scores[listed],
        added[:size][listed],
        (listed.cumsum() - 1)[pairs],
        added[size:],
    )
