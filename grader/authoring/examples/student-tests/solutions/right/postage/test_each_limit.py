# `grader verify` checks that these tests catch every wrong version.
import pytest
from postage import postage


def test_each_side_of_each_limit():
    assert [postage(grams) for grams in (1, 100, 101, 2000, 2001)] == [2, 2, 5, 5, 9]


def test_no_weight():
    with pytest.raises(ValueError):
        postage(0)
