"""Scripts that put no space between words. ICU's dictionaries find the words in them."""

from functools import cache
from importlib.util import find_spec

import regex

from socialsent_lib.languages.rules import Language
from socialsent_lib.messages import InputError

_IDEOGRAPHS = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_ALPHABETS = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
UNSPACED = regex.compile(rf"{_IDEOGRAPHS}|{_ALPHABETS}")
TOO_LONG_FOR_A_WORD = regex.compile(rf"{_IDEOGRAPHS}{{5}}|{_ALPHABETS}{{13}}")
_RUN = regex.compile(rf"(?:{UNSPACED.pattern})+")


@cache
def can_segment() -> bool:
    return find_spec("icu4py") is not None


def require_segmenter(language: Language) -> None:
    if not can_segment():
        raise InputError(
            f"{language.name} has no spaces between its words, and finding them needs an extra: "
            'run pip install ".[segment]". Or give each document as a list of its words.'
        )


def word_boundaries(text: str, language: Language) -> list[int]:
    """Where the words of each unspaced run start and end. The rest of the text is left alone."""
    from icu4py.breakers import WordBreaker

    places = []
    for run in _RUN.finditer(text):
        places.append(run.start())
        for word in WordBreaker(run[0], language.code):
            places.append(places[-1] + len(word))
    return places
