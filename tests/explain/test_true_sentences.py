"""Each of these programs was once told something false, or nothing that it could use."""

import pytest
from support import SEARCH, first, line_of, script

HEAD = "function: f\ncases: [{args: [[]]}, {args: [[4, 5, 6]]}]"
COUNT = "def f(xs):\n    return len(xs) + 1\n"


def told(finding):
    return " ".join(filter(None, (finding["title"], finding["message"], finding["hint"])))


@pytest.mark.parametrize(
    ("body", "true", "false"),
    [
        ("return len(xs[:len(xs) / 2])", "// gives a whole number", "positions"),
        ("for x in list: pass", "Python's own", "range()"),
        ("for x in len(xs): pass", "use range()", "Python's own"),
        ("return xs[0]", "it is empty", "start at 0"),
        ("return xs[len(xs)] if xs else 1", "start at 0", "no items"),
        ("for x in range(xs): pass", "len() gives", "//"),
        ("str(xs).reverse()", "a method of lists", "None"),
        ("return xs.index(9)", "not there", "type"),
        ("return 'n: ' + len(xs)", "str() turns", "None"),
        ("return len(xs.sort())", "sort() and reverse()", "range()"),
        ("return", "nothing after it", "right answer"),
        ("return print(0)", "print() does its work", "right answer"),
        ("print('There are', len(xs) + 1)", "return hands it back", "same answer"),
        ("return len(xs) / 0", "divides by 0", "empty"),
    ],
)
def test_a_hint_is_given_only_where_it_applies(exercise, body, true, false):
    words = told(first(exercise(HEAD, COUNT)(f"def f(xs):\n    {body}\n")))
    assert true in words
    assert false not in words


def test_a_program_that_prints_its_answer_is_told_to_return_it(grade):
    text = SEARCH.replace("return {", "print({").replace("}\n", "})\n")
    finding, *others = grade("p2", text := script("p2", text))["findings"]
    assert [each["kind"] for each in others] == ["no_evidence"]
    assert finding["title"] == "Prints the answer, and does not return it"
    assert "print(" in text.split("\n")[finding["line"] - 1]


def test_one_answer_in_the_public_cases_is_not_always_the_same_answer(exercise):
    keys = "function: f\ncases: [{args: [1900]}, {args: [2100]}, {args: [2001], hidden: true}]"
    grade = exercise(keys, "def f(y): return y % 4 == 0 and y % 100 > 0")
    assert "same answer" not in told(first(grade("def f(y): return y % 4 == 0")))
    assert "same answer" in told(first(grade("def f(y): return True")))


def test_other_words_for_none_and_another_key_are_named(grade):
    words = told(first(grade("p2", script("p2", SEARCH.replace("None", "'Not found'")))))
    assert "should return None" in words and "print alike" not in words
    words = told(first(grade("p2", script("p2", SEARCH.replace("column", "col")))))
    assert "The key 'col' should be 'column'" in words and "type" not in words


@pytest.mark.parametrize("handler", ["pass", "print('Try again' * 99)"])
def test_a_loop_that_catches_the_end_of_the_input(exercise, handler):
    text = f"while True:\n    try:\n        print(int(input()))\n    except:\n        {handler}\n"
    finding = first(exercise("cases: [{stdin: 5}]", "print(input())")(text))
    assert finding["title"] == "It asks for more input than there is"
    assert finding["line"] == line_of(text, "input")


@pytest.mark.parametrize("way", ["return", "print"])
def test_a_difference_far_along_a_line_is_in_view(exercise, way):
    text = f"def f(n):\n    {way}('a' * 900 + 'right')\n"
    message = first(
        exercise("function: f\ncases: [{args: [1]}]", text)(text.replace("right", "wrong"))
    )["message"]
    assert "aright" in message and "awrong" in message
