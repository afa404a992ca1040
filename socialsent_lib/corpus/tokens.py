"""What a token is. `scanner` applies these rules at speed."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import regex

from socialsent_lib.languages import Language, get_language

# Marks share the stream with words, as negative ids. No window crosses a GAP.
GAP, STOP, COMMA, PAUSE = -1, -2, -3, -4
MARK_TEXT = {GAP: "…", STOP: ".", COMMA: ",", PAUSE: ";"}
MARKS = {
    **dict.fromkeys([*".!?…።፧।؟", "፡፡", "::"], STOP),
    **dict.fromkeys(",፣،", COMMA),
    **dict.fromkeys([*';:()"“”«»—–፤፥፦', "--"], PAUSE),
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
_WORDS = r"""
    \#?\p{L}[\p{L}\p{M}\p{Nd}]*(?:(?:['’‘´`\x92](?=\p{L})|[\u00ad\u200c\u200d](?=\p{L}))
        [\p{L}\p{M}\p{Nd}]+)*
  | :['-]?(?:\)+|\(+)(?![\p{L}\p{N}])
  | (?<![\p{L}\p{N}])(?:[:;=]['-]?(?:\)+|\(+|D+|[Pp/|])|</?3+|\^_*\^|-_+-)(?![\p{L}\p{N}/])
  | \p{Regional_Indicator}{2}
  | (?![©®™])\p{Extended_Pictographic}
        (?:[\ufe0f\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic})*
"""
_MARKS = r"""፡፡ | :: | -- | (?<!\S)@(?!\S) | [.!?…።፧।؟,፣،;:()"“”«»—–፤፥፦]"""
TOKEN = regex.compile(rf"{_NOT_WORDS}|({_WORDS}|{_MARKS})", regex.VERBOSE)  # "" for a non-word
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
    if not written.isascii() or "`" in written:
        written = unicodedata.normalize("NFKC", written.translate(_SPELLING)).replace("İ", "i")
    word = written.lower()
    return _EMOTICON_TAIL.sub(r"\1", word) if word[:1] in ":;=<^-" else word


@dataclass(frozen=True)
class Tokeniser:
    """A language and the phrases that count as one word."""

    language: Language
    phrases: tuple[str, ...] = ()

    @classmethod
    def of(cls, language: str, phrases: Iterable[str] = ()) -> "Tokeniser":
        plain = cls(get_language(language))
        entries = map(plain.entry, [phrases] if isinstance(phrases, str) else phrases)
        return cls(plain.language, tuple(sorted({entry for entry in entries if " " in entry})))

    @cached_property
    def joins(self) -> list[dict[tuple[str, ...], str]]:
        """Runs of tokens and the one token that each becomes, in the order that they apply."""
        return [{tuple(phrase.split()): phrase for phrase in self.phrases}]

    def analyse(self, written: str) -> tuple[list[str], str]:
        word = fold(written)
        return self.language.analyse(word) if self.language.analyse else ([word], word)

    def entry(self, typed: str) -> str:
        """How a word or phrase that a user typed is spelt in a lexicon."""
        found = [token for token in TOKEN.findall(typed) if token.strip() and token not in MARKS]
        if len(found) == 1:
            return self.analyse(found[0])[1]
        tokens = [token for written in found for token in self.analyse(written)[0]]
        return " ".join(tokens) or fold(typed.strip())
