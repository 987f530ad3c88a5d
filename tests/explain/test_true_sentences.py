"""Each of these programs was once told something false, or nothing that it could use."""

import json

import pytest
from support import SEARCH, first, line_of, plain_python, script, shared

from grader.findings import Finding
from grader.report.disclosure import for_student
from grader.report.terminal import problem_text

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
        ("return print(0)", "return hands it back", "right answer"),
        ("print('There are', len(xs) + 1)", "return hands it back", "same answer"),
        ("return '*' * (len(xs) / 2)", "// gives a whole number", "stopped with"),
        ("return f()", "do not match", "does not take"),
        ("for k in (d := {1: 1}): d[k + 1] = 1", "Loop over a copy", "stopped with"),
        ("open('a', 'w').close(); open('a').write('')", '"w" to write', "stopped with"),
        ("with open('a', 'w') as a: pass\n    a.write('')", "its with block", "stopped with"),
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
    assert finding["title"] == "Prints, and does not return its answer"
    assert "print(" in text.split("\n")[finding["line"] - 1]


def test_one_answer_in_the_public_cases_is_not_always_the_same_answer(exercise):
    hidden = "{args: [2001], hidden: true}, {args: [2004], hidden: true}"
    keys = f"function: f\ncases: [{{args: [1900]}}, {{args: [2100]}}, {hidden}]"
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


def test_a_leap_year_rule_is_shown_a_year_and_a_generator_its_type(exercise):
    leap = "def f(y):\n    return y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)\n"
    years = "function: f\ncases: [{args: [1900]}, {args: [2000]}, {args: [2024]}, {args: [2023]}]"
    finding = first(exercise(years, leap)("def f(y):\n    return y % 4 == 0\n"))
    assert "1900" in told(finding) and "same answer" not in told(finding)
    copying = exercise(HEAD, "def f(xs):\n    return list(xs)\n")
    finding = first(copying("def f(xs):\n    yield from xs\n"))
    assert finding["kind"] == "wrong_type" and "same answer" not in told(finding)


def test_a_variable_that_sort_has_set_to_none_is_explained(exercise):
    grade = exercise(HEAD, "def f(xs):\n    return sorted(xs)\n")
    assert (
        "sort() does its work"
        in first(grade("def f(xs):\n    xs = xs.sort()\n    return xs\n"))["hint"]
    )


def test_a_syntax_error_in_a_notebook_names_cells(grade):
    text = "a = 1\nb = 2\ndef exists(board, word):\n    if word:\n    return True\n"
    cells = ((1, 1), (1, 2), (3, 1), (3, 2), (3, 3))
    result = grade("exists", text, cells=cells)
    assert "on line 2 of cell 3" in result["findings"][0]["message"]
    assert "cell 3, line 3" in problem_text(result)


def test_a_moved_block_is_told_whole(grade):
    text = shared("course", "submission", "p3.py").read_text()
    assert "lines 66 to 149: Moved all these lines 1 space to the left" in problem_text(
        grade("p3", text)
    )


def test_a_line_is_lined_up_where_it_keeps_its_meaning(grade):
    """Inside the `else`, this `return` would happen to score more."""
    code = SEARCH.replace(
        "    return None", "    found = 'None'\n    if word == '':\n        pass\n     return found"
    )
    (repair,) = grade("p2", script("p2", code.replace("- len(word) + 1", "- len(word)")))[
        "provisional_edits"
    ]
    assert repair["after"] == "    return found"


@pytest.mark.parametrize(
    ("old", "new", "is_offered"),
    [("- len(word) + 1", "- len(word)", True), ("return None", 'return "None"', False)],
)
def test_try_it_yourself_is_offered_only_if_it_shows_the_fault(
    grade, tmp_path, old, new, is_offered
):
    text = script("p2", SEARCH.replace(old, new))
    example = first(grade("p2", text))["example"]
    assert bool(example["stdin"]) == bool(example["in_the_script"]) == is_offered
    if is_offered:
        assert plain_python(tmp_path, text, example["stdin"]).stdout.startswith("A None\n")
        assert example["in_the_script"].endswith("'direction': 2}, but it will be None.")
        assert example["legend"].startswith("For 'direction', 2 is DIR_R")


def test_an_input_whose_set_up_goes_wrong_is_not_offered(grade, tmp_path):
    code = (
        "def willWordFitH(puzzle, word, row, col):\n"
        "    if col + len(word) > len(puzzle) or set(puzzle[row][col:col + len(word)]) != {'.'}:\n"
        "        return False\n"
        "    puzzle[row][col:col + len(word)] = word\n"
        "    return True\n"
    )
    for text in (script("p1", code), script("p1", code.replace(") > len", ") >= len"))):
        right = script("p1", code.replace("!= {'.'}", "- {'.', 'A', 'B'}"))
        for finding in grade("p1", text)["findings"]:
            if stdin := finding["example"] and finding["example"]["stdin"]:
                assert (
                    plain_python(tmp_path, text, stdin).stdout
                    != plain_python(tmp_path, right, stdin).stdout
                )


def test_a_row_with_every_check_passed_and_no_points_says_why(grade):
    rows = grade("p2", script("p2", "def findHorizontally(puzzle, word):\n    return None\n"))[
        "rubric"
    ]
    hollow = [row for row in rows if row["passed"] == row["total"] > 0 == row["score"]]
    assert hollow and all("guess" in row["how"] for row in hollow)


def test_a_replay_has_the_globals_and_the_end(exercise):
    grade = exercise(
        "function: f\ncases: [{args: [400]}, {args: [401]}]", "def f(n):\n    return n\n"
    )
    text = "STEP = 2\ndef f(n):\n    total = 0\n    for _ in range(n):\n        total += STEP\n"
    text += "    return {}\n"
    replay = first(grade(text.format("total")))["replay"]
    assert replay["steps"][0]["variables"] == {"n": "400", "STEP": "2"}
    assert (replay["steps"][-1]["number"], replay["ending"]) == (803, "f returns 800")
    crashed = first(grade(text.format("total / 0")))["replay"]
    assert crashed["ending"] == "It stops with ZeroDivisionError: division by zero"


@pytest.mark.parametrize(
    "body",
    [
        "print(len(xs) + 1)",
        "if xs:\n        return len(xs) + 1",
        "return str(len(xs) + 1)",
        "return len(xz) + 1",
        "return len(xs)",
        "while True:\n        try: input()\n        except EOFError: pass",
    ],
)
def test_at_the_level_of_examples_nothing_of_the_diagnosis_is_left(exercise, body):
    result = exercise(HEAD + "\nlimits: {timeouts: 1}", COUNT)(f"def f(xs):\n    {body}\n")
    (problem,) = for_student({"problems": [result]}, "examples")["problems"]
    whole, left = first(result), first(problem)
    assert left["example"] == whole["example"]
    shown = json.dumps(problem) + problem_text(problem)
    assert not [s for s in (*whole["message"].split(". "), whole["hint"] or "\0") if s in shown]
    assert left["line"] == (2 if "xz" in body else None)


def test_a_message_printed_in_place_of_a_failing_exit_is_told_as_that(exercise):
    text = (
        "import sys\nif len(sys.argv) < 2:\n    {}('Name a file')\nelse:\n    print(sys.argv[1])\n"
    )
    grade = exercise("cases: [{argv: []}, {argv: [a]}, {argv: [b]}]", text.format("sys.exit"))
    assert "a status that means failure" in first(grade(text.format("print")))["message"]


def test_a_comparison_the_wrong_way_round_is_named_and_mended(exercise):
    result = exercise(HEAD, COUNT)("def f(xs):\n    if len(xs) =! 9:\n        return len(xs) + 1\n")
    assert (first(result)["hint"], result["provisional_score"]) == ("Write != here.", 10)


def test_a_missing_key_is_not_blamed_on_a_dictionary(exercise):
    text = "class Table:\n    def __getitem__(self, key):\n        return vars(self)[key]\n"
    words = told(first(exercise(HEAD, COUNT)(text + "def f(xs):\n    return Table()['a']\n")))
    assert "no such key" in words and "dictionary" not in words


def test_a_replay_keeps_every_variable(exercise):
    text = "def f(xs):\n" + "".join(f"    v{n} = {n}\n" for n in range(20)) + "    return v19\n"
    last = first(exercise(HEAD, COUNT)(text))["replay"]["steps"][-1]
    assert {*last["variables"]} == {"xs", *(f"v{n}" for n in range(20))}


def test_the_level_of_examples_tells_nothing_that_everything_does_not(exercise, grade):
    hiding = exercise("function: f\ncases: [{args: [[]]}, {args: [[7]], hidden: true}]", COUNT)
    crashed = hiding("def f(xs):\n    return 1 // (1 - len(xs))\n")
    capped = Finding("no_evidence", "Points are scaled down", "A guess would pass many.")
    for result in crashed, grade("p2", SEARCH), crashed | {"findings": [capped.stored("", ())]}:
        less, more = (
            first(for_student({"problems": [result]}, level)["problems"][0])
            for level in ("examples", "everything")
        )
        assert (less["title"], less["message"]) == (more["title"], more["message"])
