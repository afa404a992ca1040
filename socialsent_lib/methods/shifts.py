"""How far a corpus moves each word from a prior. docs/priors.md gives the reasons.

    score = prior + trust * n / (n + 40) * (passages + contexts)

Both signals are the corpus's view of a word, less what the prior leads one to expect of them.
"""

from dataclasses import dataclass

import numpy as np

from socialsent_lib.methods import Method
from socialsent_lib.methods.blend.passages import passage_tones
from socialsent_lib.methods.draws import Draws, draw_with_guides
from socialsent_lib.methods.scores import Settings, left_out_means
from socialsent_lib.seeds import Seeds
from socialsent_lib.space.model import Space

REFERENCE_WORDS = 5000
GUIDES = 25  # for each pole
# These were chosen on reviews of four Amazon domains, and on six larger corpora.
HALF_WEIGHT_USES = 40
GAIN = 0.9
FULL_AGREEMENT = 0.3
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
    views, errors, evidence_words = {}, [], {}
    left_out = np.full(len(draws.rows), np.nan)
    if len(set(draws.signs)) == 2:
        scores = method.fit(space, draws, settings)
        runs, left_out = scores.values[:, 1:], left_out_means(scores.values, draws)
        views["contexts"] = runs.mean(axis=1)
        views["contexts"][draws.rows] = left_out  # or a guide would vouch for itself
        errors.append(np.nan_to_num(runs.std(axis=1), nan=1))
        evidence_words = {
            kind.replace("seeds", "guides"): rows for kind, rows in scores.evidence_words.items()
        }
    if space.corpus is not None:
        # Squared, because the many words that a prior puts near zero are mostly its noise.
        tones = (known * np.abs(known) * reference).astype(np.float32)
        means, error = passage_tones(space.counted, space.names | ~space.attested, tones[:, None])
        views["passages"] = means[:, 0]
        errors.append(error * tones[reference].std())

    fitted = reference & np.isfinite(prior)
    spreads = [np.nan_to_num(view)[reference].std() or 1.0 for view in views.values()]
    views = {
        name: np.nan_to_num(views[name]) / spread
        for name, spread in zip(views, spreads, strict=True)
    }
    total = sum(views.values(), np.zeros(len(space)))
    agreement = _correlation(total[fitted], known[fitted], weight[fitted])
    # By chance alone, the correlation would have about this standard error.
    sure = agreement - 2 / np.sqrt(max(fitted.sum(), 1))
    trust = float(np.clip(sure / FULL_AGREEMENT, 0, 1))
    move = GAIN * trust * weight
    signals = {
        name: move * _unexpected(view, known, weight * reference) for name, view in views.items()
    }
    shift_std = move * sum(error / spread for error, spread in zip(errors, spreads, strict=True))
    doubt = np.where(np.isfinite(prior), PRIOR_ERROR, 1) ** 2 * (1 - trust * weight)
    std = np.sqrt(doubt + shift_std**2)
    return Shifts(
        signals,
        shift_std,
        std,
        agreement,
        trust,
        given,
        left_out[: len(given.rows)],
        evidence_words,
    )


def _guides(clearness: np.ndarray) -> dict[int, float]:
    """The rows and signs of common words that the prior is sure of. They join the seeds."""
    order = np.argsort(clearness, kind="stable")
    count = min(GUIDES, max(1, int(np.count_nonzero(clearness)) // 4))
    negative, positive = order[:count].tolist(), order[-count:].tolist()
    return {row: 1.0 for row in positive if clearness[row] > 0} | {
        row: -1.0 for row in negative if clearness[row] < 0
    }


def _correlation(a: np.ndarray, b: np.ndarray, weights: np.ndarray) -> float:
    if len(a) < 3 or not np.ptp(a) or not np.ptp(b):
        return 0.0
    covariance = np.cov(a, b, aweights=weights)
    return float(covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1]))


def _unexpected(view: np.ndarray, prior: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """What is left of a view after its weighted regression on the prior."""
    design, root = np.column_stack([np.ones(len(view)), prior]), np.sqrt(weights)
    return view - design @ np.linalg.lstsq(design * root[:, None], view * root, rcond=None)[0]
