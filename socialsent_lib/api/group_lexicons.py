"""The verb that makes a lexicon for each group."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from socialsent_lib.api.priors import PriorLike
from socialsent_lib.api.steps import AnySource, Reading, prepare
from socialsent_lib.api.studies import Plan
from socialsent_lib.executors import executor
from socialsent_lib.groups.batch import MIN_TOKENS, GroupJob, GroupLexicons
from socialsent_lib.groups.grouping import AUTHOR_COLUMNS, Bins, Labels, group_documents
from socialsent_lib.messages import checks_options
from socialsent_lib.methods import METHODS
from socialsent_lib.methods.scores import Settings
from socialsent_lib.reading.word_lists import Words
from socialsent_lib.seeds import SeedsLike
from socialsent_lib.space.model import MAX_WORDS, Embedding
from socialsent_lib.storage import PathLike


@checks_options
def induce_by(
    source: AnySource,
    by: Labels,
    *,
    bins: Bins = None,
    groups: Sequence[Any] | None = None,
    largest: int | None = None,
    cluster: Labels | None = None,
    pooled: bool | None = None,
    min_tokens: int | None = None,
    folder: PathLike | None = None,
    force: bool = False,
    seeds: SeedsLike = None,
    method: str = "blend",
    prior: PriorLike = None,
    text: str | None = None,
    language: str | None = None,
    phrases: Words | None = None,
    unit: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    scheduler: Any = None,
    min_count: int | None = None,
    max_words: int = MAX_WORDS,
    dimensions: int | None = None,
    window: int | None = None,
    random_seed: int = 0,
    repeats: str = "once",
    runs: int = 50,
    neighbours: int = 25,
    beta: float = 0.9,
    without: Sequence[str] = (),
    rounds: int = 200,
    parts_of_speech: Mapping[str, str] | None = None,
    veto: Mapping[str, float] | None = None,
) -> GroupLexicons:
    """Induce a lexicon for each group or period.

    Parameters
    ----------
    source : path, list of Paths, DataFrame, iterable of texts, Corpus or Space
        The text of all groups.
    by, bins, cluster : optional
        The groups and the independent units, as in `compare`.
    groups : list, optional
        Only these groups.
    largest : int, optional
        Only this many groups, those with the most documents.
    pooled : bool, optional
        Start each group from the lexicon of all the text, or fit it alone. By default "blend"
        pools and the other methods do not.
    min_tokens : int, default 5,000
        Name and skip a smaller group.
    folder : path, optional
        Save each lexicon there as it is finished, and keep those that the same job saved before.
    force : bool, default False
        Replace files in `folder` that are not lexicons.
    seeds, method, prior, runs, neighbours, beta, without, rounds, parts_of_speech, veto : optional
        How to induce the lexicon, as in `induce`.
    text, language, phrases, unit, encoding, sheet, scheduler : optional
        How to read the text, as in `read_corpus`.
    min_count, max_words, dimensions, window, random_seed, repeats : optional
        How to make the vectors, as in `embed`.

    Returns
    -------
    GroupLexicons
        A mapping from group to `Lexicon`. In a pooled one, the column `own` says how much of
        each score rests on the group's own text.

    Examples
    --------
    >>> lexicons = ss.induce_by("reviews.csv", by="shop")
    >>> soft = lexicons["toys"].explain("soft")
    """
    reading = Reading(text, language, phrases, unit, encoding, sheet, scheduler)
    embedding = Embedding(min_count, max_words, dimensions, window, random_seed, repeats)
    signals = (without,) if isinstance(without, str) else tuple(without)
    settings = Settings(runs, random_seed, neighbours, beta, signals, rounds, parts_of_speech, veto)
    with executor(scheduler) as pool:
        space, recipe = prepare(
            source,
            replace(reading, scheduler=pool.client),
            embedding,
            seeds=seeds,
            method=method,
            prior=prior,
            settings=settings,
            keep=Plan(by, cluster=cluster).columns,
            optional=[*AUTHOR_COLUMNS, "file"],
        )
        found = group_documents(space.require_corpus("Grouping"), by, bins, groups, largest)
        pooled = METHODS[method].pooled if pooled is None else pooled
        least = MIN_TOKENS if min_tokens is None else min_tokens
        return GroupJob(space, recipe, found, cluster, pooled, least).run(folder, force)
