"""Each language's rules, in one place."""

import re
from collections import ChainMap

from socialsent_lib.languages.amharic import AMHARIC, AMHARIC_UNSTEMMED
from socialsent_lib.languages.english import ENGLISH
from socialsent_lib.languages.rules import Language
from socialsent_lib.languages.table import TabledLanguages, codes_by_name
from socialsent_lib.messages import InputError

__all__ = ["DEFAULT_LANGUAGE", "LANGUAGES", "Language", "get_language"]

DEFAULT_LANGUAGE = ENGLISH.code
_IN_CODE = {language.code: language for language in (ENGLISH, AMHARIC, AMHARIC_UNSTEMMED)}
LANGUAGES: ChainMap[str, Language] = ChainMap(_IN_CODE, TabledLanguages())  # type: ignore[arg-type]


def get_language(name: str) -> Language:
    """By code (de, de-AT) or English name. A language that we have no rules for gets none."""
    key = str(name).strip().lower()
    if not isinstance(name, str) or not re.fullmatch(r"[a-z]{2,}([-_][a-z0-9]+)*", key):
        raise InputError(f'{name!r} is not a language. Give its code, as in language="de".')
    if key in LANGUAGES:
        return LANGUAGES[key]
    codes = codes_by_name() | {language.name.lower(): code for code, language in _IN_CODE.items()}
    base = re.split("[-_]", key)[0]
    return LANGUAGES.get(codes.get(base, base)) or Language(key, key)
