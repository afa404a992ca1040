"""A group's lexicon: the pooled one, moved as far as the group's own evidence warrants."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from socialsent_lib.groups.design import Design
from socialsent_lib.groups.grouping import FEWEST_CLUSTERS
from socialsent_lib.groups.mentions import Mentions, over_vocabulary
from socialsent_lib.groups.regression import cell_means
from socialsent_lib.groups.tones import Estimator, Tones, tones_of
from socialsent_lib.lexicon.evidence import Evidence
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.table import make_table, rounded
from socialsent_lib.space.model import Space

# A true deviation is normal with one of these variances, in shares that the data sets.
_VARIANCES = np.array([0, 0.25, 1, 4])[:, None]
FREQUENT = 0.15  # the share of the words that set the exchange rate between tone and score


def shrink(deviations: np.ndarray, variances: np.ndarray) -> np.ndarray:
    """Posterior means, under a mixture in which most words do not deviate at all.

    One normal prior would flatten the few real differences along with the noise.
    """
    total = _VARIANCES + variances
    exponent = -0.5 * (deviations**2 / total + np.log(total))
    likelihood = np.exp(exponent - exponent.max(axis=0))
    shares = np.array([0.94, 0.02, 0.02, 0.02])
    for _ in range(60):
        belonging = shares * (likelihood @ (1 / (shares @ likelihood)))
        belonging += np.array([20, 0.1, 0.1, 0.1])  # so that no evidence means no move
        shares = belonging / belonging.sum()
    posterior = shares[:, None] * likelihood / (shares @ likelihood)
    return (posterior * _VARIANCES / total).sum(axis=0) * deviations


def _deviations(groups: int, tones: Tones, mentions: Mentions) -> pd.DataFrame:
    """For each word in each group: how far its mean tone lies from the word's mean over all."""
    cells = cell_means(mentions, groups, tones.estimator)
    word = pd.factorize(cells["word"])[0]

    def total(column: pd.Series) -> np.ndarray:
        return np.bincount(word, column)[word]

    share = cells["count"] / total(cells["count"])
    # A tone has variance one, which stands in where too few clusters give no error of their own.
    measured = (cells["clusters"] >= FEWEST_CLUSTERS) & (cells["se"] > 1e-6)
    variance = (cells["se"] ** 2).where(measured, 1 / cells["clusters"].clip(1))
    centre, part = total(share * cells["estimate"]), share**2 * variance
    # The group is part of the centre, so its own error partly cancels.
    error = (1 - share) ** 2 * variance + total(part) - part
    columns = {"centre": centre, "deviation": cells["estimate"] - centre, "error": error}
    columns |= {"variance": variance, "share": share, "measured": measured & (share < 1)}
    return cells[["word", "cell"]].assign(**columns)


def group_lexicons(space: Space, pooled: Lexicon, design: Design) -> Iterator[Lexicon]:
    """For each group, a lexicon of the pooled words that it uses."""
    corpus, words = space.require_corpus("Grouping"), pd.Index(space.words)
    table, tones = pooled.table.reindex(words), tones_of(space, pooled, design, Estimator())
    deviations = partial(_deviations, len(design.names), tones)
    cells = pd.concat(over_vocabulary(deviations, tones, len(space)), ignore_index=True)
    cells["word"] = words.get_indexer(cells["word"])
    score, std = table["score"].to_numpy(), table["std"].to_numpy()
    seed, name = (table[column].eq(True).to_numpy() for column in ("seed", "name"))
    content, rows_of = tones.content[: len(words)], cells.groupby("cell").indices
    toneless = (~content & ~seed) | (not pooled.traits.labelled)
    slope = _tone_per_score(cells, np.where(name, np.nan, score))
    for group in range(len(design.names)):
        counts = corpus.count(design.documents[design.cells == group])[: len(words)]
        own_cells = cells.iloc[rows_of.get(group, [])]
        measured = own_cells[own_cells["measured"]]
        move, borrowed = np.zeros((2, len(words)))
        move[measured["word"]] = shrink(
            measured["deviation"].to_numpy() / slope, measured["error"].to_numpy() / slope**2
        )
        # Scores have variance one, so that is the doubt about a word of which a group says nothing.
        doubt = own_cells["variance"] / (own_cells["variance"] + slope**2)
        borrowed[own_cells["word"]] = (1 - own_cells["share"]) * doubt
        used = np.flatnonzero((counts > 0) & np.isfinite(score))
        columns = rounded(score + move), rounded(np.sqrt(std**2 + borrowed)), counts
        kept = [column[used] for column in (*columns, seed, name, toneless)]
        signals = {"pooled": score[used].astype("f4"), "group": move[used].astype("f4")}
        evidence = Evidence(words[used].tolist(), signals)
        own = rounded(1 - borrowed[used])
        yield pooled.with_table(make_table(evidence.words, *kept, own=own), evidence)


def _tone_per_score(cells: pd.DataFrame, score: np.ndarray) -> float:
    """From the regression of score on mean tone, among frequent words.

    The other way round, all that a word's subject does to its tone would be taken for its score.
    """
    centres = cells.groupby("word")["centre"].first()  # words are numbered from the most frequent
    centres = centres[np.isfinite(score[centres.index])]
    frequent = centres.iloc[: max(20, int(FREQUENT * len(centres)))]
    covariance = np.cov(frequent, score[frequent.index], bias=True) if len(frequent) else np.eye(2)
    return float(covariance[0, 0] / covariance[0, 1]) if covariance[0, 1] > 0 else 1.0
