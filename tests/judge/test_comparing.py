"""The keys of `compare`."""

import pytest

from grader.cases import Compare, exact_lines
from grader.judge.lines import first_difference
from grader.judge.sameness import same
from grader.tagging import tag
from grader.values import untag

LOOSE = Compare(ignored=("case", "spaces", "punctuation"))
SLIPS = Compare(slips=LOOSE.ignored)
NAN, NOISY = float("nan"), 0.1 + 0.2
ORDER, ROUGH, NUMBERS = Compare(("order",)), Compare(tolerance=0.01), Compare(only_numbers=True)


@pytest.mark.parametrize(
    ("compare", "expected", "actual", "is_same"),
    [
        (LOOSE, "Amount Due: $50.", "amount due 50", True),
        (LOOSE, "a\nb", "A\n\nB", True),
        (LOOSE, "2020-01-05", "2020 01 05", True),
        (Compare(("case",)), "a b", "A  B", False),
        (Compare(("punctuation",)), "Total : 5", "Total 5", True),
        (LOOSE, "Total -5", "Total 5", False),
        (LOOSE, "Total -$5", "Total $5", False),
        (LOOSE, "pi 3.14", "pi 314", False),
        (LOOSE, "x .5", "x 5", False),
        (LOOSE, "1 2", "12", False),
        (LOOSE, "3 < 4", "3 > 4", False),
        (LOOSE, "1 == 2", "1 != 2", False),
        (LOOSE, "t__", "__t", False),
        (LOOSE, "Sum = 5!", "sum: 5", True),
        (NUMBERS, "2400", "$2,400", True),
        (NUMBERS, "2 400", "2,400", True),
        (LOOSE, "a: **", "a: ***", False),
        (LOOSE, " #\n##", "#\n##", True),
        (SLIPS, " #\n##", "#\n##", False),
        (LOOSE, "top\n---", "top\n--", True),
        (SLIPS, "top\n---", "top\n--", False),
        (Compare(), "123456789.25", "123456789.27", False),
        (Compare(), "$1234567890123456.25", "$1234567890123456.26", False),
        (NUMBERS, "123456789.25", "123456789.26", False),
        (Compare(), "0.00", "-0.00", True),
        (Compare(), "123456789.25", "123456789.25000001", True),
        (LOOSE, "2.5", "2.50", False),
        (ROUGH, "is 0.30", "is 0.31", True),
        (ROUGH, "is 3", "is 3.004", True),
        (ROUGH, "is 0.30", "is 0.32", False),
        (ROUGH, "is 0.30", "was 0.30", False),
        (ROUGH, "1", "1e999", False),
        (NUMBERS, "Sum: 5\nMean: 2.5", "I got 5.0 and 2.50", True),
        (NUMBERS, "5", "5 of 7", False),
        (NUMBERS, "5 7", "7 5", False),
        (ORDER, "a\nb\nb", "b\na\nb", True),
        (ORDER, "a\nb\nb", "a\na\nb", False),
        (ORDER, "a", "a\na", False),
        (Compare(("order",), 0.5), "1.0\n1.8", "1.4\n0.6", True),
    ],
)
def test_output(compare, expected, actual, is_same):
    assert (first_difference(exact_lines(expected), actual, compare) is None) == is_same


@pytest.mark.parametrize(
    ("compare", "expected", "actual", "is_same"),
    [
        (ROUGH, {"a": [0.5, 3]}, {"a": [0.509, 2.995]}, True),
        (ROUGH, 0.5, 0.52, False),
        (ROUGH, 0.5, float("nan"), False),
        (ROUGH, 1, True, False),
        (ORDER, [(1, 2), (3, 4)], [(3, 4), (1, 2)], True),
        (ORDER, [(1, 2)], [(2, 1)], False),
        (ORDER, [1, 1, 2], [1, 2, 2], False),
        (LOOSE, ["Hi, you"], ["hi you"], True),
        (Compare(), "Hi", "hi", False),
        (NUMBERS, "yes", "no", False),
        (LOOSE, "_ _\n\n_", " _  _ \n_", True),
        (LOOSE, {"Ann": 1}, {"ann": 1}, True),
        (ORDER, "a\nb", "b\na", True),
        (Compare(), [NAN, 0.3], [NAN, NOISY], True),
        (Compare(), [NAN, 0.3], [0.0, 0.3], False),
        (Compare(), {0.3, "a"}, {NOISY, "a"}, True),
        (Compare(), {(0.3, 1): [0.3]}, {(NOISY, 1): [NOISY]}, True),
        (Compare(), {frozenset([0.3])}, {frozenset([NOISY])}, True),
        (Compare(), {frozenset([1])}, {frozenset([2])}, False),
        (Compare(), 123456789.25, 123456789.27, False),
        (Compare(), 123456789012.25, 123456789012.26, False),
        (Compare(), 1.05**700, 1.05**350 * 1.05**350, True),
    ],
)
def test_values(compare, expected, actual, is_same):
    assert same(untag(tag(actual)), untag(tag(expected)), compare=compare) == is_same
