"""The steps that the verbs share, from a source and its options to a `Space` and a `Recipe`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from socialsent_lib.api.priors import PriorLike, open_prior
from socialsent_lib.corpus.build import build_corpus
from socialsent_lib.corpus.model import Corpus, load_corpus
from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.languages import DEFAULT_LANGUAGE
from socialsent_lib.lexicon.induction import Recipe
from socialsent_lib.messages import InputError, listed
from socialsent_lib.methods.scores import Settings
from socialsent_lib.reading.sources import Reader, Source
from socialsent_lib.reading.word_lists import Words, word_list
from socialsent_lib.seed_files import resolve_seeds
from socialsent_lib.seeds import SeedsLike
from socialsent_lib.space.model import Embedding, Space, load_space, space_of
from socialsent_lib.storage import saved_kind

AnySource: TypeAlias = Source | Corpus | Space
SHORT_TEXT = 10_000  # tokens


@dataclass(frozen=True)
class Reading:
    """The options of `read_corpus`. None means that an option was not given."""

    text: str | None = None
    language: str | None = None
    phrases: Words | None = None
    unit: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    scheduler: Any = None

    def __post_init__(self) -> None:
        vars(self)["phrases"] = word_list(self.phrases) or None  # it may be an iterator


def opened(source: AnySource) -> AnySource:
    """The corpus or space that was saved at this path. Any other source is returned as it is."""
    only = source[0] if isinstance(source, list) and len(source) == 1 else source
    if isinstance(only, Path) or (only is source and isinstance(only, str)):
        if saved_kind(only) == "corpus":
            return load_corpus(only)
        if saved_kind(only) == "space":
            return load_space(only)
    return source


def check_scheduler(source: AnySource, scheduler: Any) -> None:
    """For a verb that gives a cluster no work but reading. The source is already opened."""
    if scheduler is not None and isinstance(source, Corpus | Space):
        raise InputError("This text is already read, so a cluster has no work. Drop scheduler=.")


def tokeniser_for(source: AnySource, reading: Reading, phrases: Iterable[str] = ()) -> Tokeniser:
    """How an opened source is tokenised. Text that is already read takes no reading options."""
    asked = Tokeniser.of(
        reading.language or DEFAULT_LANGUAGE, [*word_list(reading.phrases), *phrases]
    )
    if not isinstance(source, Corpus | Space):
        return asked
    if asked.language == source.tokeniser.language:
        reading = replace(reading, language=None)
    given = vars(replace(reading, scheduler=None))
    if late := [f"{name}=" for name, value in given.items() if value is not None]:
        raise InputError(f"This text is already read. Give {listed(late)} to read_corpus.")
    return source.tokeniser


def corpus_from(
    source: AnySource,
    reading: Reading,
    *,
    keep: Sequence[str] | None = (),
    optional: Sequence[str] = (),
    phrases: Iterable[str] = (),
) -> Corpus:
    """The source's corpus, with the metadata columns `keep` (None for all) and any of `optional`.

    `phrases` count as single words, if the text is still to be read.
    """
    source = opened(source)
    tokeniser = tokeniser_for(source, reading, phrases)
    if isinstance(source, Space):
        return source.require_corpus("This")
    if isinstance(source, Corpus):
        return source
    reader = Reader(reading.text, reading.encoding, reading.unit, keep, optional, reading.sheet)
    return build_corpus(source, reader, tokeniser, reading.scheduler)


def space_from(
    source: AnySource,
    reading: Reading,
    embedding: Embedding,
    *,
    keep: Sequence[str] | None = (),
    optional: Sequence[str] = (),
    phrases: Iterable[str] = (),
) -> Space:
    """The source's space. One that is already built must agree with the options given."""
    source = opened(source)
    if not isinstance(source, Space):
        corpus = corpus_from(source, reading, keep=keep, optional=optional, phrases=phrases)
        return space_of(corpus, embedding)
    tokeniser_for(source, reading)
    # The random seed may differ, because the bootstrap uses it too.
    asked, default, used = replace(embedding, random_seed=0), Embedding(), source.embedding_used
    late = [
        f"{name}="
        for name, value in vars(asked).items()
        if value not in (getattr(default, name), getattr(used, name))
    ]
    if late:
        raise InputError(f"This Space is already built. Give {listed(late)} to embed.")
    return source


def prepare(
    source: AnySource,
    reading: Reading,
    embedding: Embedding,
    *,
    seeds: SeedsLike = None,
    method: str = "blend",
    settings: Settings | None = None,
    words: Words | None = None,
    prior: PriorLike = None,
    keep: Sequence[str] | None = (),
    optional: Sequence[str] = (),
    phrases: Iterable[str] = (),
) -> tuple[Space, Recipe]:
    """Check every option, and only then read the text. Seeds of several words become phrases."""
    source = opened(source)
    language = tokeniser_for(source, reading).language
    start = open_prior(prior, language)
    recipe = Recipe(
        (start.seeds_for if start else resolve_seeds)(seeds, language),
        method,
        settings or Settings(random_seed=embedding.random_seed),
        None if words is None else tuple(word_list(words)),
    )
    phrases = [*phrases, *(seed for seed in recipe.seeds.signed if "*" not in seed)]
    metadata: Any = {"keep": keep, "optional": optional, "phrases": phrases}
    if start is None:
        return space_from(source, reading, embedding, **metadata), recipe
    if isinstance(source, Space):
        space = space_from(source, reading, embedding)
        if space.corpus is not None and (full := _keeping_all(space.embedding, space.corpus)):
            space = space_of(space.corpus, full)
    else:
        corpus = corpus_from(source, reading, **metadata)
        space = space_of(corpus, _keeping_all(embedding, corpus) or embedding)
    return space, replace(recipe, prior=start.prior_for(recipe.seeds, space))


def _keeping_all(embedding: Embedding, corpus: Corpus) -> Embedding | None:
    """A prior can score a word that occurs once, and a very short text has few others."""
    is_short = embedding.min_count is None and corpus.tokens < SHORT_TEXT
    return replace(embedding, min_count=1) if is_short else None
