"""Which words are related, or opposed, by their spelling."""

import re
from itertools import product

import numpy as np

from socialsent_lib.languages import Language

_STRETCHED = re.compile(r"(.)\1{2,}")


def _unstretched(word: str, ranks: dict[str, int]) -> str:
    """The word that "goood" or "happyyy" stands for, with each long run cut to two letters or one.

    The longer spelling wins ("good", not "god") unless it is far rarer ("love", not "loove").
    """
    parts = _STRETCHED.split(word, maxsplit=6)
    choices = [(part, 2 * part) if at % 2 else (part,) for at, part in enumerate(parts)]
    spellings = ["".join(choice) for choice in product(*choices)]
    known = [spelling for spelling in spellings if spelling in ranks]
    return min(known, key=lambda w: np.log10(ranks[w] + 10) - len(w), default=spellings[0])


def families(words: list[str], language: Language) -> np.ndarray:
    """A number for each word, shared by words of one stem: love, loved, #love, loooove."""
    plain = [word.lstrip("#") for word in words]
    ranks = {word: at for at, word in enumerate(words)}
    plain = [_unstretched(word, ranks) if _STRETCHED.search(word) else word for word in plain]
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(stem, len(numbers)) for stem in language.roots(plain)])


def opposites(words: list[str], language: Language) -> np.ndarray:
    """Rows of two words that differ by a negating affix: unkind and kind, useless and useful."""
    index = {word: at for at, word in enumerate(words)}
    prefixed = [word for word in words if word.startswith(language.negating_prefixes)]
    pairs = [
        (word, word[len(prefix) :])
        for word in prefixed
        for prefix in language.negating_prefixes
        if word.startswith(prefix) and len(word) - len(prefix) >= 4
    ] + [
        (word, word[: -len(negating)] + affirming)
        for negating, affirming in language.opposed_suffixes
        for word in words
        if word.endswith(negating) and len(word) - len(negating) >= 3
    ]
    real = [(a, b) for a, b in pairs if b in index and not a.startswith(language.false_negations)]
    return np.array([(index[a], index[b]) for a, b in real], int).reshape(-1, 2)
