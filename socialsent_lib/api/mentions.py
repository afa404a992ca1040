"""The verb that lists the mentions of words, each with its tone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from socialsent_lib.api.priors import PriorLike
from socialsent_lib.api.steps import AnySource, Reading, opened
from socialsent_lib.api.studies import Plan, Scale, study_of
from socialsent_lib.corpus.model import Corpus
from socialsent_lib.executors import executor
from socialsent_lib.groups.grouping import Bins, Labels
from socialsent_lib.groups.quotations import mention_table, passages
from socialsent_lib.groups.tones import Estimator
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.messages import InputError, checks_options, require_range
from socialsent_lib.methods.scores import Settings
from socialsent_lib.reading.sources import Reader, Source
from socialsent_lib.reading.word_lists import Concepts, Words
from socialsent_lib.seeds import SeedsLike
from socialsent_lib.space.model import MAX_WORDS, Embedding, Space
from socialsent_lib.storage import PathLike


@checks_options
def mentions(
    source: AnySource,
    words: Concepts | None = None,
    *,
    keep: Sequence[str] = (),
    quote: bool | Source = False,
    sample: int | None = None,
    by: Labels | None = None,
    groups: Sequence[Any] | None = None,
    bins: Bins = None,
    within: str | None = None,
    cluster: Labels | None = None,
    covariates: Sequence[str] = (),
    lexicon: Lexicon | PathLike | None = None,
    estimator: Estimator | None = None,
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
) -> pd.DataFrame:
    """List each mention of some words, with its tone, to read or to take into R or statsmodels.

    Parameters
    ----------
    source : path, list of Paths, DataFrame, iterable of texts, Corpus or Space
        The text.
    words : list, mapping or path, optional
        Words, phrases and wildcards, or named sets of them. By default every content word.
    keep : list of str, optional
        Metadata columns to copy.
    quote : bool or a source, default False
        Add the passage of each mention, exactly as it was written. A Corpus or Space holds only
        tokens, so with one of those give the text that it was read from.
    sample : int, optional
        At most this many mentions of each word in each group, drawn at random.
    by, groups, bins, within, cluster, covariates : optional
        Give these as you gave them to `compare` or `trajectories`, to get the very rows that it
        fits. Each tone is then measured against the usual tone of its group.
    lexicon, estimator : optional
        As in `compare`.
    seeds, method, prior : optional
        How to induce the lexicon, as in `induce`.
    text, language, phrases, unit, encoding, sheet, scheduler : optional
        How to read the text, as in `read_corpus`.
    min_count, max_words, dimensions, window, random_seed, repeats : optional
        How to make the vectors, as in `embed`.

    Returns
    -------
    DataFrame
        word, form (what was matched), document (its place in the input, from zero), tone,
        weight, cluster, the columns of the design and of `keep`, and passage.

    Examples
    --------
    >>> rows = ss.mentions("reviews.csv", ["soft*"], keep=["shop", "year"], quote=True)
    >>> by_shop = rows.groupby("shop")["tone"].mean()
    """
    reading = Reading(text, language, phrases, unit, encoding, sheet, scheduler)
    embedding = Embedding(min_count, max_words, dimensions, window, random_seed, repeats)
    plan = Plan(by, groups, bins, cluster, covariates, within, keep)
    scale = Scale(lexicon, seeds, method, prior, Settings(random_seed=random_seed), estimator)
    require_range("sample=", 1 if sample is None else sample, 1, 10**12)
    source = opened(list(source) if quote is True and isinstance(source, Iterator) else source)
    written: Any = source if quote is True else quote
    if isinstance(written, Corpus | Space):
        raise InputError(
            "A corpus or space holds tokens, and not the text as it was written. To quote, give "
            "the original text as the source, or in Python as quote=."
        )
    is_read = isinstance(source, Corpus | Space)  # then the reading options are those of `quote`
    own = Reading(language=language) if is_read and written is not False else reading
    with executor(scheduler) as pool:
        study = study_of(source, plan, words, scale, replace(own, scheduler=pool.client), embedding)
        table = mention_table(study, plan.shown, sample, random_seed)
    if written is not False:
        batches = Reader(text, encoding, unit, (), (), sheet).batches(written)
        table["passage"] = passages(table, study.space, (batch.documents for batch in batches))
    return table.drop(columns=["_token", "_length"])
