"""How far a custom axis is just sentiment under another name."""

from collections.abc import Callable

import numpy as np

from socialsent_lib.languages import Language
from socialsent_lib.messages import InputError
from socialsent_lib.seed_files import resolve_seeds
from socialsent_lib.seeds import BUILT_IN, Seeds


def sentiment_correlation(
    seeds: Seeds, language: Language, score: np.ndarray, score_with: Callable[[Seeds], np.ndarray]
) -> float | None:
    """Pearson's r, over words, with the scores that the language's sentiment seeds would give.

    It is None for sentiment seeds, and where the language or the corpus has none.
    """
    try:
        sentiment = resolve_seeds(None, language)
        if any(seeds.signed == own.signed for own in (sentiment, *BUILT_IN.values())):
            return None
        other = score_with(sentiment)
    except InputError:
        return None
    both = np.array([score, other])[:, np.isfinite(score) & np.isfinite(other)]
    if both.shape[1] < 3 or not np.ptp(both, axis=1).all():
        return None
    return round(float(np.corrcoef(both)[0, 1]), 4)


def overlap_sentence(r: float) -> str:
    """For a summary, a report and a methods paragraph alike, without the full stop."""
    size = "mostly" if r**2 >= 0.5 else "partly" if r**2 >= 0.1 else "hardly"
    return (
        f"This axis is {size} sentiment: its word scores correlate {r:.2f} with those from "
        f"sentiment seeds ({r**2:.0%} shared variance)"
    )
