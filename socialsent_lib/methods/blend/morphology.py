"""Which words are related, or opposed, by their spelling."""

import re

import numpy as np

from socialsent_lib.languages import Language

_STRETCHED = re.compile(r"(.)\1\1")
_DOUBLED = re.compile(r"(.)\1+")


def families(words: list[str], language: Language) -> np.ndarray:
    """A number for each word, shared by words of one stem: love, loved, #love, loooove."""
    plain = [word.lstrip("#") for word in words]
    plain = [_DOUBLED.sub(r"\1", word) if _STRETCHED.search(word) else word for word in plain]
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
