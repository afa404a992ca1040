"""Seeds from whatever a user names: a built-in set, a file, or a `Seeds`."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from socialsent_lib.languages import Language
from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.sheets import column_key, parse_number, read_sheet
from socialsent_lib.seeds import BUILT_IN, DEFAULT_FOR, Seeds
from socialsent_lib.storage import PathLike, from_cell

_WORD_COLUMNS = ("word", "words", "seed", "seeds", "term", "token")
_POLE_COLUMNS = ("polarity", "weight", "sentiment", "pole", "label", "score")
POLES = {"positive": 1.0, "pos": 1.0, "+": 1.0, "negative": -1.0, "neg": -1.0, "-": -1.0}


def polarity_of(cell: str) -> float:
    """A pole's name or a number; NaN for anything else."""
    try:
        return POLES.get(cell.strip().lstrip("'").lower()) or parse_number(cell)
    except ValueError:
        return math.nan


def _entries(path: Path, encoding: str | None) -> Iterator[tuple[int, str, str, str]]:
    """Line, word, polarity and part of speech, from any of the layouts that people use."""
    sheet = read_sheet(path, [*_WORD_COLUMNS, *_POLE_COLUMNS], encoding)
    header, rows = [column_key(name) for name in sheet.header or []], list(sheet.rows)
    if sheet.width < 2:
        raise InputError(f"{path}: a seeds file has two columns, word and polarity.")
    if {"positive", "negative"} <= set(header):  # a column for each pole
        for line, row in rows:
            yield from ((line, row[header.index(p)], p, "") for p in ("positive", "negative"))
        return
    if sheet.header and not math.isnan(polarity_of(sheet.header[1])):  # no header after all
        header, rows = [], [(1, sheet.header), *rows]
    word = next((header.index(name) for name in _WORD_COLUMNS if name in header), 0)
    pole = next((header.index(name) for name in _POLE_COLUMNS if name in header), int(not word))
    part = next((header.index(name) for name in ("part_of_speech", "pos") if name in header), None)
    for line, row in rows:
        yield line, row[word], row[pole], "" if part is None else row[part]


def load_seeds(path: PathLike, encoding: str | None = None) -> Seeds:
    """A CSV or Excel file of `word,polarity`: positive or negative, or a signed weight."""
    poles: tuple[dict[str, float], dict[str, float]] = {}, {}
    classes: dict[str, str] = {}
    for line, cell, polarity, part in _entries(Path(path).expanduser(), encoding):
        word, weight = from_cell(cell.strip()), polarity_of(polarity)
        if not word:
            continue
        if not 0 < abs(weight) < math.inf:
            raise InputError(
                f"{path}, line {line}: the polarity of {word!r} is {polarity!r}. "
                "Write positive, negative, or a number other than zero."
            )
        poles[weight < 0][word] = abs(weight)
        classes |= {word: part.strip().lower()} if part.strip() else {}
    try:
        return Seeds(*poles, name=Path(path).name, classes=classes)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def resolve_seeds(seeds: Any, language: Language) -> Seeds:
    if isinstance(seeds, Seeds):
        return seeds
    if isinstance(seeds, Mapping) and set(seeds) == {"positive", "negative"}:
        return Seeds(**seeds)
    if seeds is None:
        seeds = DEFAULT_FOR.get(language.code.partition("-")[0])
        if seeds is None:
            raise InputError(f"There are no built-in seeds for {language.name!r}. Give --seeds.")
    if not isinstance(seeds, str | Path):
        raise InputError("Give seeds as a name, a file, or Seeds(positive=[...], negative=[...]).")
    if isinstance(seeds, str) and seeds.lower() in BUILT_IN:
        return BUILT_IN[seeds.lower()]
    if not Path(seeds).expanduser().exists():
        raise InputError(f"{seeds}: no such seeds file. The built-in sets are {listed(BUILT_IN)}.")
    return load_seeds(seeds)
