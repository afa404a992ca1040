"""Reddit dumps: what a person wrote, without quotations, link targets, bots or deletions."""

import re
from collections import Counter

from socialsent_lib.reading.columns import Columns, find_column
from socialsent_lib.reading.sheets import cell_text

METADATA = ("id", "subreddit", "author", "created_utc", "link_id", "score")
_POST = ("title", "selftext")
_GONE = re.compile(r"\s*\[ ?(deleted|removed)( by [^\]]*)?\]\s*", re.IGNORECASE)
_ADDRESS = re.compile(r"(https?://(\w+\.)?reddit\.com)?/r/\w|/?u/[\w\[]")
# Not every name that ends in "bot": Talbot and Abbot are people.
_BOT = re.compile(r"(?i:automoderator|autowikibot|.*[-_]bot\d*|bot[-_].*)|.*[a-z0-9](Bot|BOT)\d*")
_CONFESSION = re.compile(r"I(?: \^*am|'m) \^*a \^*bot\b")
_QUOTED = re.compile(r"^[ \t]*(?:>|&gt;)(?!!).*", re.MULTILINE)
_LINK_TARGET = re.compile(r"\]\((?:[^()\s]|\([^()\s]*\)){1,2000}\)")


def _is_reddit(chunk: Columns) -> bool:
    if find_column(chunk, "subreddit", "subreddit_id"):
        return True
    columns = (find_column(chunk, name) for name in ("author", "permalink", "link", "url"))
    samples = (list(map(cell_text, chunk[column][:20])) for column in columns if column)
    return any(2 * sum(bool(_ADDRESS.match(v)) for v in sample) > len(sample) for sample in samples)


def text_columns(chunk: Columns) -> list[list[str]]:
    """The column of a comment and the columns of a post, where the chunk is from Reddit."""
    if not _is_reddit(chunk):
        return []
    layouts = [[find_column(chunk, "body", "text")], [find_column(chunk, name) for name in _POST]]
    if layouts[0][0] and list in set(map(type, chunk[layouts[0][0]])):  # the user's own tokens
        return []
    return [list(filter(None, layout)) for layout in layouts if all(layout)]


def strip_markdown(text: str) -> str:
    if ">" in text or "&gt;" in text:
        text = _QUOTED.sub("", text)
    return _LINK_TARGET.sub("]", text) if "](" in text else text


def _joined(chunk: Columns, layout: list[str]) -> list[str | None]:
    """Each record's cells as one text, without those that were deleted; None if all were."""
    columns = [
        [None if "[" in text and _GONE.fullmatch(text) else text for text in texts]
        for texts in ([v if type(v) is str else cell_text(v) for v in chunk[n]] for n in layout)
    ]
    if len(columns) == 1:
        return columns[0]
    kept = ([cell for cell in cells if cell is not None] for cells in zip(*columns, strict=True))
    return ["\n".join(cells) if cells else None for cells in kept]


def written_texts(chunk: Columns, layouts: list[list[str]], skipped: Counter[str]) -> list[str]:
    """One text a record, from the first layout that it fills; empty for those that are left out."""
    column = find_column(chunk, "author", "speaker", "user")
    written = _joined(chunk, layouts[0])
    for layout in layouts[1:]:
        other = _joined(chunk, layout)
        written = [own if own != "" else text for own, text in zip(written, other, strict=True)]
    authors = list(map(cell_text, chunk[column])) if column else [""] * len(written)
    names = {author: author.removeprefix("/").removeprefix("u/") for author in set(authors)}
    gone = {author for author, name in names.items() if _GONE.fullmatch(name)}
    bots = {author for author, name in names.items() if _BOT.fullmatch(name)}
    texts = []
    for author, text in zip(authors, written, strict=True):
        if text is None or author in gone:
            skipped["deleted comments or users"] += 1
            text = ""
        elif author in bots or ("bot" in text and _CONFESSION.search(text)):
            skipped["comments by bots"] += 1
            text = ""
        elif ">" in text or "&gt;" in text:
            skipped["quoted lines"] += len(_QUOTED.findall(text))
        texts.append(strip_markdown(text))
    return texts
