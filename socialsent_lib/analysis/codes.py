"""Ratings and codes, as people type them, on one ordered scale."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import pandas as pd

from socialsent_lib.messages import InputError, listed
from socialsent_lib.reading.sheets import cell_text, parse_number

BLANKS = {"", *"na n/a #n/a <na> nan null missing ? - -- – — .".split()}
# Each scale runs from low to high. The words between two bars mean the same.
_SCALES = [
    "very negative, strongly negative, extremely negative | negative, neg | somewhat negative, "
    "slightly negative | neutral, neu, neut, mixed | somewhat positive, slightly positive | "
    "positive, pos | very positive, strongly positive, extremely positive",
    "terrible, very bad, very poor | bad, poor | neutral, average, fair, ok, okay | good | "
    "very good | excellent",
    "strongly disagree | disagree | somewhat disagree | neutral, neither agree nor disagree | "
    "somewhat agree | agree | strongly agree",
    "very dissatisfied | dissatisfied | neutral | satisfied | very satisfied",
    "unfavourable, unfavorable | neutral | favourable, favorable",
    "dislike, disliked, 👎 | neutral | like, liked, 👍",
    "very low | low | medium, moderate | high | very high",
    "no, n, false, f | yes, y, true, t",
    "not recommended | recommended",
    "one star | two stars | three stars | four stars | five stars",
]
_RATING = re.compile(
    r"""(?P<number> [-+−–]? (\d+([.,]\d+)? | \.\d+) (e[-+]?\d+)? )
    ( \s? (stars?|[*★⭐]|%) )?
    ( \s? (/|out\ of|of) \s? (?P<top>[1-9]\d*) (\ stars?)? )?
    ( (\ [-–]\ | \ ?[:=(]\ ? | [.)]\ ) [^\W\d]\D* )?  # as in "5 - very good"
    """,
    re.VERBOSE,
)
_STARS = re.compile(r"([*★⭐]*)(1⁄2)?☆*")  # NFKC spells ½ so
_SURVEY_BLANKS = {-999, -99, -98, -88, -77, -9, 77, 88, 97, 98, 99, 998, 999, 9999}


def spelling(value: Any) -> str:
    """One spelling for a code, whatever its type, case and spacing."""
    text = unicodedata.normalize("NFKC", "" if pd.isna(value) else cell_text(value))
    text = " ".join(text.casefold().split())
    return re.sub(r"(?<=[a-z])([_-](?=[a-z])|\.$)|^'", " ", text).strip().replace("\ufe0f", "")


def read_codes(cells: pd.Series, order: Sequence[Any] | None, missing: Sequence[Any]) -> pd.Series:
    """Each cell's place on the scale, or NaN. The cells have their `spelling`."""
    ignored = {spelling(code) for code in missing}
    found = [code for code in cells.unique() if code not in ignored]
    if order is not None:
        places = {spelling(code): at for at, code in enumerate(order)}
        if len(places) < max(2, len(order)):
            raise InputError("order= needs two or more different codes, from lowest to highest.")
        return cells.map({code: places.get(code) for code in found}).astype(float)
    found = [code for code in found if code not in BLANKS]
    return cells.map(_as_numbers(found) or _as_words(found)).astype(float)


def _rating(code: str) -> tuple[float, int | None] | None:
    """The number, and what it is out of."""
    if found := _RATING.fullmatch(code):
        return parse_number(found["number"]), int(found["top"]) if found["top"] else None
    stars = _STARS.fullmatch(code.replace(" ", ""))
    return (len(stars[1]) + bool(stars[2]) / 2, None) if stars else None


def _as_numbers(codes: list[str]) -> dict[str, float]:
    ratings = {code: rating for code in codes if (rating := _rating(code))}
    if len(ratings) < len(codes):
        return {}
    tops = {top for _, top in ratings.values()}
    if len(tops - {None}) > 1:
        if None in tops:
            raise InputError(f"The ratings are on different scales: {listed(codes, 8)}.")
        return {code: number / (top or 1) for code, (number, top) in ratings.items()}
    numbers = {code: number for code, (number, _) in ratings.items()}
    rest = [number for number in numbers.values() if number not in _SURVEY_BLANKS]
    if len(set(rest)) > 1 and min(rest) >= -8 and max(rest) <= 10:
        far = _SURVEY_BLANKS - {min(rest) - 1}
        if odd := [code for code, number in numbers.items() if number in far]:
            raise InputError(
                f"The code {odd[0]} lies far from the others. If it stands for no answer, say "
                f'missing=["{odd[0]}"]. If it is a rating, list all the codes with order=.'
            )
    return numbers


def _as_words(codes: list[str]) -> dict[str, float]:
    scales = [
        {word: float(at) for at, same in enumerate(scale.split(" | ")) for word in same.split(", ")}
        for scale in _SCALES
    ]
    strange = min(([code for code in codes if code not in scale] for scale in scales), key=len)
    if not strange:
        return next(scale for scale in scales if set(codes) <= set(scale))
    strange = min(strange, [code for code in codes if not _rating(code)], key=len)
    raise InputError(
        f"Cannot tell where these codes lie on the scale: {listed(map(repr, strange), 8)}. List "
        "all the codes from lowest to highest with order=, or leave some out with missing=."
    )
