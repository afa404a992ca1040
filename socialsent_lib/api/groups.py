"""The verbs that compare groups and periods."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from socialsent_lib.analysis.grouping import (
    AUTHOR_COLUMNS,
    Bins,
    Groups,
    cluster_documents,
    group_documents,
)
from socialsent_lib.api.steps import Reading, prepare
from socialsent_lib.corpus.model import Corpus
from socialsent_lib.executors import connected, executor
from socialsent_lib.lexicon.induction import Recipe, induce_lexicon
from socialsent_lib.messages import InputError, listed, note, unknown
from socialsent_lib.methods import METHODS
from socialsent_lib.methods.scores import Settings
from socialsent_lib.space.model import Embedding, Space
from socialsent_lib.storage import PathLike

if TYPE_CHECKING:  # these need scipy.special, which a plain induction should not wait for
    from socialsent_lib.analysis.contrast import Test, Trajectories
    from socialsent_lib.analysis.groups import GroupLexicons
    from socialsent_lib.analysis.tone import Means, Tone


def _prepare(
    source: Any, by: Any, cluster: Any, seeds: Any, method: str, options: dict[str, Any]
) -> tuple[Space, Corpus, Recipe]:
    stages = [vars(stage()) for stage in (Reading, Embedding, Settings)]
    for name in set(options).difference(*stages):
        raise unknown("option", name, [known for stage in stages for known in stage])
    reading, embedding, settings = (
        {name: options[name] for name in stage if options.get(name) is not None} for stage in stages
    )
    named = [name for name in (by, cluster) if isinstance(name, str) and name != "document"]
    space, recipe = prepare(
        source,
        Reading(**reading),
        Embedding(**embedding),
        seeds=seeds,
        method=method,
        settings=Settings(**settings),
        keep=named if isinstance(by, str) and named else None,
        optional=[*AUTHOR_COLUMNS, "file"],
    )
    return space, space.require_corpus("Grouping"), recipe


def induce_by(
    source: Any,
    by: Any,
    *,
    bins: Bins = None,
    groups: Sequence[Any] | None = None,
    largest: int | None = None,
    cluster: Any = None,
    pooled: bool | None = None,
    min_tokens: int | None = None,
    folder: PathLike | None = None,
    seeds: Any = None,
    method: str = "blend",
    scheduler: Any = None,
    **options: Any,
) -> "GroupLexicons":
    """A lexicon for each value of the column `by`, or for each of its `bins` if it holds dates.

    pooled: start each group from the pooled lexicon (blend's default), or fit it alone.
    folder: save each lexicon there as it is finished, and keep those that the same job saved.
    Also the options of `induce`.
    """
    from socialsent_lib.analysis.groups import MIN_TOKENS, GroupJob

    with connected(scheduler) as client, executor(client) as pool:
        options |= {"scheduler": client}
        space, corpus, recipe = _prepare(source, by, cluster, seeds, method, options)
        found = group_documents(corpus, by, bins, groups, largest)
        job = GroupJob(
            space,
            space.embedding,
            recipe,
            found,
            cluster_documents(corpus, found, cluster)[0],
            METHODS[method].pooled if pooled is None else pooled,
            MIN_TOKENS if min_tokens is None else min_tokens,
        )
        return job.run(pool, None if folder is None else Path(folder).expanduser())


def _measure(
    space: Space, recipe: Recipe, groups: Groups, cluster: Any, test: "Test"
) -> tuple["Tone", "Means", int, dict[str, Any]]:
    from socialsent_lib.analysis.tone import fit_tone, group_means

    clusters, unit = cluster_documents(space.require_corpus("Grouping"), groups, cluster)
    sizes = {name: len(np.unique(clusters[members])) for name, members in groups.documents.items()}
    note(f"Errors are clustered by {unit}: {listed(f'{n:,} in {g}' for g, n in sizes.items())}.")
    lexicon = induce_lexicon(space, recipe)
    tone = fit_tone(lexicon)
    with executor() as pool:
        means = group_means(tone, groups.documents.values(), clusters, pool)
    about = {"groups": list(sizes), "cluster": unit, "provenance": lexicon.provenance}
    return tone, means, test.least_clusters(min(sizes.values())), about


def compare(
    source: Any,
    by: Any,
    groups: Sequence[Any] | None = None,
    *,
    bins: Bins = None,
    cluster: Any = None,
    words: Sequence[str] | None = None,
    least_effect: float = 0.0,
    min_clusters: int | None = None,
    seeds: Any = None,
    method: str = "blend",
    **options: Any,
) -> pd.DataFrame:
    """Which words keep warmer or colder company in group b than in group a, beyond noise.

    A row a word, by rising p: score_a, score_b, difference (b - a), se, p, q, and more.
    cluster: the column of independent units; by default the author, the file or the document.
    words: test only these. least_effect: test whether the difference is larger than this.
    Also the options of `induce`.
    """
    from socialsent_lib.analysis.contrast import (
        Test,
        contrast,
        driving_contexts,
        driving_substitutes,
    )

    test = Test(words, least_effect, min_clusters)
    space, corpus, recipe = _prepare(source, by, cluster, seeds, method, options)
    found = group_documents(corpus, by, bins, groups)
    if len(found.documents) != 2:
        raise InputError(
            f"Name two groups to compare, with --groups A B. Found: {listed(found.documents)}."
        )
    tone, means, least, about = _measure(space, recipe, found, cluster, test)
    table = contrast(tone, means, test, least)
    members = list(found.documents.values())
    table["contexts"] = driving_contexts(tone, means, members)
    table["used_like"] = driving_substitutes(tone, means, members)
    table["name"] = table.index.isin(np.array(space.words, object)[space.names])
    table.attrs |= about
    if table["p"].isna().all():
        note(f"No word could be tested: none is in {least} clusters of each group. See --cluster.")
    return table


def trajectories(
    source: Any,
    by: Any,
    *,
    bins: Bins = None,
    groups: Sequence[Any] | None = None,
    cluster: Any = None,
    words: Sequence[str] | None = None,
    least_effect: float = 0.0,
    min_clusters: int | None = None,
    seeds: Any = None,
    method: str = "blend",
    **options: Any,
) -> "Trajectories":
    """Each word's score in each period (`.points`) and a test of its trend (`.trends`).

    The periods are `bins` of dates, numbers, or `groups` in the order given. Else as `compare`.
    """
    from socialsent_lib.analysis.contrast import Test, trace

    test = Test(words, least_effect, min_clusters)
    space, corpus, recipe = _prepare(source, by, cluster, seeds, method, options)
    found = group_documents(corpus, by, bins, groups)
    ordered = not np.isnan(list(found.times.values())).any()
    if len(found.times) < 2 or not (ordered or groups):
        raise InputError("A trend needs two or more periods in order: give --bins, or groups=.")
    if not ordered:
        found = replace(found, times={name: at for at, name in enumerate(found.times)})
    tone, means, least, about = _measure(space, recipe, found, cluster, test)
    traced = trace(tone, means, found.times, test, least)
    traced.trends.attrs |= about
    return traced
