"""The verbs that test for differences between groups, and for change over time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from socialsent_lib.api.priors import PriorLike
from socialsent_lib.api.steps import AnySource, Reading
from socialsent_lib.api.studies import Plan, Scale, study_of
from socialsent_lib.executors import executor
from socialsent_lib.groups.contrasts import contrast
from socialsent_lib.groups.grouping import Bins, Labels
from socialsent_lib.groups.significance import Test
from socialsent_lib.groups.tones import Estimator
from socialsent_lib.groups.trends import Trajectories, trace
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.messages import checks_options
from socialsent_lib.methods.scores import Settings
from socialsent_lib.reading.word_lists import Concepts, Words
from socialsent_lib.seeds import SeedsLike
from socialsent_lib.space.model import MAX_WORDS, Embedding
from socialsent_lib.storage import PathLike


@checks_options
def compare(
    source: AnySource,
    by: Labels,
    groups: Sequence[Any] | None = None,
    *,
    bins: Bins = None,
    cluster: Labels | None = None,
    covariates: Sequence[str] = (),
    words: Concepts | None = None,
    least_effect: float = 0.0,
    min_clusters: int | None = None,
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
    runs: int = 50,
    neighbours: int = 25,
    beta: float = 0.9,
    without: Sequence[str] = (),
    rounds: int = 200,
    parts_of_speech: Mapping[str, str] | None = None,
    veto: Mapping[str, float] | None = None,
) -> pd.DataFrame:
    """Find the words that keep warmer or colder company in group b than in group a.

    Parameters
    ----------
    source : path, list of Paths, DataFrame, iterable of texts, Corpus or Space
        The text of both groups. One lexicon is induced from all of it.
    by : str, or a label for each document
        The column that holds the groups.
    groups : pair, optional
        The groups a and b, if there are more than two or their order matters.
    bins : "decade", "year", "month" or a list of edges, optional
        Turns a column of dates into periods. Each holds its lower edge and not its upper.
    cluster : str, or a label for each document, optional
        The independent units. By default the author, else the file, else the document.
    covariates : list of str, optional
        Columns to hold equal. One of numbers is a straight line, unless it is written "C(year)".
    words : list, mapping or path, optional
        Test only these words, phrases and wildcards, or these named sets of them.
    least_effect : float, default 0
        Test whether a difference is larger than this.
    min_clusters : int, optional
        Test a word only if this many clusters of each group use it. By default 10.
    lexicon : Lexicon or path, optional
        Use these scores in place of inducing a lexicon.
    estimator : Estimator, optional
        The windows and corrections, for checking that a result does not depend on them.
    seeds, method, prior, runs, neighbours, beta, without, rounds, parts_of_speech, veto : optional
        How to induce the lexicon, as in `induce`.
    text, language, phrases, unit, encoding, sheet, scheduler : optional
        How to read the text, as in `read_corpus`.
    min_count, max_words, dimensions, window, random_seed, repeats : optional
        How to make the vectors, as in `embed`.

    Returns
    -------
    DataFrame
        A row a word, with the largest sure difference first. `difference` is b less a, in
        standard deviations of a mention's tone, and `attrs["typical"]` says how much the typical
        word differs. docs/comparing.md explains each column.

    Examples
    --------
    >>> contrast = ss.compare("reviews.csv", by="shop", groups=("sports", "toys"))
    >>> named = ss.compare("reviews.csv", by="shop", words={"softness": ["soft*", "too soft"]})
    """
    reading = Reading(text, language, phrases, unit, encoding, sheet, scheduler)
    embedding = Embedding(min_count, max_words, dimensions, window, random_seed, repeats)
    signals = (without,) if isinstance(without, str) else tuple(without)
    settings = Settings(runs, random_seed, neighbours, beta, signals, rounds, parts_of_speech, veto)
    test, plan = Test(least_effect, min_clusters), Plan(by, groups, bins, cluster, covariates)
    scale = Scale(lexicon, seeds, method, prior, settings, estimator)
    with executor(scheduler) as pool:
        reading = replace(reading, scheduler=pool.client)
        return contrast(study_of(source, plan, words, scale, reading, embedding, "pair"), test)


@checks_options
def trajectories(
    source: AnySource,
    by: Labels,
    *,
    bins: Bins = None,
    groups: Sequence[Any] | None = None,
    within: str | None = None,
    cluster: Labels | None = None,
    covariates: Sequence[str] = (),
    words: Concepts | None = None,
    least_effect: float = 0.0,
    min_clusters: int | None = None,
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
    runs: int = 50,
    neighbours: int = 25,
    beta: float = 0.9,
    without: Sequence[str] = (),
    rounds: int = 200,
    parts_of_speech: Mapping[str, str] | None = None,
    veto: Mapping[str, float] | None = None,
) -> Trajectories:
    """Trace the tone of each word's company over time, and test its trend.

    Parameters
    ----------
    source : path, list of Paths, DataFrame, iterable of texts, Corpus or Space
        The text of all periods. One lexicon is induced from all of it.
    by : str, or a label for each document
        The column that holds dates, numbers or the names of periods.
    bins : "decade", "year", "month" or a list of edges, optional
        Turns a column of dates into periods.
    groups : list, optional
        The periods to use. If they are not numbers, give them in their order.
    within : str, optional
        A column, such as the party. Each of its groups gets a trend, and each pair a test.
    cluster, covariates, words, least_effect, lexicon, estimator : optional
        As in `compare`.
    min_clusters : int, optional
        Test a word only if twice this many clusters use it. By default 10.
    seeds, method, prior, runs, neighbours, beta, without, rounds, parts_of_speech, veto : optional
        How to induce the lexicon, as in `induce`.
    text, language, phrases, unit, encoding, sheet, scheduler : optional
        How to read the text, as in `read_corpus`.
    min_count, max_words, dimensions, window, random_seed, repeats : optional
        How to make the vectors, as in `embed`.

    Returns
    -------
    Trajectories
        The tables `points`, `trends` and, with `within`, `differences`.

    Examples
    --------
    >>> traced = ss.trajectories("reviews.csv", by="year", bins="decade", words=["soft"])
    >>> figure = ss.plots.trajectories(traced)
    """
    reading = Reading(text, language, phrases, unit, encoding, sheet, scheduler)
    embedding = Embedding(min_count, max_words, dimensions, window, random_seed, repeats)
    signals = (without,) if isinstance(without, str) else tuple(without)
    settings = Settings(runs, random_seed, neighbours, beta, signals, rounds, parts_of_speech, veto)
    test = Test(least_effect, min_clusters)
    plan = Plan(by, groups, bins, cluster, covariates, within)
    scale = Scale(lexicon, seeds, method, prior, settings, estimator)
    with executor(scheduler) as pool:
        reading = replace(reading, scheduler=pool.client)
        return trace(study_of(source, plan, words, scale, reading, embedding, "periods"), test)
