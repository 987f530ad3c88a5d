"""The product on the course's own files, which are not part of this project."""

import shutil

import pytest
from support import grader, kinds, reference, shared, students_in

# Percent of p2, and the first finding's kind.
SAMPLES = {
    "right": (100, 100, None),
    "keys-reordered": (100, 100, None),
    "bom-crlf": (100, 100, None),
    "cp1252": (100, 100, "encoding"),
    "utf-16": (100, 100, "encoding"),
    "prompt-in-box": (100, 100, "box_edited"),
    "function-only": (100, 100, "box_edited"),
    "shadows-a-module": (100, 100, None),
    "string-none": (70, 95, "wrong_type"),
    "leftover-print": (70, 95, "extra_output"),
    "misses-far-edge": (30, 95, "wrong_answer"),
    "loops-when-absent": (0, 95, "timeout"),
    "prints-forever": (0, 0, "output_limit"),
    "asks-for-input": (0, 0, "exception"),
    "misspelt-name": (0, 0, "missing_function"),
    "smart-quotes": (0, 0, "syntax_error"),
    "exits-early": (0, 0, "exited_early"),
    "equal-to-everything": (0, 0, "wrong_type"),
    "markup-in-output": (0, 0, "exception"),
}


def test_the_sample_class(tmp_path):
    assert grader("grade", shared("samples", "class"), "--out", tmp_path).returncode == 0
    results = {name: student["problems"][1] for name, student in students_in(tmp_path).items()}
    assert results.keys() == SAMPLES.keys()
    for name, (least, most, kind) in SAMPLES.items():
        assert least <= results[name]["score"] * 10 <= most, name
        assert kinds(results[name])[:1] == ([kind] if kind else []), name
    assert results["smart-quotes"]["provisional_score"] == 10
    assert "<h1>big" not in (tmp_path / "students" / "markup-in-output.html").read_text()
    assert (tmp_path / "students" / "prints-forever.html").stat().st_size < 100_000


@pytest.mark.parametrize("options", [(), pytest.param(["--wasm"], marks=pytest.mark.slow)])
def test_the_real_submission(tmp_path, options):
    shutil.copytree(shared("course", "submission"), tmp_path / "class" / "s001")
    assert grader("grade", "class", *options, cwd=tmp_path).returncode == 0
    p1, p2, p3 = students_in(tmp_path / "reports")["s001"]["problems"]
    assert (p1["score"], p1["findings"]) == (10, [])
    for problem, line in ((p2, 110), (p3, 66)):
        assert (problem["status"], problem["score"], problem["findings"][0]["line"]) == (
            "syntax_error",
            0,
            line,
        )
        assert 3 < problem["provisional_score"] < 9.5
        lines = {finding["mistake"]: finding["line"] for finding in problem["findings"][1:]}
        assert lines.keys() == {"misses-far-edge", "last-match-wins", "none-as-text"}
        assert lines["misses-far-edge"] == 66


def test_the_courses_starters_count_as_unedited(grade):
    for problem in ("p1", "p2", "p3"):
        text = shared("course", "starter", f"{problem}.py").read_text()
        assert grade(problem, text)["score"] == 0
        assert (
            grade(problem, text.replace("    pass\n", "    pass\n" + reference(problem)))[
                "findings"
            ]
            == []
        )


def test_the_courses_notebook_fails_on_a_tiny_board(tmp_path):
    notebook = shared("course", "word-exists.ipynb")
    assert (
        grader("check", notebook, "--assignment", "word-exists", "--out", tmp_path).returncode == 1
    )
    (student,) = students_in(tmp_path).values()
    boards = [f["example"]["args"][0] for f in student["problems"][0]["findings"] if f["example"]]
    assert min(len(board) * len(board[0]) for board in boards) <= 4


FAULTS = {
    ("word-search", "csci1105-a4"): {
        **dict.fromkeys(("alias-over-stub", "stub-below-box", "builtin-name-below"), 10),
        **dict.fromkeys(("indirect-setup", "helper-set-up", "own-table"), 10),
        **dict.fromkeys(("helper-crashes", "answer-below-box", "prints-the-answer"), 0),
    },
    ("word-counter", "word-counter"): {
        "main-sets-global": 10,
        "mended-after-test": 10,
        "broken-after-test": 6.31,
    },
    ("double/class", "double/assignment"): {
        **dict.fromkeys(("clears-screen", "sleeps", "dev-stdin", "display", "thread"), 10),
        **{"named-random": 10, "hangs-once": 4.5, "wrong-once": 4.5},
    },
}


@pytest.mark.parametrize(("source", "assignment"), FAULTS)
def test_programs_that_plain_python_decides(tmp_path, source, assignment):
    folder = shared("faults")
    grader("grade", folder / source, "--assignment", assignment, "--out", tmp_path, cwd=folder)
    given = {name: student["score"] for name, student in students_in(tmp_path).items()}
    assert given == FAULTS[source, assignment]
