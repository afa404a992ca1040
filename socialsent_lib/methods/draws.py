"""Seeds found in a vocabulary, and the bootstrap's subsets of them."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from socialsent_lib.corpus.tokens import fold
from socialsent_lib.messages import InputError
from socialsent_lib.seeds import Seeds
from socialsent_lib.space.model import Space

SUBSET_SHARE = 0.7


@dataclass(frozen=True)
class Draws:
    """Column 0 of `weights` has every seed; each later column is one bootstrap run."""

    rows: np.ndarray  # of the seed words in the space
    weights: np.ndarray  # seed words by columns; each pole sums to 1 or -1, zero if not drawn
    typed: list[str]  # the seed or pattern behind each row
    classes: list[str]  # its part of speech, or ""
    missing: list[str]

    @property
    def signs(self) -> np.ndarray:
        return np.sign(self.weights[:, 0])

    @property
    def poles(self) -> tuple[np.ndarray, np.ndarray]:
        """The positive and the negative seeds' weights, both as positive numbers."""
        return np.maximum(self.weights, 0), np.maximum(-self.weights, 0)


def matching_rows(seed: str, space: Space) -> list[int]:
    if "*" not in seed:
        spellings = (space.tokeniser.entry(seed), fold(seed), fold(seed).replace(" ", "_"))
        # A vocabulary that holds a word as it was typed ("well-made") is not tokenised by us.
        order = spellings if space.tokeniser.language.analyse else (*spellings[1:], spellings[0])
        return [space.index[word] for word in order if word in space.index][:1]
    parts = map(re.escape, re.split(r"\*+", fold(seed)))
    matches = re.compile(r"[^ ]*".join(parts)).fullmatch
    return [row for row, word in enumerate(space.words) if matches(word)]


def describe_missing(missing: list[str], space: Space, most: int = 12) -> str:
    """The seeds by name, each with its count if it is only too rare, else with near spellings."""

    def describe(seed: str) -> str:
        entry = space.tokeniser.entry(seed)
        if space.corpus is not None and entry in space.corpus.words:
            return f"{seed} (count {space.corpus.counts[space.corpus.words.index(entry)]})"
        if " " in entry and space.corpus is not None and entry not in space.tokeniser.phrases:
            return f"{seed} (list it in phrases= when reading the corpus)"
        alike = [w for w in space.words if w[0] == entry[:1] and abs(len(w) - len(entry)) < 3]
        near = get_close_matches(entry, alike, n=2, cutoff=0.8)
        return f"{seed} (near: {', '.join(near)})" if near else seed

    rest = f" and {len(missing) - most:,} more" if len(missing) > most else ""
    return ", ".join(map(describe, missing[:most])) + rest


def _claims(seeds: Seeds, space: Space) -> tuple[dict[int, str], list[str]]:
    """The seed that claims each word, and the seeds that match none. Exact seeds go first."""
    signed, owners, missing = seeds.signed, dict[int, str](), []
    for seed in sorted(signed, key=lambda seed: ("*" in seed, seed)):
        rows = matching_rows(seed, space)
        missing += [] if rows else [seed]
        for row in rows:
            owner = owners.setdefault(row, seed)
            if signed[owner] * signed[seed] < 0 and ("*" in owner) == ("*" in seed):
                raise InputError(
                    f"{space.words[row]!r} is in both poles, as {owner!r} and as {seed!r}. "
                    "Keep it in one."
                )
    return owners, missing


def draw_seeds(seeds: Seeds, space: Space, runs: int, random_seed: int) -> Draws:
    """Each run takes 70% of each pole, without replacement (Hamilton et al. 2016, 3.3)."""
    owners, missing = _claims(seeds, space)
    for name, pole in (("positive", seeds.positive), ("negative", seeds.negative)):
        if not pole.keys() & set(owners.values()):
            raise InputError(
                f"No {name} seed is in the vocabulary: {describe_missing(list(pole), space)}. "
                "Choose words that this text uses for seeds=, lower min_count=, or start from "
                'general use with prior="multilingual".'
            )
    typed = list(owners.values())
    weights = _subsets(typed, seeds.signed, runs, random_seed)
    classes = [seeds.classes.get(seed, "") for seed in typed]
    return Draws(np.array(list(owners)), weights, typed, classes, missing)


def draw_with_guides(
    seeds: Seeds, guides: dict[int, float], space: Space, runs: int, random_seed: int
) -> tuple[Draws, Draws]:
    """The seeds that the space has, if any, and those with more signed rows after them."""
    owners, missing = _claims(seeds, space)
    extra = {row: sign for row, sign in guides.items() if row not in owners}
    usual = float(np.mean(np.abs(list(seeds.signed.values()))))
    signed = seeds.signed | {f"Row {row}": usual * sign for row, sign in extra.items()}

    def draws(claims: dict[int, str]) -> Draws:
        typed = list(claims.values())
        weights = _subsets(typed, signed, runs, random_seed)
        return Draws(np.array(list(claims), int), weights, typed, [""] * len(typed), missing)

    return draws(owners), draws(owners | {row: f"Row {row}" for row in extra})


def _subsets(typed: list[str], signed: dict[str, float], runs: int, random_seed: int) -> np.ndarray:
    random = np.random.default_rng(random_seed)
    weights = np.zeros((len(typed), 1 + runs), np.float32)
    for sign in (1, -1):
        members = [at for at, seed in enumerate(typed) if sign * signed[seed] > 0]
        if not members:
            continue
        found, which, sizes = np.unique(
            np.array(typed)[members], return_inverse=True, return_counts=True
        )
        places = random.random((runs, len(found))).argsort(axis=1).T
        drawn = np.column_stack(
            [np.ones(len(found)), places < max(1, round(SUBSET_SHARE * len(found)))]
        )
        drawn *= np.array([signed[seed] for seed in found])[:, None]
        weights[members] = (drawn / np.abs(drawn.sum(axis=0)) / sizes[:, None])[which]
    return weights
