"""A light stemmer for Amharic, and the spelling rules that it needs.

An Ethiopic letter is a consonant with a vowel, and affixes cut through letters. So a word is
first spelt out, as each consonant's vowelless letter followed by a Latin vowel: E is ä, W is wa.
"""

import re
from functools import lru_cache

_VOWELS = ["E", "u", "i", "a", "e", "", "o", "W"]
_ROWS = [ord(first) for first in "ሀለመረሰሸቀበቨተቸነኘአከወዘዠየደጀገጠጨጰጸፈፐ"]
_SAME_SOUND = {"ሐ": "ሀ", "ኀ": "ሀ", "ኸ": "ሀ", "ሠ": "ሰ", "ዐ": "አ", "ፀ": "ጸ"}
_SAME_LETTER = str.maketrans("ሃኣቈቊቍኰኲኵጐጒጕኈዉሗዃ", "ሀአቆቁቁኮኩኩጎጉጉሆውኋኋ")
_HOMOPHONES = {
    ord(variant) + order: chr(ord(usual) + order).translate(_SAME_LETTER)
    for variant, usual in _SAME_SOUND.items()
    for order in range(7)
} | _SAME_LETTER
_SPELT = {row + at: chr(row + 5) + vowel for row in _ROWS for at, vowel in enumerate(_VOWELS)}
_SPELT |= {ord("ቋ"): "ቅW", ord("ኳ"): "ክW", ord("ጓ"): "ግW", ord("ኋ"): "ህW"}
_LETTERS = {sounds: chr(letter) for letter, sounds in _SPELT.items()}
# A consonant with "wa" is one letter or two: በልቷል is also በልቱዋል, በልቶዋል and በልቶአል.
_TWO_LETTER_WA = re.compile(r"(?<=[^እውይ])(?:uውa|[uo](?:ውa|እE)(?=ል$))")
_SYLLABLE = re.compile(r".[EuiaeoW]?")


def _endings(least: int, endings: str) -> str:
    """A pattern for the longest ending that leaves at least so many consonants."""
    return rf"((?:[ሀ-ፚ][EuiaeoW]?+){{{least - 1},}}?[ሀ-ፚ][iaeo]??)(?:{endings})"


_NUMBER_AND_OWNER = "(?:[Eu]?[ውይእ])?[aW]ች(?:Eው|ን|ህu)|(?:[Eu]?ው)?oች[uWe]?"
_SURE = _endings(2, rf"{_NUMBER_AND_OWNER}|[Eu]?(?:ውa|ውo|ይe)|(?:[Eu]|(?<=[iaeo]))ው|[uW]ን")
# These also end many stems, so more of the word must be left: መልካም is good, መልክ a look.
_DOUBTFUL = _endings(4, r"[EuiaeoW]?(?:[ህሽንም]|ክu|ህu)|[EuiaeoW]|Eች|[aW]ልE[ችህሽን]|Wል|uት")
_LIKELY = _endings(3, r"[uW]|[EuW]?[ህሽ]")
_SURE_ENDING, _ANY_ENDING = re.compile(_SURE), re.compile(f"{_SURE}|{_DOUBTFUL}|{_LIKELY}")
_DERIVING = re.compile(r"^(?:እEስ|[እትም]E)(?=(?:.[EuiaeoW]?+){3})|(?<=...)(?:ንEት|Eኝ|aውi|aምa)$")
_ADJECTIVE_ENDINGS = ("aውi", "aምa", "aም")  # these make a word of its own
_NOT_CONSONANTS = re.compile(r"[EuiaeoW]")
_PREPOSITION = re.compile(r"(?:እንደ|ስለ|የ)(?=..)|[በለከ](?=...)")
_VERB_PREFIX = re.compile(
    r"(?:(?:እንደ|ስለ|[የበለከእ])?(?:ሚ|ምት|ምን)|እንዲ|እንድ[ትን]?|እየ|እን|[ስልብ][ትን]|[ሲቢሊይ])(?=...)"
)
_NEGATED = re.compile(
    r"አ[ልይትን](..+?)ም|(?:(?:እንደ|ስለ|[የበለከ])ማ[ይትን]|እንዳ[ይትል]|[የበለ]?ያል|ሳይ|ባይ|ካል|ባል|አለመ)(...+)"
)


def fold_homophones(word: str) -> str:
    """One spelling for each sound."""
    word = word.translate(_HOMOPHONES)
    if "ዋ" in word or word.endswith("አል"):
        sounds, changes = _TWO_LETTER_WA.subn("W", word.translate(_SPELT))
        return _written(sounds) if changes else word
    return word


def without_negation(word: str) -> str | None:
    """The rest of a verb that an affix negates; None for any other word."""
    found = _NEGATED.fullmatch(word)
    return found[1] or found[2] if found else None


def root(word: str) -> str:
    """A stem's consonants, less those that derive it from another: shared by related words."""
    consonants = _NOT_CONSONANTS.sub("", _DERIVING.sub("", word.translate(_SPELT)))
    return consonants if len(consonants) >= 3 else word


def inflections(noun: str) -> list[str]:
    """A noun, its definite and its plural, and each as an object and with "too"."""
    sounds = noun.translate(_SPELT)
    open_end = sounds[-1] in _VOWELS
    endings = ("", "ው", "ውoች", "ውa") if open_end else ("", "u", "oች", "W")
    forms = [sounds + ending for ending in endings] + [sounds[:-1] + "oች"] * open_end
    return [_written(form + last) for form in forms for last in ("", "ን", "ም", "ንም")]


def _written(sounds: str) -> str:
    return "".join([_LETTERS.get(syllable, syllable) for syllable in _SYLLABLE.findall(sounds)])


def consonant_triples(word: str) -> list[str]:
    """Each run of three consonants. One of them is usually the word's root."""
    consonants = _NOT_CONSONANTS.sub("", word.translate(_SPELT)) if "ሀ" <= word[:1] <= "ፚ" else ""
    return [consonants[at : at + 3] for at in range(len(consonants) - 2)]


def _without(ending: re.Pattern[str], word: str) -> str:
    whole = sounds = word.translate(_SPELT)
    while not sounds.endswith(_ADJECTIVE_ENDINGS) and (found := ending.fullmatch(sounds)):
        sounds = found[found.lastindex or 1]
    return word if sounds == whole else _written(sounds)


@lru_cache(2**18)
def stem(word: str) -> str:
    """Without sure endings, then prefixes, then doubtful endings. A stem is its own stem."""
    word = _without(_SURE_ENDING, word)
    prefix = _VERB_PREFIX.match(word) or _PREPOSITION.match(word)
    return stem(word[prefix.end() :]) if prefix else _without(_ANY_ENDING, word)
