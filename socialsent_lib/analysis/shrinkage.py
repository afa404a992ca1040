"""A group's lexicon: the pooled one, moved as far as the group's own evidence warrants."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from socialsent_lib.analysis.contrast import drift
from socialsent_lib.analysis.grouping import FEWEST_CLUSTERS
from socialsent_lib.analysis.tone import Means
from socialsent_lib.lexicon.evidence import Evidence
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.table import make_table, rounded

# A true deviation is normal with one of these variances, in shares that the data sets.
_VARIANCES = np.array([0, 0.25, 1, 4], np.float32)[:, None]


def shrink(deviations: np.ndarray, variances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Posterior means and variances, under a mixture in which most words do not deviate at all.

    One normal prior would flatten the few real differences along with the noise.
    """
    total = _VARIANCES + variances
    exponent = -0.5 * (deviations**2 / total + np.log(total))
    likelihood = np.exp(exponent - exponent.max(axis=0))
    shares = np.array([0.94, 0.02, 0.02, 0.02], np.float32)
    for _ in range(60):
        belonging = shares * (likelihood @ (1 / (shares @ likelihood)))
        belonging += np.array([20, 0.1, 0.1, 0.1], np.float32)  # so that no evidence means no move
        shares = belonging / belonging.sum()
    posterior = shares[:, None] * likelihood / (shares @ likelihood)
    kept = _VARIANCES / total
    mean = (posterior * kept).sum(axis=0) * deviations
    second = (posterior * (kept * variances + (kept * deviations) ** 2)).sum(axis=0)
    return mean, np.maximum(second - mean**2, 0)


def group_lexicons(pooled: Lexicon, means: Means) -> Iterator[Lexicon]:
    """For each group, a lexicon of the pooled words that it uses."""
    assert pooled.space is not None
    words = pd.Index(pooled.space.words)
    table = pooled.table.reindex(words)
    score, std = table["score"].to_numpy(), table["std"].to_numpy()
    seed, name = (table[column].eq(True).to_numpy() for column in ("seed", "name"))
    grammar = words.isin(pooled.tokeniser.language.grammar_words)
    totals, centre = np.maximum(means.counts.sum(axis=0), 1), means.centre()

    def from_group(at: int) -> np.ndarray:
        return (means.counts[at] / totals) ** 2 * np.nan_to_num(means.variance[at], posinf=0)

    from_all = sum(map(from_group, range(len(means.counts))))
    for at, counts in enumerate(means.counts):
        # The group is part of the centre, so its own error partly cancels.
        own = (1 - counts / totals) ** 2 * np.nan_to_num(means.variance[at], posinf=0)
        variance, deviation = own + from_all - from_group(at), means.mean[at] - centre
        measured = (means.clusters[at] >= FEWEST_CLUSTERS) & (variance > 1e-9)
        deviation, variance = deviation[measured], variance[measured]
        move, doubt = np.zeros((2, len(words)))
        move[measured], doubt[measured] = shrink(deviation, variance + drift(deviation, variance))
        used = np.flatnonzero((counts > 0) & np.isfinite(score))
        columns = rounded(score + move), rounded(np.sqrt(std**2 + doubt)), counts.astype(int)
        kept = [column[used] for column in (*columns, seed, name, grammar & ~seed)]
        signals = {"pooled": score[used].astype("f4"), "group": move[used].astype("f4")}
        evidence = Evidence([pooled.space.words[row] for row in used.tolist()], signals)
        yield pooled.with_table(make_table(evidence.words, *kept), evidence)
