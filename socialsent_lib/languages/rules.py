"""Everything that the pipeline may know about a language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial

import Stemmer

Words = frozenset[str]


def words(text: str) -> Words:
    return frozenset(text.split())


def snowball(algorithm: str) -> Callable[[list[str]], list[str]]:
    return partial(_stem_words, algorithm)


def _stem_words(algorithm: str, entries: list[str]) -> list[str]:
    return Stemmer.Stemmer(algorithm, 0).stemWords(entries)


@dataclass(frozen=True)
class Language:
    """Grammar, and default seeds. A rule left empty is not used."""

    code: str
    name: str
    stop_words: Words = frozenset()
    negators: Words = frozenset()  # negate what follows
    negators_after: Words = frozenset()  # negate the word before
    negation_ends: Words = frozenset()  # use a negation up: "no doubt good", "not only good"
    # Tokens that another tokeniser parted, and the word that they were: ("do", "n't"): "don't".
    contractions: Mapping[tuple[str, ...], str] = field(default_factory=dict, hash=False)
    ands: Words = frozenset()
    buts: Words = frozenset()
    degree_words: Words = frozenset()  # may stand inside a pair: "x and very y"
    negating_prefixes: tuple[str, ...] = ()
    opposed_suffixes: tuple[tuple[str, str], ...] = ()  # (negating, affirming)
    false_negations: tuple[str, ...] = ()  # beginnings of words whose affix negates nothing
    group_words: Words = frozenset()  # only name a group of people
    seeds: tuple[str, ...] = ()  # the positive and the negative ones, each parted by spaces
    roots: Callable[[list[str]], list[str]] = list  # what each word shares with its relatives
    # What an unknown word may share with known ones, so that its score can be guessed.
    pieces: Callable[[str], list[str]] | None = None
    negation: float = -1.0  # the factor on a negated word's score in a document
    capitals_mark_names: bool = True
    unspaced: bool = False  # whether its script puts no space between words
    least_count: int = 10
    stems: bool = False  # whether entries are stems, whose written forms are then listed
    # A written word -> the tokens that stand for it, and the one of them that is its entry.
    analyse: Callable[[str], tuple[list[str], str]] | None = None

    @property
    def has_rules(self) -> bool:
        return bool(self.ands)

    @cached_property
    def grammar_words(self) -> Words:
        """Words that carry structure and no tone of their own."""
        return self.stop_words | self.negators | self.negators_after | self.ands | self.buts
