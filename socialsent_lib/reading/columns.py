"""Finding columns: by name, or because one is plainly the text."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.sheets import column_key

Columns = dict[str, list[Any]]
_USUAL = (
    "text", "body", "content", "review", "comment", "tweet", "message", "post", "sentence",
    "document", "response", "article", "utterance",
)  # fmt: skip
TEXT_NAMES = (
    *_USUAL, *(f"{name}s" for name in _USUAL), "feedback", "full_text", "review_text",
    "reviewtext", "review_body", "comment_text", "tweet_text",
)  # fmt: skip
_HEADING = re.compile(r"(.*[_.])?(title|headline|subject|summary|name|author|location)")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u9fff]{2}")  # about a word of Thai or Chinese


def find_column(columns: Iterable[str], *names: str) -> str | None:
    """The first of `names` that is a column, in any letter case or as the end of `meta.name`."""
    present = list(columns)
    keys = {column_key(column).rpartition(".")[2]: column for column in reversed(present)}
    keys |= {column_key(column): column for column in reversed(present)}
    found = (name if name in present else keys.get(column_key(name)) for name in names)
    return next((column for column in found if column is not None), None)


def require_column(columns: Iterable[str], name: str, place: object, hint: str = "") -> str:
    present = list(columns)
    found = find_column(present, name)
    if found is None:
        known = f"Its columns are {listed(present, 40)}." if present else "It has no columns."
        raise InputError(f"{place}: no column named {name!r}. {known}{hint}")
    return found


def _sample(values: list[Any]) -> list[str]:
    cells = (v for v in values if isinstance(v, str | list) and v)
    return [
        v[:2000] if isinstance(v, str) else " ".join(map(str, v[:400])) for v in islice(cells, 50)
    ]


def _words(sample: list[str]) -> float:
    """The mean number of words in a cell. Numbers, dates, ids and addresses have none."""
    total = 0
    for cell in sample:
        parts = cell.split()
        words = [part for part in parts if part.isalpha() or not re.search(r"\d|://", part)]
        total += len(words) if 2 * len(words) > len(parts) else 0
        total += 0 if cell.isascii() else len(_UNSPACED.findall(cell))
    return total / max(1, len(sample))


def _is_label(name: str, sample: list[str]) -> bool:
    """A heading, a proper name or one of a few categories, which is no rival to longer prose."""
    is_category = len(sample) >= 10 and 4 * len(set(sample)) <= len(sample)
    return (
        bool(_HEADING.fullmatch(column_key(name))) or is_category or all(map(str.istitle, sample))
    )


def _plain_choice(chunk: Columns) -> tuple[str, bool]:
    """The likeliest column of text, and whether no other could be meant."""
    named = [name for name in chunk if column_key(name) in TEXT_NAMES]
    text = find_column(named, "text")
    if text and _words(_sample(chunk[text])) >= 2:
        return text, True
    samples = {name: _sample(values) for name, values in chunk.items()}
    words = {name: _words(sample) for name, sample in samples.items()}
    longest, *others = sorted(chunk, key=lambda name: (-words[name], name not in named))
    if worded := [name for name in (longest, *others) if name in named and words[name]]:
        name = worded[0]
        rivals = [other for other in chunk if words[other] > max(1.5, 2 * words[name])]
        rivals = [o for o in rivals if words[name] < 2 or not _is_label(o, samples[o])]
        return name, not rivals and (len(worded) == 1 or name == text)
    if len(named) == 1 and (words[longest] < 3 or not any(chunk[named[0]])):
        return named[0], True
    kinds = {name: len(set(sample)) for name, sample in samples.items()}
    rivals = [
        name
        for name in others
        if 3 * words[name] > words[longest]
        or (words[name] >= 2 and not _is_label(name, samples[name]))
        or (words[name] and kinds[name] >= 2 * kinds[longest])  # short answers to a long question
    ]
    return longest, not others or (words[longest] > 0 and not rivals)


def text_column(chunk: Columns, asked: str | None, place: object) -> str:
    if asked is not None and (found := find_column(chunk, asked)) is not None:
        return found
    likeliest, is_plain = _plain_choice(chunk)
    hint = f' Try text="{likeliest}".'
    if asked is not None:
        return require_column(chunk, asked, place, hint)
    if not is_plain:
        raise InputError(
            f"{place}: cannot tell which column holds the text. "
            f"Its columns are {listed(chunk, 40)}.{hint}"
        )
    return likeliest
