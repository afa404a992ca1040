"""A sample of documents for people to code, stratified by score, and its weights afterwards."""

import re
from string import ascii_uppercase

import numpy as np
import pandas as pd

from socialsent_lib.messages import InputError, listed

CUTS = (0.1, 0.3, 0.7, 0.9)  # each band gives as many documents, so rare codes at the ends are met
FEWEST = 2  # from one stratum
# The label carries all that weighting needs, as text that no spreadsheet will reformat.
_LABEL = re.compile(r"[A-Z] of (\d+) \((\d+) documents\)")


def draw(scores: np.ndarray, size: int, random_seed: int) -> pd.DataFrame:
    """In random order, by document: stratum and sample_weight. Unscored ones are a stratum."""
    random = np.random.default_rng(random_seed)
    shuffled = random.permutation(len(scores))  # so that ties fall at random
    ranked, scored = (
        shuffled[np.argsort(scores[shuffled], kind="stable")],
        np.isfinite(scores).sum(),
    )
    edges = np.round(np.array([*CUTS, 1]) * scored).astype(int)
    members = [own for own in np.split(ranked, edges) if len(own)]
    sizes = np.array([len(own) for own in members])
    shares = np.ones(len(sizes))
    if 0 < scored < len(scores):  # the unscored are drawn at the rate of the corpus as a whole
        shares[-1] = (len(sizes) - 1) * sizes[-1] / scored
    taken = np.minimum(sizes, FEWEST)
    for _ in range(min(size, len(scores)) - taken.sum()):
        taken[np.where(taken < sizes, taken / shares, np.inf).argmin()] += 1
    letters = random.permutation(list(ascii_uppercase[: len(members)]))  # these tell coders nothing
    parts = (
        pd.DataFrame(
            {
                "stratum": f"{letter} of {len(members)} ({len(own)} documents)",
                "sample_weight": len(own) / count,
            },
            pd.Index(random.choice(own, count, replace=False), name="document"),
        )
        for letter, own, count in zip(letters, members, taken, strict=True)
    )
    return pd.concat(parts).sample(frac=1, random_state=random)


def is_sample(labels: pd.Series) -> bool:
    """Whether a column named "stratum" is ours."""
    return any(_LABEL.fullmatch(str(label)) for label in labels.unique())


def stratum_weights(labels: pd.Series) -> np.ndarray:
    """From the labels of the coded rows alone: each stands for its share of its stratum."""
    parsed = {label: _LABEL.fullmatch(str(label)) for label in labels.unique()}
    found = {label: parts for label, parts in parsed.items() if parts}
    if damaged := [label for label in parsed if label not in found]:
        raise InputError(
            f"Some coded rows have lost their stratum, and say {listed(map(repr, damaged), 3)}. "
            "Copy that column back from the sample as it was drawn."
        )
    expected = max(int(parts[1]) for parts in found.values())
    if len(found) != expected:
        raise InputError(
            f"The sample was drawn from {expected} strata, but the coded rows come from "
            f"{len(found)}. Code some rows of every stratum, and do not mix samples."
        )
    sizes = labels.map({label: int(parts[2]) for label, parts in found.items()})
    return (sizes / labels.map(labels.value_counts())).to_numpy(float)
