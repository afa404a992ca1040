"""A few passages for each word of a page, when the user asks to quote the corpus."""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from socialsent_lib.api.mentions import mentions
from socialsent_lib.corpus.build import read_corpus
from socialsent_lib.corpus.model import Corpus
from socialsent_lib.corpus.tokens import TOKEN, Tokeniser
from socialsent_lib.lexicon.model import Lexicon
from socialsent_lib.lexicon.table import make_table
from socialsent_lib.messages import InputError, note
from socialsent_lib.report.content import Content
from socialsent_lib.space.model import Space

PAGE_PASSAGES = 60_000  # shared among the words, so that a large page stays quick to open
FEWEST, MOST = 2, 12  # for one word
_SIDE = 120  # characters before and after the word
Passage = tuple[str, str, str, str]  # the text before, the word, the text after, and the place


def passages(content: Content, quote: Any, reading: dict[str, Any]) -> dict[str, list[Passage]]:
    """From the texts, or from a table of mentions whose rows the user chose."""
    if isinstance(quote, bool | Corpus | Space):
        raise InputError(
            "A result does not keep the texts as they were written. Give quote= the file, folder "
            "or DataFrame that it was made from."
        )
    words, within = content.table["word"].unique(), content.provenance.get("within")
    is_chosen = isinstance(quote, pd.DataFrame) and {"word", "form", "tone"} <= set(quote)
    if is_chosen and "passage" not in quote:
        raise InputError("This table of mentions has no passages. Make it with quote=True.")
    most = int(np.clip(PAGE_PASSAGES // len(words), FEWEST, MOST))
    rows = quote if is_chosen else _sample(content, quote, reading, most)
    rows = pd.DataFrame(rows)[rows["word"].isin(words)]
    if rows.empty:
        raise InputError(
            "No word of this result occurs in quote=. Give the texts it was made from."
        )
    places = "document " + rows["document"].astype(str)
    for key in ("group", within):
        if key in rows:
            places = rows[key].astype(str) + ", " + places
    columns = [column.tolist() for column in (rows["passage"], rows["form"], places)]
    found: dict[str, list[Passage]] = {}
    for word, own in rows.groupby("word", sort=False).indices.items():
        if not is_chosen and len(own) > most:
            own = own[np.linspace(0, len(own) - 1, most).round().astype(int)]
        found[word] = [
            (*_split(columns[0][at], columns[1][at], content.tokeniser), columns[2][at])
            for at in own
        ]
    return found


def _sample(content: Content, source: Any, reading: dict[str, Any], most: int) -> pd.DataFrame:
    """Random mentions from each group or period, in the order of those."""
    about, tokeniser = content.provenance, content.tokeniser
    keys = ("by", "groups", "bins", "within") if about.get("by") else ()
    design: dict[str, Any] = {key: about.get(key) for key in keys}
    source = list(source) if isinstance(source, Iterator) else source
    corpus = read_corpus(
        source,
        language=tokeniser.language.code,
        phrases=tokeniser.phrases,
        keep=list(filter(None, (design.get("by"), design.get("within")))),
        **reading,
    )
    if about.get("input_digest", corpus.digest) != corpus.digest:
        note("The texts in quote= are not exactly those that the result was made from.")
    groups = design.get("groups") or ["all"]
    rows = mentions(
        corpus,
        about.get("concepts"),
        quote=source,
        sample=math.ceil(most / len(groups)),
        lexicon=Lexicon(make_table(corpus.words, np.zeros(len(corpus.words)))),  # no tone is shown
        min_count=about.get("min_count", 1),
        max_words=len(corpus.words) if "max_words" not in about else about["max_words"],
        **design,
        **reading,
    )
    if "group" not in rows:
        return rows
    return rows.iloc[np.argsort(pd.Index(groups).get_indexer(rows["group"]), kind="stable")]


def _split(passage: str, form: str, tokeniser: Tokeniser) -> tuple[str, str, str]:
    """The passage before, at and after the word. A long one is cut short at a space."""
    pattern = r"(?<!\w)" + r"\W+".join(map(re.escape, form.split())) + r"(?!\w)"
    spans = [found.span() for found in re.finditer(pattern, passage, re.IGNORECASE)] or [
        found.span() for found in TOKEN.finditer(passage) if tokeniser.entry(found[0]) == form
    ]
    if not spans:
        return passage, "", ""
    start, end = min(spans, key=lambda span: abs(sum(span) - len(passage)))
    before, after = passage[:start], passage[end:]
    if len(before) > _SIDE:
        before = "… " + before[-_SIDE:].split(" ", 1)[-1]
    if len(after) > _SIDE:
        after = after[:_SIDE].rsplit(" ", 1)[0] + " …"
    return before, passage[start:end], after
