"""Dates as people and programs write them."""

import re

import numpy as np
import pandas as pd

from socialsent_lib.messages import InputError

_TIME = r"(?:[T ,].*)?"
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e\+?\d+)?", re.IGNORECASE)
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)(?:[-/.](\d\d?))?{_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{{4}}){_TIME}")
_MONTH_NAME = re.compile(r"(?=.*\b\d{4}\b).*\b(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)")
_MISSING = {"", "na", "n/a", "#n/a", "nan", "nat", "null", "none"}


def _day(year: object, month: object = 1, day: object = 1) -> np.datetime64:
    return np.datetime64(f"{year!s:0>4}-{month!s:0>2}-{day!s:0>2}")


def _day_comes_first(values: list[str], column: str) -> bool:
    found = [match for match in map(_YEAR_LAST.fullmatch, values) if match]
    day_first, month_first = (any(int(match[at]) > 12 for match in found) for at in (1, 2))
    unsure = [match[0] for match in found if int(match[1]) != int(match[2])]
    if unsure and day_first == month_first:
        raise InputError(
            f"Column {column!r}: the dates do not settle whether {unsure[0]!r} has its day or its "
            "month first. Write them as year-month-day."
        )
    return day_first


def _parse(value: str, day_first: bool) -> np.datetime64:
    if value.lower() in _MISSING:
        return np.datetime64("NaT")
    if found := _YEAR_FIRST.fullmatch(value.removesuffix(".0")):
        return _day(found[1], found[2], found[3] or 1)
    if found := _YEAR_LAST.fullmatch(value):
        return _day(found[3], *((found[2], found[1]) if day_first else (found[1], found[2])))
    if _MONTH_NAME.match(value.lower()):
        return np.datetime64(pd.Timestamp(value).date())
    number = float(value) if _NUMBER.fullmatch(value) else 0.0
    if 100 <= number < 3000 and number.is_integer():
        return _day(int(number))
    if 10**7 <= number < 3 * 10**7:
        return _day(value[:4], value[4:6], value[6:8])
    if 10**8 <= abs(number) < 10**13:  # Unix seconds, or milliseconds
        return np.datetime64(int(number // 1000 if abs(number) >= 10**11 else number), "s")
    raise ValueError(value)


def parse_dates(values: list[str], column: str) -> np.ndarray:
    """The day of each year, ISO date, written date or Unix time (in UTC); NaT where empty."""
    day_first, days = _day_comes_first(values, column), np.empty(len(values), "datetime64[D]")
    for at, value in enumerate(values):
        try:
            days[at] = _parse(value, day_first)
        except ValueError:
            raise InputError(
                f"Column {column!r}: {value!r} is not a date. "
                "Write a year of four digits, year-month-day, or Unix seconds."
            ) from None
    return days
