"""Rules for Amharic. No speaker has checked them."""

import re
from dataclasses import replace

from socialsent_lib.languages.ethiopic import (
    consonant_triples,
    fold_homophones,
    inflections,
    root,
    stem,
    without_negation,
)
from socialsent_lib.languages.rules import Language, words

_AND, _NOT = "እና", "አይደለም"
_ETHIOPIC = re.compile(r"[ሀ-ፚ]{1,30}")  # a longer run is no word
_NEGATIVE_PARTICLE = re.compile(r"አይደ[ለሉ].{0,3}ም|አደለም|የ[ለሉ].{0,3}ም|አልነበ[ረሩር].{0,2}ም|የሌ[ለላሉ].{0,3}")
_STOP_WORDS = words("""
    ነው ናት ናቸው ነን ነች ነበር ነበሩ ነበረ ሆነ ሆኖ ሲሆን ይሆናል መሆኑን እንደሆነ የሆነ የሆኑ ከሆነ
    አለ አሉ ያሉ ያለው ያሉት ብለዋል ማለት እርሱ ይህ ይህን ያን እነዚህ በዚህ ከዚህ ለዚህ የዚህ እዚህ እዚያ
    ሁሉ ሁሉም ሌላ ሌሎች አንድ ብቻ ላይ ውስጥ ጋር ወደ እስከ ስለ እንደ በኩል ዘንድ ድረስ መካከል በፊት በኋላ
    ጊዜ ነገር ደግሞ ወይም ነገ ዛሬ አሁን እንዲሁም ስለዚህ ምክንያቱም በጣም እጅግ የ በ ለ ከ ም ን አቶ
""")
# Ways to address, point and ask. They carry tone, so they are no stop words; they are not stemmed.
_STANCE_WORDS = words("""
    እኔ አንተ አንቺ እሱ እሷ እኛ እናንተ እነሱ ነኝ ነህ ነሽ ናችሁ ይሄ ይሄን ያ ብሎ ምን ማን ለምን እንዴት መቼ የት ወይ እኮ
""")
_GROUPS = words("ሴት ወንድ አማራ ኦሮሞ ትግሬ ትግራይ ሶማሌ ጉራጌ ሙስሊም እስላም ክርስቲያን ኦርቶዶክስ ስደተኛ")
_GROUP_FORMS = frozenset(stem(form) for word in _GROUPS for form in inflections(word))
_BUTS, _NEGATORS = words("ግን ሆኖም እንጂ ቢሆንም"), words("ያለ ጸረ ኢ")
_WHOLE = _STOP_WORDS | _STANCE_WORDS | _BUTS | _NEGATORS | {_AND}


def _analyse(written: str, stemming: bool = True) -> tuple[list[str], str]:
    """A word's stem, followed by "not" for a negating affix and by "and" for the ending -ና."""
    word = fold_homophones(written)
    if word in _WHOLE or not _ETHIOPIC.fullmatch(word):
        return [word], word
    if _NEGATIVE_PARTICLE.fullmatch(word):
        return [_NOT], _NOT
    if not stemming:
        return [word], word
    after = [_AND] if len(word) > 3 and word.endswith("ና") else []
    word = word[:-1] if after else word
    if affirmed := without_negation(word):
        word, after = affirmed, [_NOT, *after]
    entry = word if word in _WHOLE else stem(word)
    return [entry, *after], entry


def _unstemmed(written: str) -> tuple[list[str], str]:
    return _analyse(written, stemming=False)


def _roots(stems: list[str]) -> list[str]:
    return [root(word) for word in stems]


AMHARIC = Language(
    code="am",
    name="Amharic",
    stop_words=_STOP_WORDS,
    negators=_NEGATORS,
    negators_after=frozenset([_NOT]),
    ands=frozenset([_AND]),
    buts=_BUTS,
    degree_words=words("በጣም እጅግ"),
    group_words=_GROUP_FORMS - {"ወንድም"},  # a brother, more often than "a man too"
    roots=_roots,
    pieces=consonant_triples,
    negation=-0.5,  # most negated verbs are neutral ones, whose scores are noise
    capitals_mark_names=False,
    least_count=5,
    stems=True,
    analyse=_analyse,
)
AMHARIC_UNSTEMMED = replace(
    AMHARIC,
    code="am-unstemmed",
    name="Amharic, unstemmed",
    stems=False,
    roots=list,
    pieces=None,
    analyse=_unstemmed,
)
