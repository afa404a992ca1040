"""Values as documents: a reader's words, without mojibake or a web page's code."""

import os
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.messages import InputError
from socialsent_lib.reading.sheets import cell_text
from socialsent_lib.reading.streams import RECORD_LIMIT, too_long

Document = str | list[str]  # a text, or the user's own tokens

# ftfy is slow, so it sees only a text with half a character, or with a pair of characters that
# UTF-8 leaves when it is read as Windows or Mac text.
_SUSPECT = re.compile(
    "[Â-ôŐ‚√в\ud800-\udfff](?:(?<=[\ud800-\udfff√])|(?<=‚)Ä|(?<=в)Ђ|(?<=Ã) |(?<=n[íÕŐ])t"
    "|(?<=[Â-ô])[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ])"
)
_STRETCH = re.compile(r"(?s).{1,2000}[^ ]*(?: +|$)")  # of a long text, most need no mending
# Windows and Mac read each other's apostrophe as a letter, which ftfy cannot tell from a word.
_APOSTROPHE = re.compile(
    r"(?i)\b(do|does|did|is|are|was|were|ha[sd]|have|ca|wo|ai|[cw]ould|should)n[íÕŐ]t\b"
)
# What a program leaves when it saves a string's code, as in many sets of tweets and reviews.
_ESCAPE = r"\\(?:u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|x[89a-f][0-9a-f]|r\\n|n)"
_ESCAPES = re.compile(f"{_ESCAPE}(?:{_ESCAPE})*")  # unlike (...)+, this leaps to each backslash
# A stray <br /> is left to the tokeniser: a parser would take "a<b, so..." for a tag as well.
_PAGE = re.compile(r"</(?i:script|style|head|body|html|div|p|table)>")


def mended(text: str) -> str:
    """`wasnâ€™t` as `wasn’t`, and U+FFFD for the half of an emoji that JSON can hold."""
    if text.isascii() or not _SUSPECT.search(text):
        return text
    import ftfy

    def mend(found: re.Match[str]) -> str:
        if not _SUSPECT.search(part := found[0]):
            return part
        return _APOSTROPHE.sub(r"\1n’t", ftfy.fix_encoding(ftfy.fixes.fix_surrogates(part)))

    return _STRETCH.sub(mend, text)


def page_text(html: str) -> str:
    """What a browser would show."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    page.strip_tags(["script", "style", "noscript", "template"], recursive=True)
    return page.body.text(separator=" ") if page.body else ""


def _document(value: Any) -> Document:
    if isinstance(value, list | tuple | np.ndarray):
        if len(value) and isinstance(value[0], dict):
            raise InputError(
                f"A document must be a text, but this is a list of records: {value[0]!r:.60}. "
                "Save those records one a line, or name another column with text=."
            )
        tokens = list(map(str, value))
        return tokens if "".join(tokens).isascii() else list(map(mended, tokens))
    if isinstance(value, bytes | os.PathLike) or not pd.api.types.is_scalar(value):
        raise InputError(
            f"A document must be a text or a list of tokens, not {type(value).__name__}. "
            "Pass records as a DataFrame, and files as a list of nothing but Paths."
        )
    return str(value) if isinstance(value, str) else "" if pd.isna(value) else cell_text(value)


def hold_passages(values: Sequence[Any]) -> bool:
    """Whether the lists among the values hold running text, and so cannot be tokens."""
    lists = [value for value in values[:200] if isinstance(value, list | tuple | np.ndarray)]
    spaces = [str(item).strip().count(" ") for value in lists for item in value[:200]]
    return any(spaces) and (sum(spaces) >= len(spaces) or max(map(len, lists)) == 1)


def as_documents(values: Sequence[Any], choices: set[str]) -> list[Document]:
    documents: list[Any] = list(values)
    if set(map(type, values)) != {str}:
        documents = [value if type(value) is str else _document(value) for value in values]
        if hold_passages(values):
            documents = [d if isinstance(d, str) else "\n".join(d) for d in documents]
    if max(map(len, documents), default=0) > RECORD_LIMIT:
        raise too_long("The input")
    for at, text in enumerate(documents):
        if type(text) is str:
            if "\\" in text and _ESCAPES.search(text):
                text = _ESCAPES.sub(lambda run: run[0].encode().decode("unicode_escape"), text)
                documents[at] = text
                choices.add("escapes such as \\n as their characters")
            if not text.isascii() and (better := mended(text)) != text:
                documents[at] = text = better
                choices.add("garbled characters mended")
            if "<" in text and _PAGE.search(text):
                documents[at] = page_text(text)
                choices.add("HTML as the text that it shows")
    return documents
