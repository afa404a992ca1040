"""How far a corpus moves each word from a prior. docs/priors.md gives the reasons.

    view   = z(contexts) + 0.4 z(passages)
    weight = trust * n / (n + 20)
    shift  = weight / (1 + slope * weight) * (view - intercept - slope * prior)

The intercept and the slope are those of the view's regression on the prior. So a score is a
weighted mean of the prior and the view, and a word that is used as its prior predicts stays put.
"""

from dataclasses import dataclass

import numpy as np

from socialsent_lib.methods import Method
from socialsent_lib.methods.blend.passages import passage_tones
from socialsent_lib.methods.draws import Draws, draw_with_guides
from socialsent_lib.methods.scores import Settings, left_out_means, summarise
from socialsent_lib.seeds import Seeds
from socialsent_lib.space.model import Space

REFERENCE_WORDS = 5000
# These four were chosen on reviews of four Amazon domains, and on six larger corpora.
GUIDES = 25  # for each pole
HALF_WEIGHT_USES = 20
PASSAGES = 0.4
FULL_AGREEMENT = 0.2
PRIOR_ERROR = 0.5  # not tuned: a word one standard deviation from zero is just surely polar


@dataclass(frozen=True)
class Shifts:
    """All but `seeds` and `left_out` have an entry for each word of the space."""

    signals: dict[str, np.ndarray]  # their sum is the shift
    shift_std: np.ndarray
    std: np.ndarray  # of the prior and the shift together
    agreement: float  # the correlation of the corpus's view with the prior
    trust: float
    seeds: Draws  # those that the corpus has
    left_out: np.ndarray  # their scores by the corpus alone
    evidence_words: dict[str, np.ndarray]


def reference_words(space: Space) -> np.ndarray:
    """The commonest content words. They set the scale, and only their priors inform other words."""
    grammar = space.tokeniser.language.grammar_words
    content = ~space.names & space.attested & np.array([w not in grammar for w in space.words])
    return content & (np.arange(len(space)) < REFERENCE_WORDS)


def shifts_from(
    prior: np.ndarray, space: Space, seeds: Seeds, method: Method, settings: Settings
) -> Shifts:
    """`prior` is standardised over the reference words, and NaN where it has no opinion."""
    reference, known = reference_words(space), np.nan_to_num(prior)
    weight = np.ones(len(space))
    if space.corpus is not None:
        uses = space.counted.counts[: len(space)]
        weight = uses / (uses + HALF_WEIGHT_USES)

    guides = _guides(known * weight * reference)
    given, draws = draw_with_guides(seeds, guides, space, settings.runs, settings.random_seed)
    parts, error, evidence_words = {}, np.zeros(len(space)), {}
    left_out = np.full(len(draws.rows), np.nan)
    if len(set(draws.signs)) == 2:
        scores = method.fit(space, draws, settings)
        (contexts, std), left_out = summarise(scores), left_out_means(scores.values, draws)
        contexts = np.nan_to_num(contexts)
        contexts[draws.rows] = np.nan_to_num(left_out)  # or a guide would vouch for itself
        scale = 1 / (contexts[reference].std() or 1)
        parts["contexts"] = scale * contexts
        error += scale * np.nan_to_num(std, nan=1)
        evidence_words = {
            kind.replace("seeds", "guides"): rows for kind, rows in scores.evidence_words.items()
        }
    if space.corpus is not None and "passages" not in settings.without:
        # Squared, because the many words that a prior puts near zero are mostly its noise.
        tones = (known * np.abs(known) * reference).astype(np.float32)
        means, errors = passage_tones(space.counted, space.names | ~space.attested, tones[:, None])
        scale = PASSAGES / (means[reference].std() or 1)
        parts["passages"] = scale * means[:, 0]
        error += scale * errors * tones[reference].std()

    view, fitted = sum(parts.values(), np.zeros(len(space))), reference & np.isfinite(prior)
    agreement, trust = _agreement(view[fitted], known[fitted], weight[fitted])
    design, root = np.column_stack([np.ones(len(space)), known]), np.sqrt(weight * reference)
    lines = {
        name: np.linalg.lstsq(design * root[:, None], part * root, rcond=None)[0]
        for name, part in parts.items()
    }
    slope = max(sum(line[1] for line in lines.values()), 0)
    move = trust * weight / (1 + slope * trust * weight)
    signals = {name: move * (part - design @ lines[name]) for name, part in parts.items()}
    doubt = np.where(np.isfinite(prior), PRIOR_ERROR, 1) * (1 - slope * move)
    std, left_out = np.hypot(doubt, move * error), left_out[: len(given.rows)]
    return Shifts(signals, move * error, std, agreement, trust, given, left_out, evidence_words)


def _guides(clearness: np.ndarray) -> dict[int, float]:
    """The rows and signs of common words that the prior is sure of. They join the seeds."""
    order = np.argsort(clearness, kind="stable")
    count = min(GUIDES, max(1, int(np.count_nonzero(clearness)) // 4))
    negative, positive = order[:count].tolist(), order[-count:].tolist()
    return {row: 1.0 for row in positive if clearness[row] > 0} | {
        row: -1.0 for row in negative if clearness[row] < 0
    }


def _agreement(view: np.ndarray, prior: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    """Their correlation, and the trust that it earns beyond two standard errors of chance."""
    if len(view) < 3 or not np.ptp(view) or not np.ptp(prior):
        return 0.0, 0.0
    covariance = np.cov(view, prior, aweights=weights)
    r = covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1])
    chance = np.linalg.norm(weights) / weights.sum()
    return float(r), float(np.clip((r - 2 * chance) / FULL_AGREEMENT, 0, 1))
