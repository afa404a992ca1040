"""Refusing text that is plainly not in the language that it was read as."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np

from socialsent_lib.languages import LANGUAGES, Language
from socialsent_lib.languages.unspaced import TOO_LONG_FOR_A_WORD, UNSPACED
from socialsent_lib.messages import InputError, note

FEWEST_TOKENS = 20  # one short sentence is too little to judge by
_WORDS_SAMPLED = 2000
_GRAMMAR_SHARE = 0.2  # prose has at least this share of its language's grammar words
_FEWEST_GRAMMAR_WORDS = 4  # fewer distinct ones may be chance, as in a list of names


def check_language(words: Sequence[str], counts: np.ndarray, language: Language) -> None:
    """Raise InputError if text with these counts of these words is plainly in another language."""
    if counts.sum() < FEWEST_TOKENS:
        return
    common = _sample(words, counts)
    own = _share(common, language.grammar_words)
    if own >= _GRAMMAR_SHARE and not language.unspaced:
        return
    check_segmented(words, counts, language)
    scripts = defaultdict[str, float](float)
    for word, share in common.items():
        # Words of an unspaced script that got this far are the user's own tokens.
        scripts["" if UNSPACED.match(word) else _script(word)] += share
    foreign = {script: n for script, n in scripts.items() if script not in _scripts(language)}
    if language.has_rules and sum(foreign.values()) > 2 / 3:
        script = max(foreign, key=foreign.__getitem__)
        likeliest = _likeliest(common, (o for o in LANGUAGES.values() if script in _scripts(o)))
        raise _refusal(f"Most of this text is in {script.title()} script", language, likeliest)
    # Single letters are grammar words in many languages, and initials or variables in all.
    longer = {word: share for word, share in common.items() if len(word) > 1}
    other = _likeliest(longer, (o for o in LANGUAGES.values() if not o.unspaced))
    if other is None or len(other.grammar_words & longer.keys()) < _FEWEST_GRAMMAR_WORDS:
        return
    if _share(longer, other.grammar_words) > max(_GRAMMAR_SHARE, 2.5 * own):
        if language.has_rules:
            raise _refusal(f"This text looks like {other.name}", language, other)
        note(f'This text looks like {other.name}. If it is, give language="{other.code}".')


def check_segmented(words: Sequence[str], counts: np.ndarray, language: Language) -> None:
    """Raise InputError if much of the text is whole clauses that were each taken for one word."""
    if language.unspaced:
        return
    letters = {word: share * len(word) for word, share in _sample(words, counts).items()}
    clauses = {word: size for word, size in letters.items() if TOO_LONG_FOR_A_WORD.search(word)}
    if 3 * sum(clauses.values()) > sum(letters.values()):
        written = Counter(map(_script, "".join(clauses)))

        def fit(other: Language) -> tuple[int, int]:
            return sum(written[script] for script in _scripts(other)), -len(_scripts(other))

        likeliest = max((other for other in LANGUAGES.values() if other.unspaced), key=fit)
        raise _refusal("This text has no spaces between its words", language, likeliest)


def _sample(words: Sequence[str], counts: np.ndarray) -> dict[str, float]:
    """Each word's share of the tokens, from evenly spread ones where there are many."""
    ends = np.cumsum(counts)
    size = min(int(counts.sum()), _WORDS_SAMPLED)
    tokens = (np.arange(size) + 0.5) * counts.sum() / max(size, 1)
    found = Counter(np.searchsorted(ends, tokens).tolist())
    return {words[word]: count / size for word, count in found.items()}


def _share(shares: Mapping[str, float], among: frozenset[str]) -> float:
    return sum(shares[word] for word in among & shares.keys())


def _likeliest(shares: Mapping[str, float], among: Iterable[Language]) -> Language | None:
    return max(among, key=lambda other: _share(shares, other.grammar_words), default=None)


def _script(word: str) -> str:
    """LATIN, ETHIOPIC and so on, by the Unicode name of the first letter; "" for a symbol."""
    return unicodedata.name(word[0], "").partition(" ")[0] if word[:1].isalpha() else ""


@cache
def _scripts(language: Language) -> frozenset[str]:
    written = language.negators | language.negators_after | language.ands | language.buts
    return frozenset(["", *map(_script, written)])


def _refusal(finding: str, language: Language, likeliest: Language | None) -> InputError:
    example = f'as in language="{likeliest.code}" for {likeliest.name}' if likeliest else None
    return InputError(
        f"{finding}, but it was read as {language.name}. Give the code of its language, "
        f"{example or 'with language='}. A lexicon must be in the language of the text it scores."
    )
