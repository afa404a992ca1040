"""Lists of words, and of concepts, as users give them: typed, or in a file."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from socialsent_lib.reading.streams import lines
from socialsent_lib.storage import PathLike

Words = str | PathLike | Iterable[str]
Concepts = Words | Mapping[str, str | Iterable[str]]
_FILE_NAME = re.compile(r".+\.(txt|csv|tsv|tab|xlsx?|xlsm|ods|json|dic|lst|list)(\.\w+)?", re.I)


def names_a_file(given: object) -> bool:
    """A path, or a string that is a file's name or looks like one."""
    if not isinstance(given, str):
        return isinstance(given, os.PathLike)
    return bool(_FILE_NAME.fullmatch(given)) or os.path.isfile(os.path.expanduser(given))  # noqa: PTH111, PTH113


def word_list(given: Words | None) -> list[str]:
    """One word, several, or the words of a file, in order and once each."""
    return list(dict.fromkeys(word for words in concepts(given).values() for word in words))


def concepts(given: Concepts | None) -> dict[str, list[str]]:
    """Each concept's words, phrases and wildcards. A word by itself is its own concept."""
    if isinstance(given, Mapping):
        return {str(k): [v] if isinstance(v, str) else list(v) for k, v in given.items()}
    if not names_a_file(given):
        words = [] if given is None else [given] if isinstance(given, str) else given
        return {word: [word] for word in words}  # type: ignore[union-attr]
    rows = [
        [cell.strip('" \t;') for cell in line.split(",")]
        for line in lines(Path(given).expanduser())
    ]  # type: ignore[arg-type]
    if rows[:1] != [["concept", "pattern"]]:
        return {cell: [cell] for row in rows for cell in row if cell}
    found: dict[str, list[str]] = {}
    for concept, *patterns in rows[1:]:
        found.setdefault(concept, []).extend(filter(None, patterns))
    return found
