"""A right function gets full marks whatever has happened to the boxes round it."""

import textwrap

import pytest
from grading import SEARCH, kinds, line_of, reference, script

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
    "a pause at the end": RIGHT + 'input("Press Enter")\n',
    "pasted twice": RIGHT + RIGHT,
    "input from a file": 'import sys\nsys.stdin = open("test.txt")\n' + RIGHT,
    "all in main": f"def main():\n{INDENTED}\nmain()\n",
}
UNEDITED = {
    "comments and blanks": RIGHT.replace("\n", "  # note\n\n"),
    "other quotes": RIGHT.replace('"STOP!"', "'STOP!'"),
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
    assert grade("p2", "DIR_R = 3\n" + SEARCH)["status"] == "failed"


def test_code_between_the_boxes_that_spoils_the_output_costs_points(grade):
    result = grade("p2", script("p2", SEARCH + 'wordList = ["CAT"]\n'))
    assert result["status"] == "failed"


@pytest.mark.parametrize(
    "stray", ["from turtle import width", "from asyncio.windows_events import NULL"]
)
def test_an_import_that_an_editor_added(grade, stray):
    result = grade("p2", script("p2", f"{stray}\n{SEARCH}"))
    assert (result["score"], kinds(result)) == (10, ["unused_import"])
