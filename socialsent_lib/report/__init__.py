"""A result for others to read: one HTML page that needs nothing else, or a methods paragraph."""

import os
from typing import Any, TypeAlias

import pandas as pd

from socialsent_lib.analysis.validation import Validation
from socialsent_lib.groups.trends import Trajectories
from socialsent_lib.lexicon.model import Lexicon, load_lexicon
from socialsent_lib.messages import InputError, checks_options
from socialsent_lib.reading.sources import Source
from socialsent_lib.reading.word_tables import without_options
from socialsent_lib.report.content import Content
from socialsent_lib.report.groups import contrast_content, trend_content
from socialsent_lib.report.lexicons import lexicon_content
from socialsent_lib.report.methods import methods_of
from socialsent_lib.report.page import render
from socialsent_lib.report.passages import passages
from socialsent_lib.result_files import load_result
from socialsent_lib.storage import PathLike, check_target, is_result, save_text

Result: TypeAlias = Lexicon | pd.DataFrame | Trajectories | PathLike
_TREND, _CONTRAST = {"word", "change", "q"}, {"word", "difference", "score_a", "score_b", "q"}
# These would pass for lexicons from elsewhere, or be refused as such.
_OTHER_FILES = ("validation", "table of mentions", "table of scores", "lexicon companion", "record")


@checks_options
def write_report(
    result: Result,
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
    opened = _opened(result)
    content = _content(opened)
    quoted = passages(content, quote, reading) if quoting else {}
    page = render(content, title or content.title, methods_of(opened), quoted)
    save_text(page, path, "report", force)


class Paragraph(str):
    """Text that Jupyter shows as it would be printed."""

    def __repr__(self) -> str:
        return str(self)


def describe(result: Result | Validation) -> str:
    """Write a methods paragraph from the record of how a result was made, with what to cite.

    Parameters
    ----------
    result : Lexicon, DataFrame, Trajectories, Validation or path
        What `induce`, `compare`, `trajectories` or `validate` returned, or the file of one of the
        first three.

    Returns
    -------
    str
        The paragraph, a blank line, and the references. It quotes none of the corpus.

    Examples
    --------
    >>> print(ss.describe(lexicon))
    """
    if not (methods := methods_of(result if isinstance(result, Validation) else _opened(result))):
        raise InputError(
            "This table has no record of how it was made. Give the table as compare or "
            "trajectories returned it, or its file with NAME.about.json beside it."
        )
    return Paragraph("\n".join([methods[0], "", "References", *methods[1:]]))


def _opened(result: Any) -> Lexicon | Trajectories | pd.DataFrame:
    if isinstance(result, str | os.PathLike):
        if is_result(result, "contrast") or is_result(result, "trend"):
            result = load_result(result)
        elif not any(is_result(result, kind) for kind in _OTHER_FILES):
            with without_options("the columns word and score"):
                result = load_lexicon(result)
    rows = result.trends if isinstance(result, Trajectories) else result
    columns = {*rows.columns, *rows.index.names} if isinstance(rows, pd.DataFrame) else set()
    is_known = isinstance(rows, Lexicon) or columns >= _TREND or columns >= _CONTRAST
    if not is_known or not len(rows):
        raise InputError(
            "Give a lexicon, a contrast or trends, with all its columns and at least one word: "
            "what induce, compare or trajectories returned, or a file that holds it."
        )
    return result


def _content(result: Lexicon | Trajectories | pd.DataFrame) -> Content:
    if isinstance(result, Lexicon):
        return lexicon_content(result)
    if isinstance(result, Trajectories):
        return trend_content(result.table(), result.points)
    return trend_content(result) if "change" in result else contrast_content(result)
