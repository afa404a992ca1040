"""How much of the spread of a corpus's scores is signal.

Scores are standardised, so a text that shows nothing has as wide a spread as one that shows much.
"""

import numpy as np

from socialsent_lib.methods.draws import Draws
from socialsent_lib.space.model import Space

# Both were set on samples of 20,000 to 14 million tokens from nine corpora.
HALF_RELIABLE_USES = 100  # of the seeds, as `_seed_uses` counts them
LEAST_RELIABILITY = 0.22  # below this, no word is labelled


def _seed_uses(space: Space, seeds: Draws) -> float:
    """One over the variance of the difference of the poles, if each use of a seed has variance one.

    It is a quarter of the seeds' uses if all are equally common, and less if some are rare.
    """
    counts = space.counted.counts[seeds.rows if space.rows is None else space.rows[seeds.rows]]
    return 1 / float(np.sum(seeds.weights[:, 0] ** 2 / np.maximum(counts, 1)))


def reliability_of(
    space: Space, seeds: Draws, score: np.ndarray, std: np.ndarray
) -> tuple[float, np.ndarray]:
    """The share of the scores' variance that is signal, and errors that account for the rest.

    The bootstrap finds each word's own error. What that leaves is signal only as far as the seeds
    were used often enough to fix the axis (the Spearman-Brown formula). An error in the axis is
    one in every word, however common.
    """
    judged = space.attested & np.isfinite(score) & np.isfinite(std)
    judged[seeds.rows] = False  # they are far from zero whatever the text says
    spread = float(score[judged].var()) if judged.any() else 0
    steady = max(0.0, 1 - float(np.mean(std[judged] ** 2)) / spread) if spread else 0.0
    uses = None if space.corpus is None else _seed_uses(space, seeds)
    axis = 1 if uses is None else uses / (uses + HALF_RELIABLE_USES)
    return steady * axis, np.sqrt(std**2 + steady * (1 - axis))
