"""How two tables are shown, and what becomes of a file that is not text."""

from support import first

from grader.cases import Compare
from grader.judge.tables import side_by_side
from grader.report.difference import compared
from grader.values import Table


def table(rows, columns=("a", "b")):
    return Table("DataFrame", list(columns), list(range(len(rows))), rows)


def marked(expected, actual, ignored=()):
    texts = side_by_side(expected, actual, Compare(ignored))
    sides = compared(*texts, mark=True, height=20, width=200)
    return [row.marked for side in sides for row in side.rows if row.marked is not None]


def test_the_wrong_cell_is_marked_and_not_one_that_differs_by_rounding():
    expected = [(n, 0.3) for n in range(500)]
    actual = [(float(n), 12.75 if n == 400 else 0.1 + 0.2) for n in range(500)]
    assert marked(table(expected), table(actual)) == ["«0.3»", "«12.75»"]
    theirs, ours = side_by_side(table(expected), table(actual), Compare())
    assert ours.split("\n")[0].split() == ["'a'", "'b'"] and "400" in theirs
    assert ours.endswith("(part of 500 by 2)") and ours.count("\n") == 8


def test_a_column_a_row_and_a_missing_value_are_marked():
    assert marked(table([(1, 2)]), table([(1, 2)], "ac")) == ["«'b'»", "«'c'»"]
    assert marked(table([(1, 2)]), table([(1,)], "a")) == ["«'b'»", "«»"]
    assert marked(table([(1, 2), (3, 4)]), table([(1, 2)])) == ["«1»", "«»"]
    assert marked(table([(1, 2)]), table([(1, None)])) == ["«2»", "«missing»"]


def test_rows_in_a_free_order_are_shown_in_one_order():
    expected, actual = table([(1, 2), (3, 4)]), table([(3, 5), (1, 2)])
    assert marked(expected, actual, ("order",)) == ["«4»", "«5»"]


def test_other_bytes_in_a_binary_file_wait_for_a_person(exercise):
    reference = "import pickle\nn = input()\nopen('n.bin', 'wb').write(pickle.dumps([n], 4))"
    grade = exercise("cases: [{stdin: a}, {stdin: b}]", reference)
    assert grade(reference)["score"] == 10
    other = grade(reference.replace(", 4)", ", 2)"))
    assert other["score"] is None and "n.bin is binary" in str(other["findings"])
    empty = grade("input()\nopen('n.bin', 'wb')")
    assert empty["score"] == 0 and "n.bin is empty" in first(empty)["message"]


def test_line_ends_in_a_binary_file_are_data(exercise):
    reference = "open('n.bin', 'wb').write(bytes([0, int(input()), 10]))"
    grade = exercise("cases: [{stdin: '1'}, {stdin: '2'}]", reference)
    assert grade(reference.replace("10", "13"))["score"] is None
