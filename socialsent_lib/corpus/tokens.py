"""What a token is. `scanner` applies these rules at speed."""

import html
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import regex

from socialsent_lib.corpus.phrases import Runs, joined_words
from socialsent_lib.languages import Language, get_language
from socialsent_lib.languages.unspaced import can_segment, word_boundaries
from socialsent_lib.reading.word_lists import Words, word_list

# Marks share the stream with words, as negative ids. No window crosses a GAP.
GAP, STOP, COMMA, PAUSE = -1, -2, -3, -4
MARK_TEXT = {GAP: "…", STOP: ".", COMMA: ",", PAUSE: ";"}
MARKS = {
    **dict.fromkeys([*".!?…።፧।॥؟۔։။។。！？", "፡፡", "::"], STOP),
    **dict.fromkeys(",፣،၊，、", COMMA),
    **dict.fromkeys([*';:()"“”«»—–፤፥፦؛；：（）「」『』', "--"], PAUSE),
    "@": GAP,  # COHA's removed text
}

_TAG = re.compile(
    r"""<(?:/?[A-Za-z][A-Za-z0-9:]{0,15}(?:\s{1,9}[\w:-]{1,40}=(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))*"""
    r"""\s{0,9}/?|[!?][^<>]{0,2000})>"""
)
_ENTITY = re.compile(r"&(?:amp;)?(#?\w{1,10};)")
_NOT_WORDS = r"""
    (?:[Hh][Tt][Tt][Pp][Ss]?://|www\.)[^\s"]*[^\s,.!?"]
  | [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+ | @\w+
  | \p{N}[\p{L}\p{M}\p{N}]*(?:[.,:]\p{N}+)*
"""
_FACES = r"""
    :['-]?(?:\)+|\(+)(?![\p{L}\p{N}])
  | (?<![\p{L}\p{N}])(?:[:;=]['-]?(?:\)+|\(+|D+|[Pp/|])|</?3+|\^_*\^|-_+-)(?![\p{L}\p{N}/])
  | \p{Regional_Indicator}{2}
  | (?![©®™])\p{Extended_Pictographic}
        (?:[\ufe0f\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic})*
"""
_WORDS = r"""
    \#?\p{L}[\p{L}\p{M}\p{Nd}]*(?:(?:['’‘´`\x92](?=\p{L})|[\u00ad\u200c\u200d](?=\p{L}))
        [\p{L}\p{M}\p{Nd}]+)*
"""
_ONE_CHARACTER_MARKS = "".join(mark for mark in MARKS if len(mark) == 1 and mark != "@")
_MARKS = rf"""፡፡ | :: | -- | (?<!\S)@(?!\S) | [{_ONE_CHARACTER_MARKS}]"""
# The group is "" for what is no word.
TOKEN = regex.compile(rf"{_NOT_WORDS}|({_WORDS}|{_FACES}|{_MARKS})", regex.VERBOSE)
FACE = regex.compile(_FACES, regex.VERBOSE | regex.IGNORECASE)  # an emoticon or an emoji
_SPELLING = str.maketrans(
    {**dict.fromkeys("’‘´`\x92ʼ", "'"), "\u00ad": None, "\ufe0f": None}
    | dict.fromkeys(map(chr, range(0x1F3FB, 0x1F400)))  # skin tones
)
_EMOTICON_TAIL = re.compile(r"([()d3_])\1+")


Substitute = Callable[[Any, Callable[[Any], str], str], str]  # with the arguments of re.sub


def _substitute(pattern: Any, replacement: Callable[[Any], str], text: str) -> str:
    return pattern.sub(replacement, text)


def strip_markup(text: str, substitute: Substitute = _substitute) -> str:
    if "<" in text:
        text = substitute(_TAG, lambda _: " ", text)
    if "&" in text:
        text = substitute(_ENTITY, lambda found: html.unescape(f"&{found[1]}"), text)
    return text


def fold(written: str) -> str:
    """One spelling for a word: lower case, one normal form, one apostrophe, :) for :)))."""
    if written.isascii() and written.isalpha():
        return written.lower()
    if not written.isalpha() or "ʼ" in written:  # that apostrophe counts as a letter
        written = written.translate(_SPELLING)
    word = unicodedata.normalize("NFKC", written).replace("İ", "i").lower()
    return _EMOTICON_TAIL.sub(r"\1", word) if word[:1] in ":;=<^-" else word


@dataclass(frozen=True)
class Tokeniser:
    """A language and the phrases that count as one word."""

    language: Language
    phrases: tuple[str, ...] = ()

    @classmethod
    def of(cls, language: str, phrases: Words | None = ()) -> "Tokeniser":
        plain = cls(get_language(language))
        entries = map(plain.entry, word_list(phrases))
        return cls(plain.language, tuple(sorted({entry for entry in entries if " " in entry})))

    @cached_property
    def joins(self) -> list[Runs]:
        """The runs of tokens that become one: contractions first, since a phrase may hold one."""
        phrases = {tuple(phrase.split()): phrase for phrase in self.phrases}
        phrases = {run: phrase for run, phrase in phrases.items() if len(run) > 1}
        return [runs for runs in (self.language.contractions, phrases) if runs]

    @cached_property
    def openings(self) -> frozenset[tuple[str, ...]]:
        """The first two tokens of each run. Most texts hold none, and need no joining."""
        return frozenset(run[:2] for runs in self.joins for run in runs)

    def spaced(self, text: str) -> str:
        """The text with a space between its words, if the language writes none."""
        if not self.language.unspaced:
            return text
        places = [0, *word_boundaries(text, self.language), len(text)]
        return " ".join(text[start:end] for start, end in pairwise(places))

    def analyse(self, written: str) -> tuple[list[str], str]:
        word = fold(written)
        return self.language.analyse(word) if self.language.analyse else ([word], word)

    def entry(self, typed: str) -> str:
        """How a word or phrase that a user typed is spelt in a lexicon."""
        # Without the segmenter only the user's own tokens can be read, and those stay whole.
        text = self.spaced(typed) if self.language.unspaced and can_segment() else typed
        found = [token for token in TOKEN.findall(text) if token.strip() and token not in MARKS]
        if len(found) == 1:
            return self.analyse(found[0])[1]
        tokens = [token for written in found for token in self.analyse(written)[0]]
        joined = joined_words(tokens, self.language.contractions)
        return " ".join(word for word, _, _ in joined) or fold(typed.strip())
