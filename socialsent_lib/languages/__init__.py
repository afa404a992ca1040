"""Each language's rules, in one place."""

import re

from socialsent_lib.languages.amharic import AMHARIC, AMHARIC_UNSTEMMED
from socialsent_lib.languages.english import ENGLISH
from socialsent_lib.languages.european import FRENCH, GERMAN, SPANISH
from socialsent_lib.languages.rules import Language
from socialsent_lib.messages import InputError

__all__ = ["LANGUAGES", "Language", "get_language"]

LANGUAGES = {
    language.code: language
    for language in (ENGLISH, GERMAN, FRENCH, SPANISH, AMHARIC, AMHARIC_UNSTEMMED)
}


def get_language(name: str) -> Language:
    """By code (de, de-AT) or English name. A language that we have no rules for gets none."""
    key = name.strip().lower()
    if not re.fullmatch(r"[a-z]{2,}([-_][a-z0-9]+)*", key):
        raise InputError(f"{name!r} is not a language. Give a code such as en, de, fr, es or am.")
    known = LANGUAGES | {language.name.lower(): language for language in LANGUAGES.values()}
    return known.get(key) or known.get(re.split("[-_]", key)[0]) or Language(key, key)
