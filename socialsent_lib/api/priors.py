"""Whatever a user gives as `prior=` -> a score for each word."""

import os
import re
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import TypeAlias

import numpy as np

from socialsent_lib.corpus.model import load_corpus
from socialsent_lib.corpus.tokens import Tokeniser
from socialsent_lib.languages import Language
from socialsent_lib.lexicon.induction import Recipe, induce_lexicon
from socialsent_lib.lexicon.model import Lexicon, load_lexicon
from socialsent_lib.lexicon.prior import Prior, model_prior, seed_vectors
from socialsent_lib.lexicon.scoring import aliases
from socialsent_lib.messages import InputError, note
from socialsent_lib.reading.streams import open_bytes
from socialsent_lib.reading.word_tables import without_options
from socialsent_lib.seed_files import resolve_seeds
from socialsent_lib.seeds import BUILT_IN, Seeds, SeedsLike, default_seeds
from socialsent_lib.space.encoder import MODELS, TRAINED_ON, Encoder
from socialsent_lib.space.model import Embedding, Space, load_space, space_of
from socialsent_lib.space.vectors import load_vectors
from socialsent_lib.storage import PathLike, saved_kind

PriorLike: TypeAlias = PathLike | Space | Lexicon | None
_FORMS = '"multilingual", a model\'s name or folder, a file of vectors, a Space, or a lexicon'
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*(@[\w./-]+)?", re.ASCII)
_FILE_SUFFIX = re.compile(r"\.([a-z]{2,6}|bz2)$", re.IGNORECASE)
# word2vec's header, or a word and more numbers than a lexicon gives it.
_VECTORS = re.compile(rb"\d+[ \t]+\d+\s*$|\S+(( +[-+.\deE]+){3,}|(\t[-+.\deE]+){12,})\s*\S?$")
_VECTOR_SUFFIXES = {".vec", ".bin", ".npy", ".model", ".kv"}
LEAST_PARTED = 0.7  # of the pairs of a positive and a negative seed; chance gives a half
# The multilingual model parts 99% or more in the languages that it was trained on. In all but two
# other languages, an English model parts less than 85%.
LEAST_KNOWN, WELL_KNOWN = 0.85, 0.95


@dataclass(frozen=True)
class PriorSource:
    """What was given as `prior=`, opened. It becomes a `Prior` once the vocabulary is known."""

    name: str
    content: Encoder | Space | Lexicon

    def seeds_for(self, seeds: SeedsLike, language: Language) -> Seeds:
        """A model takes the standard seeds for any language, and a lexicon needs none."""
        if seeds is None and not isinstance(self.content, Space):
            return default_seeds(language) or BUILT_IN["standard"]
        return resolve_seeds(seeds, language)

    def prior_for(self, seeds: Seeds, space: Space) -> Prior:
        content, kind = self.content, "lexicon"
        if isinstance(content, Encoder):
            return _from_model(content, seeds, space)
        if isinstance(content, Space):
            kind = "vectors" if content.corpus is None else "corpus"
            try:
                content = induce_lexicon(content, Recipe(seeds), tell=str)
            except InputError as error:
                raise InputError(f"In the prior {self.name}: {error}") from error
        scores = content.table["score"][~content.table["name"]].to_dict()
        if not content.traits.tokenised:
            spelt = aliases(list(scores), Tokeniser(space.tokeniser.language))
            scores |= {ours: scores[theirs] for ours, theirs in spelt.items()}
        prior = Prior(self.name, kind, scores)
        poles = (
            prior.of(list(map(space.tokeniser.entry, p))) for p in (seeds.positive, seeds.negative)
        )
        if _share_parted(*poles) < LEAST_PARTED:
            raise InputError(
                f"The prior {self.name} does not put the positive seeds above the negative ones, "
                "so it measures something else. Give seeds= for the axis that it measures."
            )
        return prior


def open_prior(prior: PriorLike, language: Language) -> PriorSource | None:
    if prior is None:
        return None
    if isinstance(prior, Space | Lexicon):
        name = prior.provenance.get("source") or prior.provenance.get("vectors") or "in memory"
        source = PriorSource(str(name), prior)
    elif isinstance(prior, str | os.PathLike):
        source = PriorSource(Path(prior).name, _open(prior, language))
    else:
        raise InputError(f"prior= takes {_FORMS}; not {type(prior).__name__}.")
    own = None
    if isinstance(source.content, Space | Lexicon):
        content = source.content
        own = (
            content.traits.language
            if isinstance(content, Lexicon)
            else content.tokeniser.language.code
        )
    if own and own.partition("-")[0] != language.code.partition("-")[0]:
        raise InputError(
            f"The prior {source.name} is in the language {own!r}, and the text is read as "
            f"{language.code!r}. Give both the same language=."
        )
    return source


def _open(given: PathLike, language: Language) -> Encoder | Space | Lexicon:
    typed = os.fspath(given)
    if isinstance(given, str) and typed.lower() in MODELS:
        return Encoder.on_hub(typed)
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (never raises)
    if not typed or not os.path.exists(path):  # noqa: PTH110 (never raises)
        near = get_close_matches(typed.lower(), MODELS, 1, 0.75)
        in_folder = "/" in typed and os.path.isdir(path.parent)  # noqa: PTH112
        is_name = isinstance(given, str) and _HUB_NAME.fullmatch(typed)
        if near or in_folder or not is_name or _FILE_SUFFIX.search(typed):
            hint = f"Did you mean {near[0]!r}?" if near else f"prior= takes {_FORMS}."
            raise InputError(f"{typed}: no such file or folder. {hint}")
        return Encoder.on_hub(typed)
    if any((path / name).is_file() for name in ("modules.json", "config.json")):
        return Encoder.in_folder(path)
    if saved_kind(path) == "space":
        return load_space(path)
    if saved_kind(path) == "corpus":
        return space_of(load_corpus(path), Embedding())
    if path.is_file() and _holds_vectors(path):
        return load_vectors(path, language=language.code)
    with without_options("the columns word and score, or read it with load_lexicon"):
        return load_lexicon(path)


def _holds_vectors(path: Path) -> bool:
    if _VECTOR_SUFFIXES & {suffix.lower() for suffix in path.suffixes[-2:]}:
        return True
    with open_bytes(path) as stream:
        return bool(_VECTORS.match(stream.readline(2**16).strip()))


def _from_model(encoder: Encoder, seeds: Seeds, space: Space) -> Prior:
    """A language's own seeds show whether the model knows it, and the standard ones join them."""
    language, sets, parted = space.tokeniser.language, [seeds], 1.0
    if seeds == default_seeds(language) and seeds != BUILT_IN["standard"]:
        sets.append(BUILT_IN["standard"])
        good, bad = (seed_vectors(encoder, p, space) for p in (seeds.positive, seeds.negative))
        axis = np.array(model_prior(encoder, sets[1:], space).axis)
        parted = max(_share_parted(good @ axis, bad @ axis), _parted_left_out(good, bad))
    if parted < LEAST_KNOWN:
        raise InputError(
            f"The model {encoder.name} confuses plainly good and bad words in {language.name}. "
            "Drop prior=, or give it a model, vectors or a lexicon of that language."
        )
    code = language.code.partition("-")[0]
    if parted < WELL_KNOWN or code not in TRAINED_ON.get(encoder.name, [code]):
        note(
            f"The model may know little of the language {language.name!r}. Check the scores, with "
            "and without the prior, against words or documents that you have coded."
        )
    return model_prior(encoder, sets, space)


def _share_parted(positive: np.ndarray, negative: np.ndarray) -> float:
    """Among the pairs of seeds that have scores. With too few to judge by, it is one."""
    gaps = np.subtract.outer(positive, negative)
    gaps = gaps[np.isfinite(gaps)]
    return float(np.mean(gaps > 0)) if len(gaps) >= 4 else 1.0


def _parted_left_out(good: np.ndarray, bad: np.ndarray) -> float:
    """The share of the pairs of seeds' vectors that the axis of the other seeds puts in order."""
    others = [(pole.sum(axis=0) - pole) / max(len(pole) - 1, 1) for pole in (good, bad)]
    gaps, axes = good[:, None] - bad, others[0][:, None] - others[1]
    return float(np.mean(np.sum(gaps * axes, axis=-1) > 0))
