"""Results documents for the reports' tests, shaped as the engine fills them."""

import copy

from grader.results import blank_example

SOURCE = '''\
# Find a word in a row of the grid.
RIGHT = 2
LEFT = 6


def find(puzzle, word):
    """Return where the word starts,
    or None if it is not there."""
    for row in range(len(puzzle)):
        for column in range(len(puzzle) - len(word)):
            letters = "".join(puzzle[row][column:column + len(word)])
            if letters == word:  # forwards
                return {"row": row, "column": column, "direction": RIGHT}
    return None


grid = [input().split()]
print(find(grid, input()))
'''
GRID = [["B", "B", "B"], ["B", "A", "C"], ["B", "B", "B"]]
MARKUP = "</script></pre></title><img src=x onerror=alert(1)>\"'><script>alert(1)</script>&amp;]]>"
CONTROLS = "\x1b[31m\x00\x07\r\x85\x9b\u202e\u2066\u200b\u2028\ud800\uffff"
COMMANDS = "\n::error::boo\n   ::stop-commands::x\n##[group]x `|[a](http://example.invalid)\n```\n"
HOSTILE = f"=1+1 {MARKUP}{CONTROLS}{COMMANDS}"


def picture(**changes):
    return {
        "grid": GRID,
        "expected_cells": [[1, 1], [1, 2]],
        "actual_cells": [],
        "expected_after": None,
        "actual_after": None,
    } | changes


def example(**changes):
    return (
        blank_example()
        | {
            "args": [GRID, "AC"],
            "call": f"find({GRID}, 'AC')",
            "stdin": "B B B\nB A C\nB B B\nAC\nSTOP!\n",
            "expected": "{'row': 1, 'column': 1, 'direction': 2}",
            "actual": "None",
            "also_right": [],
            "picture": picture(),
        }
        | changes
    )


def replay(repeats=1, **changes):
    steps = []
    variables = {"puzzle": repr(GRID), "word": "'AC'"}
    for row in range(3 * repeats):
        for line, news in (
            (9, {"row": str(row)}),
            (10, {"column": "0"}),
            (11, {"letters": "'BA'" if row == 1 else "'BB'"}),
            (12, {}),
        ):
            steps.append(step(line, variables, grid=None if steps else GRID))
            variables = variables | news
    steps.append(step(14, variables))
    made = {"steps": steps, "cut_short": False, "grid_at_end": None, "ending": "The run ends here."}
    made |= changes
    return made | {"steps": [{"number": n} | each for n, each in enumerate(made["steps"], 1)]}


def step(line, variables, **changes):
    return {
        "line": line,
        "function": "find",
        "depth": 1,
        "variables": variables,
        "grid": None,
    } | changes


def bare(kind, title, message, **changes):
    return {
        "kind": kind,
        "mistake": None,
        "costs_points": True,
        "title": title,
        "message": message,
        "hint": None,
        "file": None,
        "line": None,
        "line_is_guess": False,
        "failures": 0,
        "example": None,
        "frames": [],
        "variables": {},
        "replay": None,
        "for_instructor": None,
        "error": None,
        "lines": [],
        "gap": None,
    } | changes


def finding(**changes):
    return (
        bare(
            "wrong_answer",
            "Misses the far edge",
            "The word is in the grid, but your function returned None.",
            mistake="misses-far-edge",
            hint="Work out the last column where a word can start. Does your loop reach it?",
            line=10,
            failures=212,
            example=example(),
            replay=replay(),
            for_instructor="Add 1 to the bound of the range.",
        )
        | changes
    )


def rubric(passing=True):
    titles = ["Words that read forwards", "Words at the edges", "Words that are absent"]
    rows = [
        {"id": title, "title": title, "score": most, "max_score": most, "passed": 400, "total": 400}
        for title, most in zip(titles, (3, 4, 3), strict=True)
    ]
    if not passing:
        rows[1] |= {"score": 0, "passed": 188}
    return rows


def problem(key="p2", **changes):
    made = {
        "id": key,
        "title": {"p1": "Does the word fit?", "p3": "Search the columns"}.get(
            key, "Search the rows"
        ),
        "status": "failed",
        "score": 6.0,
        "max_score": 10,
        "provisional_score": None,
        "exact_provisional_score": None,
        "provisional_edits": [],
        "checks": 1200,
        "rubric": rubric(passing=False),
        "findings": [finding()],
        "behaviour": "b1",
        "file": f"{key}.py",
        "source": SOURCE,
        "cells": [],
        "evidence": [],
        "decision": None,
        "repair": None,
        "modules": [],
        "is_starter": False,
        "images": [],
    } | changes
    made["rubric"] = [{"how": "", "manual": False, "marked": False} | row for row in made["rubric"]]
    made["provisional_edits"] = [{"last_line": None} | each for each in made["provisional_edits"]]
    return {"exact_score": None if made["score"] is None else str(made["score"])} | made


def passed(key="p1", **changes):
    right = {"status": "passed", "score": 10.0, "rubric": rubric(), "findings": []}
    return problem(key, **right | {"behaviour": None} | changes)


def unrun(key, status, message):
    score = 0.0 if status == "missing" else None
    titles = {"missing": "No file was found", "needs_review": "Which file should count?"}
    reason = bare(status, titles.get(status, "The grader failed"), message)
    if status == "grader_error":
        reason["for_instructor"] = "Traceback: OSError: no space left"
    nothing = {"rubric": [], "file": None, "source": None, "behaviour": None, "checks": 0}
    return problem(key, status=status, score=score, findings=[reason], **nothing)


def uncompiled(key="p3"):
    before = "    for row in range(len(puzzle))"
    error = bare("syntax_error", "A colon is missing", "Python expected a colon here.", line=9)
    return problem(
        key,
        status="syntax_error",
        score=0.0,
        provisional_score=6.0,
        exact_provisional_score="6",
        provisional_edits=[
            {"line": 9, "what": "added a colon", "before": before, "after": before + ":"}
        ],
        findings=[error, finding(line_is_guess=True)],
        source=SOURCE.replace(before + ":", before),
    )


def student(key="s001", name="Student One", problems=None, **changes):
    problems = [passed(), problem(), uncompiled()] if problems is None else problems
    marks = [each["score"] for each in problems]
    score = None if None in marks else sum(marks)
    return (
        {
            "id": key,
            "name": name,
            "score": score,
            "automatic_score": score,
            "max_score": 10 * len(problems),
            "report": f"students/{key}.html",
            "problems": problems,
            "fingerprint": "f00d",
            "submitted_at": None,
            "flagged_late": False,
            "identity": {},
            "notes": [],
            "unmatched": [],
            "candidates": {},
            "matchings": [],
            "clashes": [],
            "attempts": [],
            "terms": None,
            "slip_days_spent": 0,
        }
        | changes
        | {
            "adjustments": [
                {"line": None, "is_outdated": False} | each
                for each in changes.get("adjustments", ())
            ]
        }
    )


def results(students=(), **changes):
    students = list(students)
    return {
        "grader_version": "1.0",
        "assignment": "word-search",
        "title": "Word search",
        "containment": "full",
        "feedback": "everything",
        "public_only": False,
        "layout": "folders",
        "warnings": [],
        "run_warnings": [],
        "overrides_file": "overrides.csv",
        "origin": None,
        "provenance": {},
        "enrolled": [],
        "student_order": [each["id"] for each in students],
        "students": students,
    } | changes


def varied_student():
    """An error in a notebook, a grid left wrong, differing output, a note and adjustments."""
    error = bare(
        "exception",
        "An index past the end",
        "Your function asked for item 3 of a list that has 3 items.",
        line=11,
        frames=[{"function": "find", "line": 10}, {"function": "letters_at", "line": 11}],
        variables={"column": "3", "puzzle[row]": "['B', 'A', 'C']"},
        example=example(actual="IndexError"),
    )
    off_grid = example(
        actual="{'column': 2, 'row': 1, 'direction': 2}",
        also_right=["{'row': 1, 'column': 2, 'direction': 6}"],
        picture=picture(actual_cells=[[1, 2], [1, 3]]),
    )
    after = picture(
        expected_cells=[], expected_after=GRID, actual_after=[["A", "B", "B"], *GRID[1:]]
    )
    left_wrong = example(expected="False", actual="False", picture=after)
    output = example(
        args=None,
        call=None,
        picture=None,
        expected="AC None\nB B B \nB A C \n",
        actual="AC None\nB\u00a0B\tB\nB A C\nDone\n",
    )
    note = bare("encoding", "Not UTF-8", "It was read as cp1252.", costs_points=False, line=1)
    problems = [
        problem(
            "p1",
            file="work.ipynb",
            cells=[[2 + line // 5, 1 + line % 5] for line in range(18)],
            findings=[error, finding(title="Off by one", mistake="off", example=off_grid)],
        ),
        problem(
            score=8.0,
            exact_score="6",
            findings=[
                bare("changed_arguments", "The grid changed", "It must not.", example=left_wrong),
                bare("wrong_output", "The output differs", "Line 2 differs.", example=output),
                note,
            ],
        ),
        unrun("p3", "missing", "Hand in a file that defines the function."),
    ]
    adjustments = [
        {"kind": "adjust", "problem": "p2", "points": 2.0, "text": "A clear approach."},
        {"kind": "late", "problem": None, "points": -1.5, "text": "One day late."},
    ]
    return student(
        "s002",
        "Étudiant Deux",
        problems,
        score=12.5,
        automatic_score=12.0,
        adjustments=adjustments,
        notes=["Of two copies of p2.py, the newer one counts."],
        submitted_at="2026-01-05T13:05:09+00:00",
    )


def whole_class():
    keys = ["p1", "p2", "p3"]
    damaged = [unrun(key, "needs_review", "work.zip is damaged.") for key in keys]
    failed = [passed(), passed("p2"), unrun("p3", "grader_error", "The grader stopped.")]
    return results(
        [
            student(),
            varied_student(),
            student("s003", "Student Three", [passed(key) for key in keys]),
            student("s004", "Student Four", damaged),
            student("s005", "Student Five", failed),
        ],
        warnings=["The overrides name s999, who is not in this class."],
    )


def large_class(size):
    models = whole_class()["students"]
    return results(
        models[number % len(models)]
        | {"id": f"s{number}", "name": f"Student {number}", "report": f"students/s{number}.html"}
        for number in range(size)
    )


def hostile_class(text=HOSTILE):
    """`text` in every field that a student, a file name or an overrides file can reach."""
    fixed = {"kind", "status", "id", "exact_score", "exact_provisional_score", "problem"}

    def poisoned(value, key=None):
        if isinstance(value, str):
            return value if key in fixed else text + value
        if isinstance(value, list):
            return [poisoned(item) for item in value]
        if key == "variables":
            return {text + name: text for name in value}
        if isinstance(value, dict):
            return {name: poisoned(item, name) for name, item in value.items()}
        return value

    document = copy.deepcopy(whole_class())
    students = [poisoned(each) | {"id": each["id"] + text} for each in document["students"]]
    return document | {"students": students, "warnings": [text], "title": text}
