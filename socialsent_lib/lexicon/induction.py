"""A space and seeds -> a `Lexicon`, by any method."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any

import numba
import numpy as np
import scipy

from socialsent_lib import __version__
from socialsent_lib.corpus.model import FEW_TOKENS
from socialsent_lib.lexicon.evidence import Evidence
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.opposites import are_opposites
from socialsent_lib.lexicon.table import DECIMALS, make_table, rounded
from socialsent_lib.lexicon.traits import Traits
from socialsent_lib.messages import InputError, listed, note, unknown
from socialsent_lib.methods import METHODS
from socialsent_lib.methods.draws import Draws, describe_missing, draw_seeds
from socialsent_lib.methods.scores import Settings, summarise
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

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise unknown("method", self.method, METHODS)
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


def induce_lexicon(space: Space, recipe: Recipe) -> Lexicon:
    method, settings = METHODS[recipe.method], recipe.settings
    if method.needs_corpus:
        space.require_corpus(f"The method {recipe.method}")
    draws = draw_seeds(recipe.seeds, space, settings.runs, settings.random_seed)
    if recipe.words is not None and method.on_graph:
        space = space.restrict(np.flatnonzero(_wanted(recipe.words, space, draws)))
        draws = draw_seeds(recipe.seeds, space, settings.runs, settings.random_seed)
    notes = []
    if space.corpus is not None and (tokens := space.counted.tokens) < FEW_TOKENS:
        once = "" if tokens == space.corpus.tokens else ", with repeats counted once,"
        needed = f"a lexicon needs {FEW_TOKENS:,} or more"
        notes.append(note(f"{tokens:,} tokens{once} are too few to mean much: {needed}."))
    if draws.missing:
        notes.append(
            note(f"Seeds not found: {describe_missing(draws.missing, space.whole or space)}.")
        )
    scores = method.fit(space, draws, settings)
    score, std = summarise(scores)
    score = np.where(space.attested, score, np.nan)
    unscored = int(np.isnan(score).sum())
    if recipe.words is not None:
        score = np.where(_wanted(recipe.words, space, draws), score, np.nan)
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
        rounded(std),
        space.counts,
        seed,
        name=space.names & ~seed,
        toneless=grammar & ~seed,
        **scores.columns,
        **written,
    )
    opposites = are_opposites(recipe.seeds, table, space.tokeniser)
    if not opposites and recipe.seeds.opposites is None and language.negators:
        notes.append(note(_NOT_OPPOSITES))
    provenance = space.provenance | recipe.describe()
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
        "seeds_found": _seed_records(space, draws, scores.values),
        "seeds_missing": draws.missing,
        "notes": notes + scores.notes,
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
    )
    evidence = Evidence(space.words, scores.signals, scores.evidence_words)
    return Lexicon(table, provenance, evidence, space, traits, method)


def _wanted(words: Iterable[str], space: Space, draws: Draws) -> np.ndarray:
    wanted = np.zeros(len(space), bool)
    wanted[[space.index[word] for word in words if word in space.index]] = True
    if not wanted.any():
        raise InputError("None of the words asked for is in the vocabulary.")
    wanted[draws.rows] = True
    return wanted


def _seed_records(space: Space, draws: Draws, values: np.ndarray) -> list[dict[str, Any]]:
    records = []
    for row, typed, weights in zip(draws.rows, draws.typed, draws.weights, strict=True):
        without = values[row][weights[: values.shape[1]] == 0]
        without = without[np.isfinite(without)]
        records.append(
            {
                "word": space.words[row],
                "seed": typed,
                "pole": "positive" if weights[0] > 0 else "negative",
                "weight": round(abs(float(weights[0])), DECIMALS),
                "left_out": round(float(without.mean()), DECIMALS) if len(without) else None,
            }
        )
    return sorted(records, key=lambda record: record["pole"] == "negative")
