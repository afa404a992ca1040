"""A lexicon, a contrast or trends as one HTML page that needs nothing else."""

import os
from typing import Any

import pandas as pd

from socialsent_lib.groups.trends import Trajectories
from socialsent_lib.lexicon.model import Lexicon, load_lexicon
from socialsent_lib.messages import InputError, checks_options
from socialsent_lib.reading.sources import Source
from socialsent_lib.report.content import Content
from socialsent_lib.report.groups import contrast_content, trend_content
from socialsent_lib.report.lexicons import lexicon_content
from socialsent_lib.report.page import render
from socialsent_lib.report.passages import passages
from socialsent_lib.result_files import load_result
from socialsent_lib.storage import PathLike, check_target, is_result, save_text


@checks_options
def write_report(
    result: Lexicon | pd.DataFrame | Trajectories | PathLike,
    path: PathLike,
    title: str | None = None,
    *,
    quote: Source | None = None,
    text: str | None = None,
    unit: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    force: bool = False,
) -> None:
    """Write one HTML page that a co-author can search and read in a browser, offline.

    Parameters
    ----------
    result : Lexicon, DataFrame, Trajectories or path
        What `induce`, `compare` or `trajectories` returned, or a file that holds it.
    path : path
        Where to write the page.
    title : str, optional
        The page's heading. By default it names the corpus or the groups.
    quote : path, list of Paths, DataFrame or iterable of texts, optional
        The texts that the result was made from. Each word then shows a few passages, drawn at
        random. To choose them yourself, give rows of `mentions(..., quote=True)`. Without
        `quote`, the page holds no passage of the corpus.
    text, unit, encoding, sheet : optional
        How to read `quote`, as in `read_corpus`.
    force : bool, default False
        Replace an existing file even if it is not a report.

    Examples
    --------
    >>> ss.write_report(lexicon, "lexicon.html", title="Words in shop reviews")
    >>> contrast = ss.compare("reviews.csv", by="shop")
    >>> ss.write_report(contrast, "contrast.html", quote="reviews.csv")
    """
    check_target(path, "report", force)
    reading = {"text": text, "unit": unit, "encoding": encoding, "sheet": sheet}
    quoting = quote is not None and quote is not False
    if not quoting and any(reading.values()):
        raise InputError("text=, unit=, encoding= and sheet= say how to read quote=. Give it too.")
    content = _content(result)
    quoted = passages(content, quote, reading) if quoting else {}
    save_text(render(content, title or content.title, quoted), path, "report", force)


def _content(result: Any) -> Content:
    if isinstance(result, str | os.PathLike):
        is_table = is_result(result, "contrast") or is_result(result, "trend")
        result = load_result(result) if is_table else load_lexicon(result)
    if isinstance(result, Lexicon) and len(result):
        return lexicon_content(result)
    if isinstance(result, Trajectories) and len(result.trends):
        return trend_content(result.table(), result.points)
    if isinstance(result, pd.DataFrame) and len(result):
        columns = {*result.columns, *result.index.names}
        if {"word", "change", "q"} <= columns:
            return trend_content(result)
        if {"word", "difference", "score_a", "score_b", "q"} <= columns:
            return contrast_content(result)
    raise InputError(
        "A report needs what induce, compare or trajectories returned, with its columns and at "
        "least one word, or a file that holds it."
    )
