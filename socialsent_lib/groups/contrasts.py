"""The difference between two groups, word by word."""

from functools import partial

import numpy as np
import pandas as pd

from socialsent_lib.groups.concepts import commonest_forms, concept_mentions
from socialsent_lib.groups.contexts import explain
from socialsent_lib.groups.design import Terms
from socialsent_lib.groups.mentions import Mentions, over_vocabulary
from socialsent_lib.groups.regression import baseline_error, regress, tally
from socialsent_lib.groups.significance import LEVEL, Test, ranked, tested, typical
from socialsent_lib.groups.tones import Study, Tones
from socialsent_lib.messages import note

ABSENT = "not in the text"


def _b_less_a(terms: Terms) -> np.ndarray:
    return np.pad([-1.0, 1.0], (0, terms.width - 2))


def _differences(
    terms: Terms,
    baseline: float,
    test: Test,
    least: int,
    described: bool,
    named: bool,
    tones: Tones,
    mentions: Mentions,
) -> pd.DataFrame:
    used = tally(mentions, mentions.cell, 2)
    enough = used.clusters.min(axis=1) >= least
    fit = regress(mentions, terms, _b_less_a(terms), enough | named, tones.estimator, baseline)
    too_few = f"in fewer than {least} clusters of one group"
    table = tested(fit.table, enough, test.least_effect, too_few)
    table.loc[used.counts.sum(axis=1) == 0, "reason"] = ABSENT
    # The two means, each moved to where it would be if both had the same covariates.
    moved = np.nan_to_num(table["estimate"].to_numpy() - np.diff(used.means)[:, 0])
    shares = used.weights / np.maximum(used.weights.sum(axis=1, keepdims=True), 1e-12)
    scores = used.means + moved[:, None] * shares[:, ::-1] * [-1, 1]
    columns = {"score": scores, "count": used.counts, "clusters": used.clusters}
    sides = {
        f"{name}_{side}": own[:, at]
        for name, own in columns.items()
        for at, side in enumerate("ab")
    }
    shown = named | ((table["p"] < LEVEL) & described)
    directions = np.sign(table["estimate"].to_numpy()) * shown.to_numpy()
    table = table.assign(**sides).join(
        explain(tones, mentions, fit.influence, directions, ("a", "b"))
    )
    order = [
        *list(sides)[:2],
        "estimate",
        "se",
        "p",
        "df",
        *list(sides)[2:],
        "reason",
        "contexts",
        "phrase",
    ]
    return table[order].set_axis(pd.Index(mentions.names, name="word"))


def contrast(study: Study, test: Test) -> pd.DataFrame:
    """Group b less group a. Every word is estimated, to tell how much the typical one differs."""
    space, tones = study.space, study.tones
    least = test.least_clusters(min(study.design.sizes.values()))
    terms = study.design.baseline
    baseline = baseline_error(tones, terms, _b_less_a(terms))
    task = partial(_differences, terms, baseline, test, least, study.concepts is None)
    table = everything = pd.concat(over_vocabulary(partial(task, False, tones), tones, len(space)))
    if study.concepts is not None:
        mentions = concept_mentions(tones, study.concepts, space.tokeniser)
        table = task(True, tones, mentions).assign(forms=commonest_forms(tones, mentions))
    table = ranked(table, "difference")
    table["name"] = table.index.isin(np.array(space.words, object)[space.names])
    if table["p"].isna().all() and len(table):
        note(f"No word could be tested. The commonest reason: {table['reason'].mode()[0]}.")
    table.attrs = study.about | test.record(table, least) | {"typical": typical(everything)}
    table.attrs["baseline_se"] = baseline
    return table
