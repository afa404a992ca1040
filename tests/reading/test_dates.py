from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from socialsent_lib import InputError
from socialsent_lib.reading.dates import parse_dates


@given(st.dates(date(1974, 1, 1), date(2029, 1, 1)))
def test_every_spelling_gives_the_same_day(day):
    unix = int(datetime(day.year, day.month, day.day, 12, tzinfo=UTC).timestamp())
    layouts = ["%Y-%m-%d", "%Y/%m/%d 10:00", "%Y-%m-%dT08:00:00Z", "%Y%m%d", "%d %B %Y", "%d.%m.%Y"]
    values = [*map(day.strftime, layouts), str(unix), f"{unix}.0", f"{unix}000"]
    assert set(parse_dates([*values, "31.01.2000"], "date")[:-1].tolist()) == {day}


def test_years_and_gaps():
    assert parse_dates(["1604", "1850.0", ""], "y").tolist() == [
        date(1604, 1, 1),
        date(1850, 1, 1),
        None,
    ]


@pytest.mark.parametrize(
    "values", [["01/02/2014"], ["13/01/2014", "01/13/2014"], ["1/2/14"], ["43831"], ["2014-13-01"]]
)
def test_an_unsettled_date_is_an_error(values):
    with pytest.raises(InputError, match="Column 'when'"):
        parse_dates(values, "when")


@pytest.mark.parametrize(
    "value",
    [
        *["202001151230", "2020011512", "20200115123000", "20200115T123000Z", "20200115.0"],
        *["1/15/20", "15/01/20", "1/15/20 12:30", "15-Jan-20", "1579091400000000000"],
    ],
)
def test_compact_dates_and_short_years(value):
    assert parse_dates([value], "when").tolist() == [date(2020, 1, 15)]


def test_a_short_year_is_never_in_the_future():
    assert parse_dates(["1/13/68"], "when").tolist() == [date(1968, 1, 13)]


def test_unix_milliseconds_that_pass_through_1976():
    days = parse_dates(["202001151230", "302001151230"], "when").tolist()
    assert [day.year for day in days] == [1976, 1979]
