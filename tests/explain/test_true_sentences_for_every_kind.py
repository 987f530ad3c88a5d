"""What is said of classes, of functions that print, and of scripts that exit."""

import pytest
from support import first

BOX = """\
class Box:
    def __init__(self, size):
        self._size = size

    @property
    def size(self):
        return self._size

    def shrink(self, by):
        if by > self._size:
            raise ValueError("too small")
        self._size -= by

    def __str__(self):
        return "#" * self._size
"""
STEPS = """\
cases:
  - steps: "box = Box(3); box.shrink(1); box.size; str(box)"
  - steps: "box = Box(1); box.shrink(2); box.size"
  - steps: "box = Box(2); box.size"
"""
STAIRS = "def f(size):\n    for n in range(size):\n        print('#' * (n + 1))\n"
CALLS = "function: f\ncases: [{args: [1]}, {args: [2]}, {args: [3]}]"


def told(result):
    parts = (f[key] for f in result["findings"] for key in ("title", "message", "hint"))
    return " ".join(filter(None, parts))


@pytest.mark.parametrize(
    ("old", "new", "true", "false", "line"),
    [
        ("__init__", "_init_", "has _init_, and no __init__", "a little differently", 2),
        ("__str__", "str", "has str, and no __str__", "0x7", 14),
        ("def shrink", "def shirnk", "has shirnk", "__init__", 9),
        ("raise ValueError", "raise Exception", "should raise ValueError", "condition", 11),
        ("self._size = size", "self._sise = size", "has _sise", "has size", 3),
        ('"#" * self._size', '"#" * box._size\nbox = Box(0)', "box as a global", "0x", 15),
        ('"#" * self._size', '"#" * box._size', "box as a global", "Did you mean", 15),
    ],
)
def test_a_slip_in_a_class(exercise, old, new, true, false, line):
    result = exercise(STEPS, BOX)(BOX.replace(old, new))
    assert true in told(result)
    assert false not in told(result)
    assert first(result)["line"] == line
    assert result["repair"] or "box" in new


def test_a_method_with_a_near_name_is_not_taken_for_a_special_one(exercise):
    words = told(exercise(STEPS, BOX)(BOX.replace("__str__", "start")))
    assert "until its class has __str__" in words
    assert "has start" not in words


def test_a_function_that_returns_what_it_should_print_is_told_only_that(exercise):
    grade = exercise(CALLS, STAIRS)
    all_of_it = "def f(size):\n    return '\\n'.join('#' * (n + 1) for n in range(size))\n"
    the_last = STAIRS.replace("range(size)", "range(size - 1)") + "    return '#' * size\n"
    for text in (all_of_it, the_last):
        words = told(grade(text))
        assert "has to print it" in words
        assert "None" not in words


def test_when_it_crashes_the_expected_output_is_shown_and_its_own_parameter_named(exercise):
    text = STAIRS.replace("size", "height").replace("    for", "    height = input()\n    for")
    finding = first(exercise(CALLS, STAIRS)(text))
    assert finding["example"]["expected"] == "prints:\n#"
    assert "height is already a parameter" in finding["message"]


@pytest.mark.parametrize(
    ("rest", "true"),
    [
        ("if __name__ == '__main__':\n    steps = 2\n    f(steps)\n", "only under if __name__"),
        ("def main():\n    steps = 2\n    f(steps)\n", "steps in main exists only in that"),
        ("if False:\n    step = steps = 2\n", "No line has given it a value"),
    ],
)
def test_a_name_that_is_set_elsewhere_is_not_called_misspelt(exercise, rest, true):
    words = told(exercise(CALLS, STAIRS)(STAIRS.replace("range(size)", "range(steps)") + rest))
    assert true in words
    assert "Did you mean" not in words


def test_a_misspelt_variable_is_not_taken_for_a_module(exercise):
    text = STAIRS.replace("f(size)", "f(number)").replace("range(size)", "range(numbers)")
    assert "Did you mean number?" in told(exercise(CALLS, STAIRS)(text))


def test_an_exit_with_a_message_is_told_with_that_message(exercise):
    prints = exercise("cases: [{stdin: a}, {stdin: b}]", "print(input() * 2)")
    words = told(prints("import sys\nsys.exit(input() * 2)"))
    assert "error message 'aa'" in words and "needs print()" in words and "return" not in words
    writing = "open('out.txt', 'w').write(input())"
    writes = exercise("cases: [{stdin: a}, {stdin: b}]", writing)
    finding = first(writes("import sys\nsys.exit('No file')"))
    assert "before it wrote out.txt" in finding["message"] and "'No file'" in finding["message"]
    assert finding["example"]["expected"] == "writes out.txt"


def test_no_line_is_guessed_where_right_and_wrong_answers_run_the_same_lines(exercise):
    keys = "function: f\nrandom: {count: 30, values: [{int: [0, 30]}]}"
    grade = exercise(keys, "def f(n): return bin(n).count('1')", as_a_kit=True)
    result = grade("def f(n):\n    rest = n % 7\n    return rest\n")
    assert (result["repair"], first(result)["line"]) == (None, None)


def test_two_crashes_that_one_line_mends_are_told_once(exercise):
    right = "import sys\nif len(sys.argv) < 3:\n    sys.exit('Two')\n"
    right += "a = sys.argv[1]\nprint(a, sys.argv[2])\n"
    grade = exercise("cases: [{argv: []}, {argv: [a]}, {argv: [a, b]}, {argv: [c, d]}]", right)
    findings = grade(right.replace("sys.exit", "print"))["findings"]
    assert [each["line"] for each in findings if each["kind"] == "exception"] == [3]
