"""The languages whose rules are data, in `languages.toml`. Each is built when first asked for."""

import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, partial
from importlib.resources import files
from typing import Any

from socialsent_lib.languages.rules import Language, Words, snowball, words


class TabledLanguages(Mapping[str, Language]):
    def __getitem__(self, code: str) -> Language:
        return _language(code)

    def __iter__(self) -> Iterator[str]:
        return iter(_table())

    def __len__(self) -> int:
        return len(_table())


def codes_by_name() -> dict[str, str]:
    """Each language's code, by its English name in lower case and by its other codes."""
    return {
        name: code
        for code, row in _table().items()
        for name in (row["name"].lower(), *row.get("other_codes", "").split())
    }


@cache
def _table() -> dict[str, dict[str, Any]]:
    text = files(__package__).joinpath("languages.toml").read_text("utf-8")
    return tomllib.loads(unicodedata.normalize("NFKC", text))  # the form that tokens have


def _expanded(text: str) -> Words:
    """`kein/e/er` stands for kein, keine and keiner; `żadn-/a/e` for żadna and żadne alone."""
    return frozenset(
        stem.removesuffix("-") + ending
        for stem, *endings in (item.split("/") for item in text.split())
        for ending in (endings if stem.endswith("-") else ["", *endings])
    )


def _published_stop_words(code: str) -> Words:
    import stopwordsiso

    return frozenset(unicodedata.normalize("NFKC", word) for word in stopwordsiso.stopwords(code))


def _split_elision(elided: Words, word: str) -> tuple[list[str], str]:
    """l'amour -> l', amour; aujourd'hui stays whole."""
    head, _, rest = word.partition("'")
    return ([f"{head}'", rest], rest) if rest and head in elided else ([word], word)


@cache
def _language(code: str) -> Language:
    row = _table()[code]

    def listed(name: str) -> Words:
        return _expanded(row.get(name, ""))

    elided = listed("elided")
    stop_words = listed("stop_words") | elided | {f"{head}'" for head in elided}
    if "stop_list" in row:
        with_tone = listed("not_stop_words") | words(" ".join(row.get("seeds", ())))
        stop_words |= _published_stop_words(row["stop_list"]) - with_tone
    return Language(
        code=code,
        name=row["name"],
        stop_words=stop_words,
        negators=listed("negators"),
        negators_after=listed("negators_after"),
        negation_ends=listed("negation_ends"),
        ands=listed("ands"),
        buts=listed("buts"),
        degree_words=listed("degree_words"),
        negating_prefixes=tuple(row.get("negating_prefixes", "").split()),
        opposed_suffixes=tuple((a, b) for a, b in row.get("opposed_suffixes", ())),
        group_words=listed("group_words"),
        seeds=tuple(row.get("seeds", ())),
        roots=snowball(row["stemmer"]) if "stemmer" in row else list,
        capitals_mark_names=row.get("capitals_mark_names", True),
        unspaced=row.get("unspaced", False),
        analyse=partial(_split_elision, elided) if elided else None,
    )
