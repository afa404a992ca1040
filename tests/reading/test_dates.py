from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from socialsent_lib import InputError
from socialsent_lib.reading.dates import parse_dates


@given(st.dates(date(1974, 1, 1), date(2200, 1, 1)))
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
