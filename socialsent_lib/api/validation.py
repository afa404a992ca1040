"""The verbs that check document scores against people's codes."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from socialsent_lib.analysis.coded import SAMPLE_COLUMNS, Coding, read_coded, read_documents
from socialsent_lib.analysis.strata import draw
from socialsent_lib.analysis.validation import (
    DOCUMENT_COLUMNS,
    OWN,
    Validation,
    seeds_alone,
    validation_of,
)
from socialsent_lib.lexicon.model import Lexicon, load_lexicon
from socialsent_lib.messages import InputError, checks_options, note, require_range
from socialsent_lib.reading.sources import Reader, Source
from socialsent_lib.reading.word_lists import Words, word_list
from socialsent_lib.reading.word_tables import without_options
from socialsent_lib.storage import PathLike

Given: TypeAlias = Lexicon | PathLike
_LONGEST_CELL = 32_767  # characters, in Excel


@checks_options
def validate(
    lexicon: Given,
    source: Source,
    against: str | Iterable[Any],
    *,
    baselines: Given | Sequence[Given] | Mapping[str, Given] = (),
    order: Sequence[Any] | None = None,
    missing: Sequence[Any] = (),
    weight: str | None = None,
    cluster: str | None = None,
    text: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    unit: str | None = None,
    names: bool = False,
    groups: bool = False,
    exclude: Words | None = None,
    negation: bool | None = None,
    centre: bool = True,
    guess: bool = True,
    learned: bool = True,
) -> Validation:
    """Measure how well a lexicon's document scores agree with people's ratings or codes.

    Parameters
    ----------
    lexicon : Lexicon or path
        What to measure.
    source : path, list of Paths, DataFrame, or iterable of texts
        The coded documents. A sample from `sample_for_coding` is recognised, and weighted.
    against : str, or a code for each document
        The column of codes: numbers, stars, or words such as "positive". Two values give an AUC,
        and more give Spearman's correlation. A document with a blank code is left out.
    baselines : Lexicon, path, list of them, or mapping of name to one, optional
        Other lexicons to test against. The seeds alone are always one.
    order : list, optional
        The codes from lowest to highest. Documents with any other code are left out.
    missing : list, optional
        Codes that stand for no answer, such as 99 or "unsure".
    weight : str, optional
        A column of sampling weights.
    cluster : str, optional
        A column of independent units, such as the author. By default each document is one.
    text, encoding, sheet, unit : optional
        How to read the documents, as in `read_corpus`.
    names, groups, exclude, negation, centre, guess, learned : optional
        Which words count, and how, as in `Lexicon.score`. They hold for the baselines too.

    Returns
    -------
    Validation
        Its `table` has a row for the lexicon and each baseline, all on the same documents. A
        document that one of them cannot score counts as neutral for that one.

    Examples
    --------
    >>> checked = ss.validate(lexicon, "reviews.csv", against="stars")
    >>> figure, worst = ss.plots.validation(checked), checked.disagreements()
    """
    own = _opened(lexicon)
    lexicons = {OWN: own} | seeds_alone(own)
    for name, baseline in _named(baselines):
        while name in (*lexicons, *DOCUMENT_COLUMNS):
            name = f"{name} (baseline)"
        language = baseline.traits.language or own.traits.language
        lexicons[name] = replace(baseline, traits=replace(baseline.traits, language=language))
    if isinstance(order, str):
        raise InputError('Give order= a list of codes, such as ["against", "for"].')
    missing = list(missing) if pd.api.types.is_list_like(missing) else [missing]
    coding = Coding(against, None if order is None else list(order), missing, weight, cluster)
    reader = Reader(text, encoding, unit, coding.columns, SAMPLE_COLUMNS, sheet)
    scoring = {"names": names, "groups": groups, "exclude": word_list(exclude)}
    scoring |= {"negation": negation, "centre": centre, "guess": guess, "learned": learned}
    return validation_of(lexicons, read_coded(source, coding, reader), scoring)


@checks_options
def sample_for_coding(
    lexicon: Given,
    source: Source,
    size: int = 200,
    *,
    keep: Sequence[str] = (),
    text: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    unit: str | None = None,
    random_seed: int = 0,
) -> pd.DataFrame:
    """Draw documents for people to code, from the whole range of scores.

    Parameters
    ----------
    lexicon : Lexicon or path
        Its scores divide the documents into strata. The sample does not show them.
    source : path, list of Paths, DataFrame, or iterable of texts
        The corpus. Documents without text are never drawn.
    size : int, default 200
        How many documents to draw.
    keep : list of str, optional
        Columns of the input to copy.
    text, encoding, sheet, unit : optional
        How to read the documents, as in `read_corpus`.
    random_seed : int, default 0
        Fixes the draw.

    Returns
    -------
    DataFrame
        In random order: document (its place in the input, from zero), text, an empty column
        `code`, stratum and sample_weight. Fill in `code` and give the table to `validate`.

    Examples
    --------
    >>> ss.sample_for_coding(lexicon, "reviews.csv", 100).to_csv("to_code.csv", index=False)
    """
    require_range("size=", size, 20, 10**6)
    own, reader = _opened(lexicon), Reader(text, encoding, unit, keep, (), sheet)
    texts, columns = read_documents(source, reader)
    reader.report()
    texts = texts.map(lambda own: own if isinstance(own, str) else " ".join(own))
    texts = texts[texts.str.strip() != ""]
    scores = own.score(texts)["score"]
    if scores.isna().all():
        raise InputError(
            "The lexicon scores none of these documents. Check text= and its language."
        )
    if size > len(texts):
        note(f"There are only {len(texts):,} documents, so all are drawn.")
    drawn = draw(scores.to_numpy(), size, random_seed)
    chosen = texts.iloc[drawn.index].rename_axis("document")
    sample = chosen.to_frame("text").assign(code="").join(drawn.set_axis(chosen.index))
    if long := (chosen.str.len() > _LONGEST_CELL).sum():
        note(f"{long:,} of these texts are too long for a spreadsheet's cell. Draw shorter ones.")
    renamed = {name: f"input_{name}" for name in ("document", *sample)}
    return sample.join(columns.rename(columns=renamed)).reset_index()


def _opened(lexicon: Given) -> Lexicon:
    if isinstance(lexicon, Lexicon):
        return lexicon
    if not isinstance(lexicon, str | os.PathLike):
        raise InputError(f"Give a Lexicon or the path of one, not {type(lexicon).__name__}.")
    with without_options("the columns word and score"):
        return load_lexicon(lexicon)


def _named(baselines: Any) -> list[tuple[str, Lexicon]]:
    """A baseline without a name takes that of its file, or else of its method."""
    if isinstance(baselines, Mapping):
        return [(str(name), _opened(given)) for name, given in baselines.items()]
    named = []
    for given in baselines if isinstance(baselines, list | tuple) else [baselines]:
        opened = _opened(given)
        file = opened.provenance.get("source") if isinstance(given, Lexicon) else given
        named.append(
            (Path(file).stem if file else opened.provenance.get("method", "other"), opened)
        )
    return named
