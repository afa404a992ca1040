"""Finding columns: by name, or because one is obviously the text."""

from collections.abc import Iterable

from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.records import Columns
from socialsent_lib.reading.sheets import column_key

TEXT_NAMES = (
    "text", "body", "full_text", "review_text", "comment_text", "content", "review", "comment",
    "tweet", "message", "post", "sentence", "document", "response", "article", "utterance",
)  # fmt: skip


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


def _words_a_row(values: list[object]) -> float:
    sample = values[:1000]
    counts = (
        len(value.split()) if isinstance(value, str) else len(value)
        for value in sample
        if isinstance(value, str | list)
    )
    return sum(counts) / max(1, len(sample))


def text_column(chunk: Columns, asked: str | None, place: object) -> str:
    if asked in chunk:
        return str(asked)
    length = {name: _words_a_row(values) for name, values in chunk.items()}
    longest, *others = sorted(length, key=lambda name: -length[name])
    hint = f" Try --text {longest}."
    if asked is not None:
        return require_column(chunk, asked, place, hint)
    named = [name for name in chunk if column_key(name) in TEXT_NAMES]
    usual = find_column(named, "text", "body")
    if usual is None and len(named) == 1 and 2 * length[named[0]] >= length[longest]:
        usual = named[0]
    if usual is not None:
        return usual
    if not others or length[longest] >= 3 * max(1, length[others[0]]):
        return longest
    raise InputError(
        f"{place}: cannot tell which column holds the text. "
        f"Its columns are {listed(chunk, 40)}.{hint}"
    )
