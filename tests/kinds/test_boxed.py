"""Between unedited boxes a script runs as written. Otherwise it runs in the official ones."""

import textwrap

import pytest
from support import (
    SEARCH,
    graded_class,
    kinds,
    line_of,
    plain_python,
    reference,
    script,
)

RIGHT = script("p2", SEARCH)
TAIL = RIGHT.index("for word in wordList")
INDENTED = textwrap.indent(RIGHT, "    ")
EDITED = {
    "a prompt": RIGHT.replace("myPuzz = [input()", 'myPuzz = [input("Row: ")'),
    "a constant": RIGHT.replace("DIR_R = 2", "DIR_R = 3"),
    "no boxes": SEARCH,
    "no last box": RIGHT[:TAIL],
    "another format": RIGHT.replace('f"{word} {', 'f"{word}: {'),
    "a fixed puzzle": RIGHT.replace("myPuzz = [input().split()]", 'myPuzz = [["A"]]'),
    "all in main": f"def main():\n{INDENTED}\nmain()\n",
}
UNEDITED = {
    "comments and blanks": RIGHT.replace("\n", "  # note\n\n"),
    "other quotes": RIGHT.replace('"STOP!"', "'STOP!'"),
    "a pause at the end": RIGHT + 'input("Press Enter")\n',
    "an import above": "import math\n" + RIGHT,
    "all under a guard": f'if __name__ == "__main__":\n{INDENTED}',
}


@pytest.mark.parametrize("change", EDITED)
def test_an_edit_is_noted_and_costs_nothing(grade, change):
    result = grade("p2", EDITED[change])
    assert (result["score"], kinds(result)) == (10, ["box_edited"])


@pytest.mark.parametrize("change", UNEDITED)
def test_what_is_no_edit(grade, change):
    result = grade("p2", UNEDITED[change])
    assert (result["score"], kinds(result)) == (10, [])


def test_the_edited_line_is_named(grade):
    text = EDITED["a prompt"]
    assert grade("p2", text)["findings"][0]["line"] == line_of(text, "Row: ")


def test_a_renamed_variable_of_the_box_still_works(grade):
    text = script("p1", reference("p1").replace("len(puzzle)", "numSize")).replace("numSize", "n")
    assert grade("p1", text)["score"] == 10


def test_an_edited_box_cannot_cover_for_a_wrong_function(grade):
    covered = script("p2", SEARCH.replace("DIR_L}", "DIR_R}")).replace("DIR_R = 2", "DIR_R = 6")
    assert grade("p2", covered)["status"] == "failed"


def test_with_no_boxes_a_wrong_constant_is_the_students_own(grade):
    result = grade("p2", "DIR_R = 3\n" + SEARCH)
    assert result["score"] == grade("p2", SEARCH.replace("DIR_R", "3"))["score"] < 10


def test_code_between_the_boxes_that_spoils_the_output_costs_points(grade):
    result = grade("p2", script("p2", SEARCH + 'wordList = ["CAT"]\n'))
    assert result["status"] == "failed"


@pytest.mark.parametrize(
    "stray", ["from msvcrt import getch", "from asyncio.windows_events import NULL"]
)
def test_an_import_that_an_editor_added(grade, stray):
    result = grade("p2", script("p2", f"{stray}\n{SEARCH}"))
    assert (result["score"], kinds(result)) == (10, ["unused_import"])


STUB = "def findHorizontally(puzzle, word):\n    pass\n"
HELPED = "def findHorizontally(puzzle, word):\n    return search(puzzle, word)\n"
HELPER = SEARCH.replace("findHorizontally", "search")
FROM_A_TABLE = SEARCH.replace("DIR_R", "dir[1]").replace("DIR_L", "dir[-1]")
AS_WRITTEN = {
    "an alias over the stub": script("p2", f"{STUB}{HELPER}findHorizontally = search\n"),
    "the stub again below the box": RIGHT + STUB,
    "a built-in's name below the function": script("p2", FROM_A_TABLE + "dir = {1: 2, -1: 6}\n"),
    "set-up through two functions": script(
        "p2",
        "dir = {}\ndef add(k, v):\n    dir[k] = v\n"
        f"def start():\n    add(1, 2)\n    add(-1, 6)\nstart()\n{FROM_A_TABLE}",
    ),
    "its function inside a try": script(
        "p2",
        f"try:\n{textwrap.indent(SEARCH, '    ')}    assert 0\nexcept AssertionError:\n    pass\n",
    ),
    "rows joined in place": script(
        "p2", SEARCH.replace("    for r", "    puzzle[:] = map(''.join, puzzle)\n    for r", 1)
    ),
    "slow top-level code": script("p2", "sum(range(1_500_000))\n" + SEARCH),
    "its own copy of the last box": script("p2", f"{SEARCH}{RIGHT[TAIL:]}exit()\n"),
    "a loop of its own, then an exit": script(
        "p2",
        SEARCH
        + RIGHT[TAIL:]
        .replace("rowList", "row")
        .replace("word ", "w ")
        .replace("word}", "w}")
        .replace("word)", "w)")
        + "exit()\n",
    ),
}


@pytest.mark.parametrize("habit", AS_WRITTEN)
def test_right_under_python_is_right(grade, habit):
    assert (grade("p2", AS_WRITTEN[habit])["score"]) == 10


def test_a_helper_file_runs_as_written(grade):
    helper = "def start(r, l):\n    global DIR_R, DIR_L\n    DIR_R, DIR_L = r, l\n" + HELPER
    text = script("p2", f"from helpers import search, start\nstart(DIR_R, DIR_L)\n{HELPED}")
    assert grade("p2", text, modules=(("helpers", helper),))["score"] == 10
    crashed = grade("p2", text, modules=(("helpers", "x = unknown\n" + helper),))
    assert (crashed["score"], crashed["provisional_score"]) == (0, None)
    finding = crashed["findings"][0]
    assert (finding["file"], finding["line"]) == ("helpers.py", 1)
    assert finding["frames"][0]["line"] == line_of(text, "from helpers")


@pytest.mark.parametrize(
    ("below", "kind", "least"),
    [("print('Done')\n", "extra_output", 7), ("print(unknown)\n", "exception", 3)],
)
def test_code_below_the_last_box_counts(grade, below, kind, least):
    result = grade("p2", RIGHT + below)
    assert least <= result["score"] < 10
    assert [(f["kind"], f["line"]) for f in result["findings"]] == [(kind, RIGHT.count("\n") + 1)]


@pytest.mark.parametrize(
    ("text", "culprit", "kind"),
    [
        (
            script("p2", STUB) + SEARCH.replace("word):", "word):  # late", 1),
            "# late",
            "below_the_box",
        ),
        (script("p2", HELPED) + HELPER, "def search", "below_the_box"),
        ('name = input("Name? ")\n' + RIGHT, "Name?", "exception"),
        ("import maths\n" + RIGHT, "maths", "exception"),
        ("from csv import read\n" + RIGHT, "csv", "exception"),
    ],
    ids=["the function", "its helper", "a prompt", "no such module", "no such name"],
)
def test_a_right_function_in_a_script_that_fails_is_provisional(grade, text, culprit, kind):
    result = grade("p2", text)
    assert (result["status"], result["score"], result["provisional_score"]) == ("failed", 0, 10)
    assert [(f["kind"], f["line"]) for f in result["findings"]] == [(kind, line_of(text, culprit))]


OWN_TABLE = """\
used = [[False] * numSize for _ in range(numSize)]
def willWordFitH(puzzle, word, row, col):
    if col + len(word) > len(puzzle):
        return False
    for k, letter in enumerate(word):
        if used[row][col + k] and puzzle[row][col + k] != letter:
            return False
    for k, letter in enumerate(word):
        puzzle[row][col + k], used[row][col + k] = letter, True
    return True
"""


def test_where_a_direct_call_and_the_script_disagree_the_script_decides(grade):
    result = grade("p1", script("p1", OWN_TABLE))
    assert (result["score"], kinds(result)) == (10, ["kept_state"])


def test_an_example_fails_under_python_even_then(grade, tmp_path):
    text = script("p1", OWN_TABLE.replace("> len(puzzle)", ">= len(puzzle)"))
    examples = [f["example"] for f in grade("p1", text)["findings"] if f["example"]]
    assert examples
    for example in examples:
        theirs, ours = (
            plain_python(tmp_path, each, example["stdin"]).stdout
            for each in (text, script("p1", reference("p1")))
        )
        assert theirs != ours


def test_what_is_left_of_an_edited_box_does_not_run_twice(grade):
    text = script("p1", reference("p1")).replace("print(will", "print('fits:', will")
    assert (grade("p1", text)["score"]) == 10


@pytest.mark.parametrize(
    "text",
    [
        script("p2", f"def main():\n{textwrap.indent(SEARCH, '    ')}main()\n"),
        f"try:\n{INDENTED}finally:\n    print('Bye')\n",
        script("p2", SEARCH + "last = wordList.pop() if wordList == ['BAB'] else None\n"),
        RIGHT + "print(findHorizontally(myPuzz, input()))\n",
    ],
    ids=["inside main", "a finally", "one word dropped", "one more question"],
)
def test_wrong_under_python_is_not_full(grade, text):
    assert grade("p2", text)["status"] == "failed"


@pytest.mark.parametrize(
    "code",
    [
        reference("p1").replace(
            "puzzle[row][col + offset] = letter",
            "puzzle[row] = ''.join([*puzzle[row][: col + offset], letter, "
            "*puzzle[row][col + offset + 1 :]])",
        ),
        reference("p1") + "for each in wordList:\n    willWordFitH(myPuzz, *each)\n",
    ],
    ids=["a row becomes a string", "the words are placed twice"],
)
def test_a_grid_that_prints_rightly_is_right(grade, code):
    assert grade("p1", script("p1", code))["score"] == 10


def test_an_answer_is_never_held_against_another_words(grade):
    result = grade("p2", script("p2", SEARCH + "wordList.sort()\n"))
    assert kinds(result) == ["wrong_output"]


def test_a_helper_in_a_subfolder_is_not_graded_in_the_scripts_place(tmp_path):
    files = {
        "a/p2.py": script("p2", "from lib.util import findHorizontally\n") + "unknown\n",
        "a/lib/util.py": SEARCH,
    }
    result = graded_class(tmp_path, "csci1105-a4", files)["a"]
    assert (result["file"], result["status"]) == ("p2.py", "failed")
