"""An assignment of format 1 opens as it is, and is judged as any other."""

import pytest
from support import graded_class, kinds, scores, write

from grader.errors import UnusableError
from grader.kinds.loading import load_assignment
from grader.kit.starter import starter_files


def assignment(keys, reference, **more):
    return {
        "assignment.yaml": f"problems: [{{id: p, {keys}}}]",
        "reference/p.py": reference,
        **more,
    }


def problem(folder, *parts, **more):
    return load_assignment(str(write(folder, assignment(*parts, **more)))).suite.problems[0]


def test_a_reference_may_change_its_arguments_and_return_a_value(tmp_path):
    takes = "def f(items):\n    return items.pop()"
    files = {"right/p.py": takes, "looks/p.py": "def f(items):\n    return items[-1]"}
    keys = "function: f, cases: [{args: [[1, 2]]}, {args: [[3]]}]"
    results = graded_class(tmp_path, assignment(keys, takes), files)
    assert scores(results)["right"] == 10 and kinds(results["looks"])[0] == "changed_arguments"


def test_a_change_that_the_reference_does_not_make_stays_a_note(tmp_path):
    keys = "function: f, cases: [{args: [[1, 2]]}, {args: [[3]]}]"
    files = {"takes/p.py": "def f(items):\n    return items.pop()"}
    result = graded_class(tmp_path, assignment(keys, "def f(s):\n    return s[-1]"), files)["takes"]
    assert (result["score"], kinds(result)) == (10, ["changed_arguments"])


def test_a_call_gives_only_its_arguments_even_in_a_file_of_cases(tmp_path):
    cases = {"cases.yaml": "- {call: 'total(2, 3)'}\n- {args: [(a, b)]}"}
    compiled = problem(
        tmp_path, "function: f, cases: cases.yaml", "def f(a, b):\n return a + b", **cases
    )
    assert [call.accepted for call in compiled.calls] == [("5",), ('"(ab)"',)]


def test_an_item_about_state_can_fail_with_named_cases_alone(tmp_path):
    keys = (
        "function: f, cases: [{args: [1]}, {args: [2]}, {args: [3]}], "
        "rubric: [{id: answers, points: 8}, {id: fresh, points: 2, checks: state}]"
    )
    right = "def f(n):\n    return [n]"
    files = {"right/p.py": right, "keeps/p.py": "def f(n, s=[]):\n    s.append(n)\n    return s"}
    assert scores(graded_class(tmp_path, assignment(keys, right), files)) == {
        "right": 10,
        "keeps": 8,
    }


def test_the_references_files_are_still_its_own(tmp_path):
    files = {"tables/7.txt": "secret", "reference/unit.dat": "kg", "unused.csv": ""}
    text = "print(open(f'tables/{input()}.txt').read(), open('unit.dat').read())"
    loaded = load_assignment(str(write(tmp_path, assignment("cases: [{stdin: 7}]", text, **files))))
    assert loaded.suite.problems[0].named[0].checks[0].output == "secret kg"
    assert loaded.spec.problems[0].reference_paths == ("reference/unit.dat", "tables/7.txt")
    assert list(starter_files(loaded)) == ["p.py"]


def test_a_file_in_the_current_folder_has_to_be_moved(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "here", {"words.txt": "a"}))
    text = "print(open('words.txt').read() if input() else 'none')"
    with pytest.raises(UnusableError, match=r"Move words\.txt to the assignment's folder"):
        problem(tmp_path / "lab", 'cases: [{stdin: a}, {stdin: "\\n"}]', text)
