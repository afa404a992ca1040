"""A space and seeds -> a `Lexicon`, by any method."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any

import numba
import numpy as np
import scipy

from socialsent_lib import __version__
from socialsent_lib.corpus.model import FEW_TOKENS
from socialsent_lib.lexicon.evidence import Evidence
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.opposites import are_opposites
from socialsent_lib.lexicon.overlap import sentiment_correlation
from socialsent_lib.lexicon.prior import Prior, model_prior
from socialsent_lib.lexicon.summary import USE_A_PRIOR, reliability_sentence
from socialsent_lib.lexicon.table import DECIMALS, make_table, rounded
from socialsent_lib.lexicon.traits import Traits
from socialsent_lib.messages import InputError, listed, note, unknown
from socialsent_lib.methods import METHODS
from socialsent_lib.methods.draws import Draws, describe_missing, draw_seeds, matching_rows
from socialsent_lib.methods.reliability import LEAST_RELIABILITY, reliability_of
from socialsent_lib.methods.scores import Scores, Settings, left_out_means, summarise
from socialsent_lib.methods.shifts import reference_words, shifts_from
from socialsent_lib.seeds import Seeds
from socialsent_lib.space.model import Space

_NOT_OPPOSITES = (
    "The two poles do not appear to be opposites, so negation will not flip words in documents. "
    "If they are opposites, score with negation=True."
)


@dataclass(frozen=True)
class Recipe:
    """All that turns a space into a lexicon."""

    seeds: Seeds
    method: str = "blend"
    settings: Settings = field(default_factory=Settings)
    words: tuple[str, ...] | None = None  # score only these, and the seeds
    prior: Prior | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise unknown("method", self.method, METHODS)
        if self.prior is not None and not METHODS[self.method].graded:
            raise InputError(f"The method {self.method} makes lists of words, and takes no prior=.")
        used = {"runs", "random_seed", *METHODS[self.method].settings}
        for setting in fields(Settings):
            if setting.name not in used and getattr(self.settings, setting.name) != setting.default:
                users = [
                    name for name, method in METHODS.items() if setting.name in method.settings
                ]
                raise InputError(
                    f"The method {self.method} does not use {setting.name}=. "
                    f"Give method= one of those that do: {listed(users)}."
                )

    def describe(self) -> dict[str, Any]:
        names = ("runs", *METHODS[self.method].settings)
        values = {name: getattr(self.settings, name) for name in names}
        shown = {k: f"{len(v):,} words" if hasattr(v, "keys") else v for k, v in values.items()}
        if "without" in shown:
            shown["without"] = list(shown["without"])
        return {"method": self.method, "seeds": self.seeds.name, **shown}


@dataclass(frozen=True)
class _Fit:
    space: Space  # restricted, if the method joins only some words
    seeds: Draws
    left_out: np.ndarray  # each seed's score when it is not one
    scores: Scores
    score: np.ndarray
    std: np.ndarray
    about: dict[str, Any]  # for the provenance
    notes: list[str] = field(default_factory=list)
    labelled: bool = True
    prior: Prior | None = None  # on the scale of the scores


def induce_lexicon(space: Space, recipe: Recipe, tell: Callable[[str], str] = note) -> Lexicon:
    """`tell` is given each note for the user."""
    method, settings = METHODS[recipe.method], recipe.settings
    if method.needs_corpus:
        space.require_corpus(f"The method {recipe.method}")
    fit = _from_prior(space, recipe, recipe.prior) if recipe.prior else _from_seeds(space, recipe)
    space, draws, scores = fit.space, fit.seeds, fit.scores
    score, notes = np.where(space.attested, fit.score, np.nan), list(fit.notes)
    unscored = int(np.isnan(score).sum())
    if recipe.words is not None:
        score = np.where(_wanted(recipe.words, space, draws.rows), score, np.nan)
    seed, language = np.zeros(len(space), bool), space.tokeniser.language
    seed[draws.rows] = True
    grammar = np.array([word in language.grammar_words for word in space.words])
    forms = {} if space.corpus is None else space.corpus.forms
    written = (
        {"forms": [" ".join(forms.get(w, [w])) for w in space.words]} if language.stems else {}
    )
    table = make_table(
        space.words,
        rounded(score),
        rounded(fit.std),
        space.counts,
        seed,
        name=space.names & ~seed,
        toneless=(grammar & ~seed) | (not fit.labelled),
        **scores.columns,
        **written,
    )
    opposites = are_opposites(recipe.seeds, table, space.tokeniser, fit.prior)
    if not opposites and recipe.seeds.opposites is None and language.negators:
        notes.append(_NOT_OPPOSITES)
    provenance = space.provenance | recipe.describe() | fit.about
    provenance["sentiment_correlation"] = sentiment_correlation(
        recipe.seeds, language, score, partial(_score_with, space, recipe)
    )
    if space.corpus is not None:
        provenance["repeated_share"] = round(1 - space.counted.tokens / space.corpus.tokens, 6)
        provenance["space_random_seed"] = space.embedding.random_seed
    provenance |= {
        "random_seed": settings.random_seed,
        "opposites": opposites,
        "language": language.code,
        "phrases": list(space.tokeniser.phrases),
        "words": len(table),
        "chosen_words": recipe.words is not None,
        "words_without_score": unscored,
        "seeds_found": _seed_records(space, draws, fit.left_out),
        "seeds_missing": draws.missing,
        "notes": [*map(tell, notes), *scores.notes],
        "versions": {"socialsent": __version__}
        | {library.__name__: library.__version__ for library in (np, scipy, numba)},
    }
    traits = Traits(
        language.code,
        space.tokeniser.phrases,
        tokenised=space.corpus is not None,
        size=len(table) if recipe.words is None else None,
        guesses=method.guesses,
        opposites=opposites,
        labelled=fit.labelled,
    )
    evidence = Evidence(space.words, scores.signals, scores.evidence_words)
    return Lexicon(table, provenance, evidence, space, traits, method, prior=fit.prior)


def _from_seeds(space: Space, recipe: Recipe) -> _Fit:
    method, settings = METHODS[recipe.method], recipe.settings
    draws = draw_seeds(recipe.seeds, space, settings.runs, settings.random_seed)
    if recipe.words is not None and method.on_graph:
        space = space.restrict(np.flatnonzero(_wanted(recipe.words, space, draws.rows)))
        draws = draw_seeds(recipe.seeds, space, settings.runs, settings.random_seed)
    notes = []
    if draws.missing:
        notes.append(f"Seeds not found: {describe_missing(draws.missing, space.whole or space)}.")
    scores = method.fit(space, draws, settings)
    score, std = summarise(scores)
    reliability, labelled = None, True
    if method.graded:
        reliability, widened = reliability_of(space, draws, score, std)
        std = std if method.published_std else widened
        labelled = reliability >= LEAST_RELIABILITY
    if space.corpus is not None and (tokens := space.counted.tokens) < FEW_TOKENS:
        once = "" if tokens == space.corpus.tokens else ", with repeats counted once,"
        needed = f"a lexicon needs {FEW_TOKENS:,} or more"
        notes.append(f"{tokens:,} tokens{once} are too few to mean much: {needed}. {USE_A_PRIOR}")
    elif reliability is not None and not labelled:
        notes.append(f"{reliability_sentence(reliability, labelled)}. {USE_A_PRIOR}")
    about = {
        "reliability": None if reliability is None else round(reliability, DECIMALS),
        "labels_withheld": not labelled,
    }
    left_out = left_out_means(scores.values, draws)
    return _Fit(space, draws, left_out, scores, score, std, about, notes, labelled)


def _from_prior(space: Space, recipe: Recipe, prior: Prior) -> _Fit:
    """Every part is divided by the spread of the reference words' scores."""
    reference, asked = reference_words(space), np.ones(len(space), bool)
    if recipe.words is not None:  # a model takes time over each word
        seeds = [row for seed in recipe.seeds.signed for row in matching_rows(seed, space)]
        asked = reference | _wanted(recipe.words, space, np.array(seeds, int))
    start = np.full(len(space), np.nan)
    start[asked] = prior.of([space.words[row] for row in np.flatnonzero(asked)])
    known = np.nan_to_num(start[reference])
    if not len(known) or not known.std():
        raise InputError(
            f"The prior {prior.name} tells none of this text's words apart. "
            "Give more text, or a prior in the language of the text."
        )
    prior, start = prior.rescaled(known.mean(), known.std()), (start - known.mean()) / known.std()
    shifts = shifts_from(start, space, recipe.seeds, METHODS[recipe.method], recipe.settings)
    signals = {"prior": np.nan_to_num(start), **shifts.signals}
    spread = float(np.sum([*signals.values()], axis=0)[reference].std())
    signals = {name: part / spread for name, part in signals.items()}
    score = rounded(np.sum([*signals.values()], axis=0))
    columns = {
        "prior": rounded(start / spread),
        "shift": rounded(score - rounded(signals["prior"])),
        "shift_std": rounded(shifts.shift_std / spread),
    }
    about = {
        "reliability": round(shifts.trust, DECIMALS),
        "prior": {
            "name": prior.name,
            "kind": prior.kind,
            "revision": prior.revision,
            "coverage": round(float(np.isfinite(start[asked]).mean()), DECIMALS),
            "agreement": round(shifts.agreement, DECIMALS),
        },
    }
    scores = Scores(score[:, None], signals, shifts.evidence_words, columns)
    fit = _Fit(space, shifts.seeds, shifts.left_out, scores, score, shifts.std / spread, about)
    return replace(fit, prior=prior.rescaled(0, spread))


def _score_with(space: Space, recipe: Recipe, seeds: Seeds) -> np.ndarray:
    """The scores that other seeds would give. Of priors, only a model has an axis for them."""
    if recipe.prior and recipe.prior.encoder:
        prior = model_prior(recipe.prior.encoder, [seeds], space)
        return _from_prior(space, replace(recipe, seeds=seeds), prior).score
    draws = draw_seeds(seeds, space, 2, recipe.settings.random_seed)
    return METHODS[recipe.method].fit(space, draws, recipe.settings).values[:, 0]


def _wanted(words: Iterable[str], space: Space, seeds: np.ndarray) -> np.ndarray:
    wanted = np.zeros(len(space), bool)
    wanted[[space.index[word] for word in words if word in space.index]] = True
    if not wanted.any():
        raise InputError("None of the words asked for is in the vocabulary.")
    wanted[seeds] = True
    return wanted


def _seed_records(space: Space, draws: Draws, left_out: np.ndarray) -> list[dict[str, Any]]:
    records = [
        {
            "word": space.words[row],
            "seed": typed,
            "pole": "positive" if weight > 0 else "negative",
            "weight": round(abs(float(weight)), DECIMALS),
            "left_out": round(float(without), DECIMALS) if np.isfinite(without) else None,
        }
        for row, typed, weight, without in zip(
            draws.rows, draws.typed, draws.weights[:, 0], left_out, strict=True
        )
    ]
    return sorted(records, key=lambda record: record["pole"] == "negative")
