"""The verbs that make a space and a lexicon."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from socialsent_lib.analysis.grouping import (
    AUTHOR_COLUMNS,
)
from socialsent_lib.corpus.build import build_corpus
from socialsent_lib.corpus.model import Corpus, load_corpus
from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.lexicon.induction import Recipe, induce_lexicon
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.messages import InputError, listed, unknown
from socialsent_lib.methods.scores import Settings
from socialsent_lib.reading.sources import Reader
from socialsent_lib.seed_files import resolve_seeds
from socialsent_lib.space.model import Embedding, Space, load_space, space_of
from socialsent_lib.storage import saved_kind

if TYPE_CHECKING:  # these need scipy.special, which a plain induction should not wait for
    pass

_READING = ("text", "language", "phrases", "unit", "encoding", "scheduler")
_EMBEDDING = tuple(field.name for field in fields(Embedding))
_SETTINGS = tuple(field.name for field in fields(Settings))


@dataclass(frozen=True)
class _Request:
    """A source, and the options of every stage, all checked before any work starts."""

    source: Any
    options: dict[str, Any]

    @classmethod
    def of(cls, source: Any, options: dict[str, Any], *stages: Sequence[str]) -> "_Request":
        known = dict.fromkeys(name for stage in stages for name in stage)
        for name in options.keys() - known.keys():
            raise unknown("option", name, known)
        only = source[0] if isinstance(source, list) and len(source) == 1 else source
        if isinstance(source, str | Path) or isinstance(only, Path):
            opener = {"corpus": load_corpus, "space": load_space}.get(saved_kind(only) or "")
            source = opener(only) if opener else source
        return cls(source, {name: value for name, value in options.items() if value is not None})

    def given(self, names: Sequence[str]) -> dict[str, Any]:
        return {name: self.options[name] for name in names if name in self.options}

    def tokeniser(self, phrases: Iterable[str] = ()) -> Tokeniser:
        asked = Tokeniser.of(self.options.get("language", "en"), self.options.get("phrases", ()))
        if not isinstance(self.source, Corpus | Space):
            return Tokeniser.of(asked.language.code, [*asked.phrases, *phrases])
        late = self.given(("text", "phrases", "unit", "encoding", "language"))
        if asked.language.code == self.source.tokeniser.language.code:
            late.pop("language", None)
        if late:
            raise InputError(f"This text is already read. Give {listed(late)} to read_corpus.")
        return self.source.tokeniser

    def recipe(self, seeds: Any, method: str, words: Iterable[str] | None = None) -> Recipe:
        found = resolve_seeds(seeds, self.tokeniser().language)
        settings = Settings(**self.given(_SETTINGS))
        return Recipe(found, method, settings, None if words is None else tuple(words))

    def embedding(self) -> Embedding:
        return Embedding(**self.given(_EMBEDDING))

    def space(self, recipe: Recipe | None, keep: Sequence[str] | None) -> Space:
        embedding = self.embedding()
        if isinstance(self.source, Space):
            used, asked = self.source.provenance, self.given(_EMBEDDING)
            late = [
                name for name in asked if name != "random_seed" and asked[name] != used.get(name)
            ]
            if late:
                raise InputError(f"This Space is already built. Give {listed(late)} to embed.")
            return self.source
        corpus = self.source
        seeds = () if recipe is None else (seed for seed in recipe.seeds.signed if "*" not in seed)
        tokeniser = self.tokeniser(seeds)
        if not isinstance(corpus, Corpus):
            reading = self.given(("text", "encoding", "unit"))
            reader = Reader(
                **reading, keep=keep, optional=[*AUTHOR_COLUMNS, "file"] if keep else []
            )
            corpus = build_corpus(corpus, reader, tokeniser, self.options.get("scheduler"))
        return space_of(corpus, embedding)

    def grouped_space(self, recipe: Recipe, by: Any, cluster: Any) -> tuple[Space, Corpus]:
        named = [name for name in (by, cluster) if isinstance(name, str) and name != "document"]
        space = self.space(recipe, named if isinstance(by, str) and named else None)
        return space, space.require_corpus("Grouping")


def embed(source: Any, **options: Any) -> Space:
    """The vocabulary of a source or `Corpus`, whose vectors are kept for any seeds and method.

    Takes the options of `read_corpus`, and min_count, max_words, dimensions, window, random_seed.
    """
    return _Request.of(source, options, _READING, _EMBEDDING).space(None, keep=None)


def induce(
    source: Any,
    *,
    seeds: Any = None,
    method: str = "blend",
    words: Iterable[str] | None = None,
    **options: Any,
) -> Lexicon:
    """A lexicon from a source, a `Corpus` or a `Space`.

    seeds: "standard", "finance", "twitter", a file, or `Seeds`; by default the language's own.
    method: "blend", "sentprop", or another of `methods.METHODS`.
    words: score only these; a graph method then joins only these and the seeds.
    Also the options of `embed`, and runs, neighbours, beta, without, rounds, parts_of_speech, veto.
    """
    request = _Request.of(source, options, _READING, _EMBEDDING, _SETTINGS)
    recipe = request.recipe(seeds, method, words)
    return induce_lexicon(request.space(recipe, keep=()), recipe)
