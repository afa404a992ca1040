"""Dates as people and programs write them."""

import re
from datetime import date

import numpy as np
import pandas as pd

from socialsent_lib.messages import InputError

_TIME = r"(?:[T ,].*)?"
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e\+?\d+)?", re.IGNORECASE)
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)(?:[-/.](\d\d?))?{_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{{4}}|\d\d){_TIME}")
_SHORT_NAMED = re.compile(rf"(\d\d?[- ][A-Za-z]{{3}}[- ])(\d\d){_TIME}")  # Excel's 13-Jan-20
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)?(?:[T_ ]?\d\d(?:\d\d){0,2}Z?)?")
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


def _full_year(year: str) -> int:
    """A text was not written in the future, so two digits are the latest such year."""
    now = date.today().year
    return int(year) if len(year) > 2 else now - (now - int(year)) % 100


def _compact_lengths(values: list[str]) -> set[int]:
    """The lengths at which a run of digits spells out year, month and day, and is no Unix time.

    Unix seconds start with 19 or 20 only from 2030 to 2036, and milliseconds only in 1976.
    """
    unix = {len(value) for value in values if value.isdigit() and value[:2] not in ("19", "20")}
    return {8, 15, 16} | ({6, 10, 12, 14} - unix)


def _parse(value: str, day_first: bool, compact: set[int]) -> np.datetime64:
    if value.lower() in _MISSING:
        return np.datetime64("NaT", "D")
    if found := _YEAR_FIRST.fullmatch(value):
        return _day(found[1], found[2], found[3] or 1)
    if found := _YEAR_LAST.fullmatch(value):
        month, day = (found[2], found[1]) if day_first else (found[1], found[2])
        return _day(_full_year(found[3]), month, day)
    if found := _SHORT_NAMED.fullmatch(value):
        value = f"{found[1]}{_full_year(found[2])}"
    if _MONTH_NAME.match(value.lower()):
        return np.datetime64(pd.Timestamp(value).date())
    if len(value) in compact and value < "3" and (found := _COMPACT.fullmatch(value)):
        return _day(found[1], found[2], found[3] or 1)
    number = float(value) if _NUMBER.fullmatch(value) else 0.0
    if 100 <= number < 3000 and number.is_integer():
        return _day(int(number))
    for per_second in (1, 10**3, 10**6, 10**9):
        if 10**8 <= abs(number) / per_second < 10**10:
            return np.datetime64(int(number // per_second), "s")
    raise ValueError(value)


def parse_dates(values: list[str], column: str) -> np.ndarray:
    """The day of each year, ISO date, written date or Unix time (in UTC); NaT where empty."""
    values = [value.removesuffix(".0") for value in values]
    day_first, compact = _day_comes_first(values, column), _compact_lengths(values)
    days = np.empty(len(values), "datetime64[D]")
    for at, value in enumerate(values):
        try:
            days[at] = _parse(value, day_first, compact)
        except (ValueError, OverflowError):
            raise InputError(
                f"Column {column!r}: {value!r} is not a date. "
                "Write a year of four digits, year-month-day, or Unix seconds."
            ) from None
    return days
