import json

import pytest
from support import (
    A4,
    ROOT,
    SEARCH,
    grader,
    kinds,
    line_of,
    problem_of,
    reference,
    script,
    students_in,
    write,
)

from benchmarks.feedback import measure


@pytest.mark.slow
def test_the_figures_on_part_of_the_labelled_set():
    totals = measure(every=4)
    programs = totals["programs"]
    assert programs == 15
    assert totals["with a true name"] >= 0.8 * programs
    assert totals["with a false name"] == 0
    assert totals["located within one line"] >= 0.7 * programs
    assert totals["whose every example fails"] == totals["with a minimal example"] == programs
    assert totals["whose kit names the same mistake"] >= 0.9 * programs
    assert totals["whose kit's example is as small"] >= 0.9 * programs


def test_an_off_by_one_is_named_shrunk_located_and_replayed(grade):
    text = script("p2", SEARCH.replace("- len(word) + 1", "- len(word)"))
    (finding,) = grade("p2", text)["findings"]
    assert (finding["mistake"], finding["line_is_guess"]) == ("misses-far-edge", False)
    assert finding["line"] == line_of(text, "for c in")
    assert finding["example"]["stdin"] == "A\nA\nSTOP!\n"
    assert finding["example"]["picture"]["expected_cells"] == [[0, 0]]
    assert "+ 1" in finding["for_instructor"] and "+ 1" not in finding["hint"]
    assert finding["replay"]["steps"][-1]["line"] == line_of(text, "return None")


def test_two_mistakes_get_two_examples(grade):
    code = SEARCH.replace("range(len(puzzle)):", "range(len(puzzle) - 1):").replace(
        "c + len(word) - 1", "c"
    )
    findings = grade("p2", script("p2", code))["findings"]
    assert {f["mistake"] for f in findings} == {"skips-last-line", "backward-start-at-wrong-end"}
    assert findings[0]["example"]["args"] != findings[1]["example"]["args"]


def test_an_unknown_mistake_gets_a_pattern_and_no_name(grade):
    code = SEARCH.replace("[::-1] == word", "[::-1] == word and r != 2")
    (finding,) = grade("p2", script("p2", code))["findings"]
    assert finding["mistake"] is None
    assert "the word reads leftwards" in finding["message"]
    assert len(finding["example"]["args"][0]) == 3


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "return None",
            "return puzzle[r + 1]",
            "asks for index 1 of puzzle, but its last index is 0",
        ),
        ("letters == word", "leters == word", "Did you mean letters?"),
        ("    for r", "    word = input()\n    for r", "already a parameter"),
        ("def findHorizontally", "def find_horizontaly", "It defines find_horizontaly"),
        ("return None", "word[0] = 'x'", "cannot be changed in place"),
    ],
)
def test_errors_in_plain_words(grade, old, new, words):
    findings = grade("p2", script("p2", SEARCH.replace(old, new)))["findings"]
    assert words in findings[0]["message"]
    assert findings[0]["line"]


def test_an_error_shows_only_the_students_frames_and_values(grade):
    text = script(
        "p2", "def f(n):\n    return 1 // n\n" + SEARCH.replace("return None", "return f(r)")
    )
    finding = next(f for f in grade("p2", text)["findings"] if f["kind"] == "exception")
    assert [frame["function"] for frame in finding["frames"]] == ["findHorizontally", "f"]
    assert finding["variables"] == {"n": "0"}


@pytest.mark.parametrize(
    ("ending", "mistake"),
    [("print(count)", "prints-instead-of-returning"), ("count", "missing-return")],
)
def test_no_return(grade, ending, mistake):
    result = grade("word_counter", reference("word_counter").replace("return count", ending))
    assert [f["mistake"] for f in result["findings"] if f["mistake"]] == [mistake]


@pytest.mark.parametrize(
    ("old", "new", "title"),
    [
        ('"row": r, "column": c,', '“row”: r, "column": c,', "Curly quotes"),
        (
            "== word:\n                return",
            "== word\n                return",
            "A colon is missing",
        ),
        (
            "    return None",
            "    the word was not found\n    return None",
            "A comment has lost its #",
        ),
        ("(puzzle, word):", "(puzzle, word)", "A colon is missing"),
        ("    return None", "     return None", "The indentation does not line up"),
        ("    return None", "return None", "The indentation does not line up"),
        ("        for c", "\t\tfor c", "Tabs and spaces are mixed"),
        ("len(word)])", "len(word)]", "The brackets do not pair up"),
        ("if letters[::-1]", "else if letters[::-1]", "That is not Python"),
        (
            "    return None",
            "    if 0:\n        print 'x'\n    return None",
            "print needs brackets",
        ),
    ],
)
def test_past_a_syntax_error(grade, old, new, title):
    result = grade("p2", script("p2", SEARCH.replace(old, new)))
    assert (result["status"], result["score"], result["provisional_score"]) == (
        "syntax_error",
        0,
        10,
    )
    assert result["findings"][0]["title"] == title
    assert result["provisional_edits"]


def test_an_empty_function_is_not_repaired_with_the_box(grade):
    result = grade("p2", script("p2", "def findHorizontally(puzzle, word):\n    # to do\n"))
    assert (result["provisional_score"], kinds(result)) == (None, ["syntax_error"])


@pytest.mark.parametrize(
    "leak",
    ["print(seen)", "raise ValueError(seen)", "return seen", "raise type(seen, (Exception,), {})"],
)
def test_a_hidden_case_is_in_no_byte_of_the_results(tmp_path, leak):
    spy = SEARCH.replace(
        "    for r",
        f"    seen = word + str(puzzle)\n    if word in WORDS:\n        {leak}\n    for r",
    )
    cases = problem_of("p2").named
    words = {
        call.args[1]
        for case in cases
        if case.hidden
        for call in case.calls
        if len(call.args[1]) > 4
    }
    coded = (
        f"WORDS = [word[::-1] for word in {sorted(word[::-1] + '_' for word in words)}]\n".replace(
            "[::-1] for", "[-2::-1] for"
        )
    )
    write(tmp_path, {"p2.py": script("p2", coded + spy)})
    run = grader("check", "p2.py", cwd=tmp_path)
    received = run.stdout + "".join(
        path.read_text() for path in (tmp_path / "reports/check").iterdir()
    )
    assert run.returncode == 1
    assert "hidden case" in received
    assert [word for word in words if word in received and word != word[::-1]] == []


def test_how_much_is_told_never_changes_a_score(tmp_path):
    told = {}
    for level in ("score", "examples", "everything"):
        source = ROOT / "student_submissions" / "student-02"
        grader("check", source, "--assignment", A4, "--feedback", level, "--out", tmp_path / level)
        (student,) = students_in(tmp_path / level).values()
        text = json.dumps(student) + (tmp_path / level / "report.html").read_text()
        told[level] = student["score"], "STOP!\\n" in text, "far edge" in text, "mends it" in text
    score = told["score"][0]
    assert list(told.values()) == [
        (score, False, False, False),
        (score, True, False, False),
        (score, True, True, False),
    ]
