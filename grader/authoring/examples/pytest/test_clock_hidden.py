# mypy: ignore-errors
from clock import later


def test_more_than_a_day():
    assert later("06:30", 25 * 60) == "07:30"
