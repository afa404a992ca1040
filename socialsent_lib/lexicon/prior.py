"""A prior: a score for each word, from outside the corpus."""

import hashlib
import json
from collections.abc import Container, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from socialsent_lib.lexicon.guessing import wildcard_for, wildcards
from socialsent_lib.messages import InputError
from socialsent_lib.methods.draws import matching_rows
from socialsent_lib.seeds import Seeds
from socialsent_lib.space.encoder import Encoder
from socialsent_lib.space.model import Space


@dataclass(frozen=True, eq=False, repr=False)
class Prior:
    """Either a table of `scores`, or a model and an `axis` through its vectors."""

    name: str
    kind: str  # for people: "model", "vectors", "corpus" or "lexicon"
    scores: dict[str, float] = field(default_factory=dict)
    encoder: Encoder | None = None
    axis: tuple[float, ...] = ()
    centre: float = 0.0  # these two put it on the scale of a lexicon
    spread: float = 1.0

    def __repr__(self) -> str:
        return f"Prior({self.name!r}, {self.kind}, revision {self.revision})"

    @cached_property
    def revision(self) -> str:
        """The model's revision, or a digest of the scores."""
        if self.encoder:
            return self.encoder.revision
        return hashlib.sha256(json.dumps(self.scores, sort_keys=True).encode()).hexdigest()[:40]

    @cached_property
    def _wildcards(self) -> set[str]:
        return wildcards(list(self.scores))

    def of(self, words: Sequence[str]) -> np.ndarray:
        """NaN where it has no opinion."""
        if self.encoder and len(words):
            raw = self.encoder.vectors(words) @ np.array(self.axis)
        else:
            patterns = self._wildcards
            keys = (
                w if w in self.scores or not patterns else wildcard_for(w, patterns) for w in words
            )
            raw = np.array([self.scores.get(key or "", np.nan) for key in keys])
        return (raw - self.centre) / self.spread

    def values(self, words: list[str], settled: Container[str]) -> np.ndarray:
        """For scoring documents. Numbers get NaN, and so do the words in `settled`."""
        wanted = [
            at for at, word in enumerate(words) if word not in settled and not word[:1].isdigit()
        ]
        values = np.full(len(words), np.nan)
        try:
            values[wanted] = self.of([words[at] for at in wanted])
        except InputError as error:
            raise InputError(
                f"This lexicon asks its prior about words that it lacks. {error}\n"
                "To leave those words out, give guess=False."
            ) from error
        return values

    def rescaled(self, centre: float, spread: float) -> "Prior":
        """The prior whose scores are (these scores - centre) / spread."""
        return replace(self, centre=self.centre + centre * self.spread, spread=self.spread * spread)

    def to_json(self) -> dict[str, Any]:
        model = self.encoder and {"name": self.encoder.name, "revision": self.encoder.revision}
        return asdict(replace(self, scores={})) | {"scores": self.scores, "encoder": model}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Prior":
        model = saved["encoder"]
        return cls(
            str(saved["name"]),
            str(saved["kind"]),
            {word: float(score) for word, score in saved["scores"].items()},
            Encoder(str(model["name"]), str(model["revision"])) if model else None,
            tuple(map(float, saved["axis"])),
            float(saved["centre"]),
            float(saved["spread"]),
        )


def seed_vectors(encoder: Encoder, seeds: Iterable[str], space: Space) -> np.ndarray:
    """A pattern stands for the words that it matches, or else for its own letters."""

    def spelt_out(seed: str) -> list[str]:
        rows = matching_rows(seed, space) if "*" in seed else []
        return [space.words[row] for row in rows] or [seed.replace("*", "")]

    groups = list(map(spelt_out, seeds))
    vectors = encoder.vectors([word for group in groups for word in group])
    parts = np.split(vectors, np.cumsum(list(map(len, groups)))[:-1])
    return np.array([part.mean(axis=0) for part in parts])


def model_prior(encoder: Encoder, sets: Sequence[Seeds], space: Space) -> Prior:
    """The axis runs from the mean vector of the negative seeds to that of the positive ones."""

    def middle(pole: Any) -> np.ndarray:
        return np.average(seed_vectors(encoder, pole, space), 0, list(pole.values()))

    axis = np.mean([middle(seeds.positive) - middle(seeds.negative) for seeds in sets], axis=0)
    return Prior(encoder.name, "model", encoder=encoder, axis=tuple(axis.round(6).tolist()))
