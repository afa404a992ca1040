"""Figures. Each function returns a matplotlib Figure, which shows in Jupyter and has `savefig`."""

from socialsent_lib.plots.groups import differences, mean_scores, trajectories, word_shift
from socialsent_lib.plots.validation import validation
from socialsent_lib.plots.words import departures, neighbourhood, score_distribution, top_words

__all__ = [
    "departures",
    "differences",
    "mean_scores",
    "neighbourhood",
    "score_distribution",
    "top_words",
    "trajectories",
    "validation",
    "word_shift",
]
