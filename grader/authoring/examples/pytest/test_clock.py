# mypy: ignore-errors
import pytest
from clock import later


def test_within_an_hour():
    assert later("09:15", 20) == "09:35"


def test_into_the_next_hour():
    assert later("09:45", 20) == "10:05"


def test_past_midnight():
    assert later("23:59", 1) == "00:00"


@pytest.mark.parametrize("time", ["24:00", "12:60"])
def test_no_such_time(time):
    with pytest.raises(ValueError):
        later(time, 5)
