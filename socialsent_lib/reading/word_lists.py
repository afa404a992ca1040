"""Lists of words, and of concepts, as users give them: typed, or in a file."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from socialsent_lib.messages import InputError, note_skipped
from socialsent_lib.reading.sheets import column_key
from socialsent_lib.reading.streams import extension
from socialsent_lib.reading.word_scores import entry_rows, holds_values, label_key, word_column
from socialsent_lib.reading.word_tables import (
    named_lists,
    plain_lines,
    read_word_table,
    without_options,
    word_in,
    words_on,
)
from socialsent_lib.reading.workbooks import WORKBOOKS
from socialsent_lib.storage import PathLike

Words = str | PathLike | Iterable[str]
Concepts = Words | Mapping[str, str | Iterable[str]]
_FILE_NAME = re.compile(r"(?i).+\.(txt|csv|tsv|tab|xls[xm]?|ods|json|dic|lst|list)(\.\w+)?")
_LIST_NAMES = re.compile("(word|term|token|pattern|phrase|keyword)s?|concept")
_CONCEPT_NAMES = ("concept", "category", "topic", "theme")
_LOOSE_NAMES = ("name", "label", "group", "class", "set")  # of concepts, in a table of two columns
_LAYOUT = "one word a line, or the columns concept and pattern"


def names_a_file(given: object) -> bool:
    """Whether this is a path, or a string that names a file or looks like a file's name."""
    if not isinstance(given, str):
        return isinstance(given, os.PathLike)
    exists = os.path.isfile(os.path.expanduser(given))  # noqa: PTH111, PTH113 (never raises)
    return exists or bool(_FILE_NAME.fullmatch(given))


def word_list(given: Words | None) -> list[str]:
    """One word, several, or the words of a file, in order and once each."""
    return list(dict.fromkeys(word for _, word in _pairs(given)))


def concepts(given: Concepts | None) -> dict[str, list[str]]:
    """Each concept's words, phrases and wildcards. A word by itself is its own concept."""
    if isinstance(given, Mapping):
        return {str(name): word_list(words) for name, words in given.items()}
    found: dict[str, list[str]] = {}
    names: dict[str, str] = {}
    for concept, word in _pairs(given):
        found.setdefault(names.setdefault(label_key(concept), concept), []).append(word)
    return {name: list(dict.fromkeys(words)) for name, words in found.items()}


def _pairs(given: Words | None) -> list[tuple[str, str]]:
    if isinstance(given, str | os.PathLike) and names_a_file(given):
        with without_options(_LAYOUT):
            pairs = _file_pairs(Path(given).expanduser())
        if not pairs:
            raise InputError(f"{given} holds no words. Write {_LAYOUT}.")
        return pairs
    words = [] if given is None else list(given) if _is_several(given) else [given]  # type: ignore[arg-type]
    if odd := [word for word in words if not isinstance(word, str)]:
        raise InputError(f"Expected a word, a list of words or a file, and not {odd[0]!r:.60}.")
    return [(word, word) for word in map(str, words)]


def _is_several(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)


def _file_pairs(path: Path) -> list[tuple[str, str]]:
    if extension(path) not in {*WORKBOOKS, ".json", ".jsonl", ".xml", ".dic", ".tff"}:
        lines = plain_lines(path)
        if named := named_lists(lines):
            return [(concept, word) for _, (concept, word) in named]
        rows = list(filter(None, map(words_on, lines)))
        if not _is_table(rows):
            if {len(row) for row in rows} == {2} and len({row[0] for row in rows}) < len(rows):
                return [(concept, word) for concept, word in rows]
            return [(word, word) for row in rows for word in row]
    table = read_word_table(path)
    concept, word = table.find(*_CONCEPT_NAMES), None
    if len(table.columns) == 2 and not any(map(holds_values, table.columns.values())):
        concept = concept or table.find(*_LOOSE_NAMES) if table.has_header else min(table.columns)
        word = next(name for name in table.columns if name != concept) if concept else None
    word = word or word_column(table)
    pairs, name = [], ""
    for row in entry_rows(table, word):
        cell = table.columns[word][row]
        if concept:  # a spreadsheet may name it only on its first row, and list words in one cell
            name = word_in(table.columns[concept][row]) or name
            pairs += [(name or pattern, pattern) for pattern in words_on(cell)]
        else:
            pairs.append((word_in(cell), word_in(cell)))
    note_skipped(+table.skipped)
    return pairs


def _is_table(rows: list[list[str]]) -> bool:
    """Whether there is a header or a column of numbers, and not only words."""
    for at, row in enumerate(rows[:6]):
        keys = set(map(column_key, row))
        has_words, has_concepts = any(map(_LIST_NAMES.fullmatch, keys)), keys & {*_CONCEPT_NAMES}
        is_below_titles = all(" " in top[0] or top[0].startswith("sep=") for top in rows[:at])
        if (has_words or (has_concepts and len(row) == 2)) and is_below_titles and rows[at + 1 :]:
            return True
        if has_words and has_concepts and 1 < len(row) < 5:
            return True
    return len(rows) > 1 and any(
        holds_values([row[at] if row[1:] else "x" for row in rows]) for at in (0, -1)
    )
