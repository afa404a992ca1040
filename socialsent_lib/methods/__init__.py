"""The induction methods, behind one signature: a space, seeds and settings -> scores."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from socialsent_lib.methods import (
    association,
    blend,
    countvec,
    densifier,
    expansion,
    label_propagation,
    sentprop,
)
from socialsent_lib.methods.draws import Draws
from socialsent_lib.methods.scores import Scores, Settings
from socialsent_lib.space.model import Space


@dataclass(frozen=True)
class Method:
    fit: Callable[[Space, Draws, Settings], Scores]
    settings: tuple[str, ...] = ()  # those it reads, beside runs and random_seed
    needs_corpus: bool = False
    vectors: Callable[[Space], np.ndarray] | None = lambda space: space.vectors  # those it uses
    pooled: bool = False  # whether a group's lexicon starts, by default, from that of all the text
    guesses: bool = False  # whether its lexicons guess at unknown words from their spelling
    graded: bool = True  # whether it scores every word in every run, and does not just make lists
    published_std: bool = True  # whether `std` is the bootstrap's alone, as in the paper

    @property
    def on_graph(self) -> bool:
        """Whether a word's score depends on which other words are in the graph."""
        return "neighbours" in self.settings


METHODS = {
    "blend": Method(
        blend.fit,
        ("without",),
        vectors=lambda space: blend.geometry_of(space).vectors,
        pooled=True,
        guesses=True,
        published_std=False,
    ),
    "sentprop": Method(sentprop.fit, ("neighbours", "beta")),
    "sentprop_symmetric": Method(partial(sentprop.fit, symmetric=True), ("neighbours", "beta")),
    "densifier": Method(densifier.densifier),
    "densray": Method(densifier.densray),
    "pmi": Method(association.pmi, needs_corpus=True),
    "cosine": Method(association.cosine),
    "countvec": Method(countvec.fit, ("neighbours",), needs_corpus=True),
    "label_propagation": Method(label_propagation.fit, ("neighbours",)),
    "expansion": Method(
        expansion.fit,
        ("rounds", "parts_of_speech", "veto"),
        needs_corpus=True,
        vectors=None,
        graded=False,
    ),
}
