"""Reddit dumps: what a person wrote, without quotations, link targets, bots or deletions."""

import re
from collections import Counter
from collections.abc import Iterable

from socialsent_lib.reading.columns import find_column
from socialsent_lib.reading.records import Columns
from socialsent_lib.reading.sheets import cell_text

METADATA = ("id", "subreddit", "author", "created_utc", "link_id", "score")
_GONE = {"[deleted]", "[removed]"}
# Not every name that ends in "bot": Talbot and Abbot are people.
_BOT = re.compile(r"(?i:automoderator|autowikibot|.*[-_]bot\d*|bot[-_].*)|.*[a-z0-9](Bot|BOT)\d*")
_CONFESSION = re.compile(r"I(?: \^*am|'m) \^*a \^*bot\b")
_QUOTED = re.compile(r"^[ \t]*(?:>|&gt;)(?!!).*", re.MULTILINE)
_LINK_TARGET = re.compile(r"\]\((?:[^()\s]|\([^()\s]*\)){1,2000}\)")


def text_columns(columns: Iterable[str]) -> list[str]:
    """The columns that hold the text of a dump; none if this is not one."""
    names = list(columns)
    if not find_column(names, "subreddit", "subreddit_id"):
        return []
    if body := find_column(names, "body"):
        return [body]
    post = [find_column(names, "title"), find_column(names, "selftext")]
    return [name for name in post if name] if all(post) else []


def strip_markdown(text: str) -> str:
    if ">" in text or "&gt;" in text:
        text = _QUOTED.sub("", text)
    return _LINK_TARGET.sub("]", text) if "](" in text else text


def written_texts(chunk: Columns, parts: list[str], skipped: Counter[str]) -> list[str]:
    """One text a record, empty for those that are left out."""
    column = find_column(chunk, "author", "speaker")
    authors = list(map(cell_text, chunk[column])) if column else [""] * len(chunk[parts[0]])
    bots = {author for author in set(authors) if _BOT.fullmatch(author)}
    texts = []
    for author, *cells in zip(authors, *(chunk[part] for part in parts), strict=True):
        kept = [cell for cell in map(cell_text, cells) if cell not in _GONE]
        text = "\n".join(kept)
        if author in _GONE or not kept:
            skipped["deleted comments or users"] += 1
            text = ""
        elif author in bots or ("bot" in text and _CONFESSION.search(text)):
            skipped["comments by bots"] += 1
            text = ""
        texts.append(strip_markdown(text))
    return texts
