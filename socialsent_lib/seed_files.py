"""Seeds from whatever a user names: a built-in set, a file, or a `Seeds`."""

import math
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from socialsent_lib.languages import Language
from socialsent_lib.messages import InputError, listed, note_skipped
from socialsent_lib.reading.word_scores import word_scores
from socialsent_lib.reading.word_tables import read_word_table, without_options, words_on
from socialsent_lib.seeds import BUILT_IN, Seeds, default_seeds
from socialsent_lib.storage import PathLike


def load_seeds(
    path: PathLike,
    encoding: str | None = None,
    *,
    word: str | None = None,
    score: str | None = None,
    sheet: str | None = None,
) -> Seeds:
    """Read seed words from a file.

    Parameters
    ----------
    path : str or Path
        A table with the columns `word` and `polarity`, or with a column for each pole. A polarity
        is positive, negative or a signed weight. The layouts of `load_lexicon` are read too.
    encoding : str, optional
        The file's encoding, if it is not recognised.
    word, score : str, optional
        The columns of the words and of their polarities, if they are not obvious.
    sheet : str, optional
        The sheet to read, in a workbook that has several.

    Returns
    -------
    Seeds

    Examples
    --------
    >>> lexicon = ss.induce("reviews.csv", seeds=ss.load_seeds("seeds.csv"))
    """
    table = read_word_table(Path(path).expanduser(), sheet, encoding)
    found = word_scores(table, word, score)
    parts = table.columns.get(table.find("part_of_speech", "pos") or "")
    poles: tuple[dict[str, float], dict[str, float]] = {}, {}
    classes: dict[str, str] = {}
    for seed, weight, row in zip(found.words, found.scores.tolist(), found.rows, strict=True):
        if math.isnan(weight):
            raise InputError(
                f"{path}, line {table.lines[row]}: {seed!r} has no polarity. "
                "Write positive, negative, or a signed weight."
            )
        if weight == 0:
            table.skipped["neutral seeds"] += 1
            continue
        several = words_on(seed) or [seed]  # a cell may list them
        poles[weight < 0].update(dict.fromkeys(several, abs(weight)))
        if parts and parts[row] and parts[row] not in found.words:
            classes |= dict.fromkeys(several, parts[row].lower())
    try:
        seeds = Seeds(*poles, name=Path(path).name, classes=classes)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    note_skipped(+table.skipped)
    return seeds


def resolve_seeds(seeds: Seeds | Mapping[str, Any] | PathLike | None, language: Language) -> Seeds:
    if isinstance(seeds, Seeds):
        return seeds
    if isinstance(seeds, Mapping) and set(seeds) == {"positive", "negative"}:
        return Seeds(**seeds)
    if seeds is None:
        if (default := default_seeds(language)) is None:
            raise InputError(f"There are no built-in seeds for {language.name!r}. Give seeds=.")
        return default
    if not isinstance(seeds, str | os.PathLike):
        raise InputError("Give seeds as a name, a file, or Seeds(positive=[...], negative=[...]).")
    if isinstance(seeds, str) and seeds.lower() in BUILT_IN:
        return BUILT_IN[seeds.lower()]
    if not os.path.exists(os.path.expanduser(seeds)):  # noqa: PTH110, PTH111 (never raises)
        raise InputError(f"{seeds}: no such seeds file. The built-in sets are {listed(BUILT_IN)}.")
    with without_options("the columns word and polarity"):
        return load_seeds(seeds)
