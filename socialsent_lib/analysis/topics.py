"""Which words mark a group's subject, from a table of counts: groups by words."""

import numpy as np

TOPIC_SCALE = 0.7  # the log ratio of rates at which a context word keeps 1/e of its weight
PRIOR_USES = 10  # at the pooled rate, which hold back a rare word's leaning
MOST_LEANING = 3.0


def evenness(counts: np.ndarray) -> np.ndarray:
    """One for a word that all groups use at the same rate, falling to zero as their rates part."""
    shares = counts.sum(axis=1, keepdims=True) / counts.sum()
    excess = np.log((counts + 1) / (shares * counts.sum(axis=0) + 1), dtype=np.float32)
    log_ratio = 2 * np.abs(excess - excess.mean(axis=0)).mean(axis=0)  # exactly so for two groups
    return np.exp(-((log_ratio / TOPIC_SCALE) ** 2))


def leanings(counts: np.ndarray) -> np.ndarray:
    """The log ratio of each word's rate in a group to its rate in all the others."""
    totals, found = counts.sum(axis=0), np.zeros_like(counts)
    for at, own in enumerate(counts if len(counts) > 1 else []):
        share = np.clip(own.sum() / totals.sum(), 1e-6, 1 - 1e-6)
        inside, outside = own / share, (totals - own) / (1 - share)
        prior = PRIOR_USES / (2 * min(share, 1 - share))
        found[at] = np.log((inside + prior) / (outside + prior))
    return found.clip(-MOST_LEANING, MOST_LEANING)
