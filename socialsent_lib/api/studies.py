"""The steps that `compare`, `trajectories` and `mentions` share, from options to a `Study`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from socialsent_lib.api.priors import PriorLike
from socialsent_lib.api.steps import AnySource, Reading, prepare, space_from
from socialsent_lib.groups.concepts import named
from socialsent_lib.groups.design import covariate_column, design_of
from socialsent_lib.groups.grouping import AUTHOR_COLUMNS, Bins, Labels, group_documents, in_order
from socialsent_lib.groups.tones import Estimator, Study, tones_of
from socialsent_lib.lexicon.induction import induce_lexicon
from socialsent_lib.lexicon.model import Lexicon, load_lexicon
from socialsent_lib.messages import InputError, listed, note
from socialsent_lib.methods.scores import Settings
from socialsent_lib.reading.word_lists import Concepts, concepts
from socialsent_lib.seeds import SeedsLike
from socialsent_lib.space.model import Embedding
from socialsent_lib.storage import PathLike


@dataclass(frozen=True)
class Plan:
    """The options that say which documents are compared."""

    by: Labels | None
    groups: Sequence[Any] | None = None
    bins: Bins = None
    cluster: Labels | None = None
    covariates: Sequence[str] = ()
    within: str | None = None
    keep: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name in ("covariates", "keep"):
            given = getattr(self, name)
            vars(self)[name] = [given] if isinstance(given, str) else list(given)
        if self.by is None and (self.groups is not None or self.bins is not None):
            raise InputError("groups= and bins= need a column to divide: name it with by=.")

    @property
    def shown(self) -> list[str]:
        """The metadata columns that a table of mentions copies."""
        names = [self.within, *map(covariate_column, self.covariates), *self.keep]
        return list(dict.fromkeys(filter(None, names)))

    @property
    def columns(self) -> list[str]:
        """The metadata columns that must be read."""
        own = [name for name in (self.by, self.cluster) if isinstance(name, str)]
        return list(dict.fromkeys(name for name in [*own, *self.shown] if name != "document"))


@dataclass(frozen=True)
class Scale:
    """The options that say how tone is measured."""

    lexicon: Lexicon | PathLike | None
    seeds: SeedsLike
    method: str
    prior: PriorLike
    settings: Settings
    estimator: Estimator | None

    def __post_init__(self) -> None:
        usual = Settings(random_seed=self.settings.random_seed)
        given = self.seeds is not None or self.prior is not None
        if self.lexicon is not None and (given or self.method != "blend" or self.settings != usual):
            raise InputError(
                "Give either lexicon=, or seeds=, prior= and method= to induce one, not both."
            )


def study_of(
    source: AnySource,
    plan: Plan,
    words: Concepts | None,
    scale: Scale,
    reading: Reading,
    embedding: Embedding,
    needs: Literal["pair", "periods"] | None = None,
) -> Study:
    """Whatever can be refused is refused before the lexicon is induced."""
    asked, lexicon = None if words is None else concepts(words), scale.lexicon
    metadata: Any = {"keep": plan.columns, "optional": [*AUTHOR_COLUMNS, "file", "document"]}
    if lexicon is None:
        how: Any = {"seeds": scale.seeds, "method": scale.method, "settings": scale.settings}
        space, recipe = prepare(source, reading, embedding, prior=scale.prior, **how, **metadata)
    else:
        if not isinstance(lexicon, Lexicon):
            lexicon = load_lexicon(lexicon, language=reading.language)
        if reading.language is None and not hasattr(source, "tokeniser"):
            reading = replace(reading, language=lexicon.tokeniser.language.code)
        space = space_from(source, reading, embedding, **metadata)
    corpus = space.require_corpus("Comparing groups")
    by = ["all"] * len(corpus) if plan.by is None else plan.by
    groups = group_documents(corpus, by, plan.bins, plan.groups)
    if needs == "pair" and len(groups.documents) != 2:
        raise InputError(
            f"Name two groups to compare with groups=. Found: {listed(groups.documents)}."
        )
    if needs == "periods":
        groups = in_order(groups, corpus, named=plan.groups is not None)
    design = design_of(corpus, groups, plan.cluster, plan.covariates, plan.within)
    if needs:
        sizes = listed(f"{size:,} in {name}" for name, size in design.sizes.items())
        note(f"Errors are clustered by {design.unit}: {sizes}.")
    asked = None if asked is None else named(asked, space.tokeniser)
    used = induce_lexicon(space, recipe) if lexicon is None else lexicon
    estimator = scale.estimator or Estimator()
    read = {"language": corpus.language.code, "phrases": list(space.tokeniser.phrases)}
    given = space.provenance | read | {"lexicon": used.provenance}
    about = {
        "by": plan.by if isinstance(plan.by, str) else None,
        "groups": design.names,
        "bins": plan.bins
        if plan.bins is None or isinstance(plan.bins, str)
        else list(map(str, plan.bins)),
        "within": plan.within,
        "cluster": design.unit,
        "clusters": design.sizes,
        "group_documents": design.document_counts,
        "covariates": plan.covariates,
        "concepts": asked,
        "estimator": vars(estimator),
        "provenance": used.provenance if lexicon is None else given,
    }
    return Study(space, design, tones_of(space, used, design, estimator), asked, about)
