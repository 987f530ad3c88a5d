"""A cached result is used only while all that it came from is unchanged."""

import pytest
from support import DOUBLING, cache_entries, edit, graded_class, scores, write, write_exercise

from grader.grading import libraries
from grader.grading.grade import Settings, grade
from grader.intake.records import Source, Submission
from grader.kinds.loading import load_assignment
from grader.run.policy import Sandbox
from grader.store import suites
from grader.store.cache import Cache

SMALL_ONLY = {"a/double.py": "def double(n):\n    return 2 * n if n < 100 or n > 999 else 0\n"}


@pytest.mark.parametrize("place", ["beside the hook", "elsewhere"])
def test_a_data_file_that_a_hook_reads(tmp_path, place):
    data = tmp_path / ("assignment" if place == "beside the hook" else "data") / "numbers.txt"
    path = (
        "Path(__file__).with_name('numbers.txt')" if "beside" in place else f"Path({str(data)!r})"
    )
    hook = (
        "from pathlib import Path\ndef cases(rng):\n"
        f"    for n in {path}.read_text().split():\n        yield 'answers', [int(n)]\n"
    )
    spec = DOUBLING["assignment.yaml"] + "    generator: hooks.py:cases\n"
    assignment = DOUBLING | {"assignment.yaml": spec, "hooks.py": hook}
    write(data.parent, {data.name: "1 2"})
    assert scores(graded_class(tmp_path, assignment, SMALL_ONLY)) == {"a": 10}
    data.write_text("1 200")
    assert scores(graded_class(tmp_path, assignment, SMALL_ONLY))["a"] < 10


def test_a_students_data_file(tmp_path):
    files = {"a/double.py": "def double(n):\n    return n * int(open('by.txt').read())\n"}
    assert scores(graded_class(tmp_path, DOUBLING, files | {"a/by.txt": "3"}))["a"] < 10
    assert scores(graded_class(tmp_path, DOUBLING, files | {"a/by.txt": "2"})) == {"a": 10}


def test_no_cache_leaves_nothing_stale_behind(tmp_path):
    graded_class(tmp_path, DOUBLING, SMALL_ONLY)
    cache = Cache(tmp_path / "reports")
    (key,) = cache_entries(tmp_path / "reports")
    result, *rest = cache.get(key)
    cache.put(key, [result | {"score": 1.0, "exact_score": "1"}, *rest])
    runs = [scores(graded_class(tmp_path, DOUBLING, {}, *o)) for o in ([], ["--no-cache"], [])]
    assert runs == [{"a": 1}, {"a": 10}, {"a": 10}]


def test_a_library_that_changes_is_noticed_by_those_who_use_it(doubling, tmp_path, monkeypatch):
    installed = write(
        tmp_path / "site-packages", {"numpy/core.py": "", "numpy-2.0.dist-info/A": ""}
    )
    monkeypatch.setattr(libraries, "package_folders", lambda: (str(installed),))
    texts = {"plain": "import math\n", "numerical": "import numpy\n"}
    submissions = [
        Submission(name, name, {"double": Source("double.py", text + SMALL_ONLY["a/double.py"])})
        for name, text in texts.items()
    ]
    assignment, settings = (
        load_assignment(str(doubling)),
        Settings(Sandbox(), cache=Cache(tmp_path)),
    )

    def from_the_cache():
        libraries._stamp.cache_clear()  # as in a new run
        return grade(assignment, submissions, settings).from_the_cache

    assert [from_the_cache(), from_the_cache()] == [0, 2]
    (installed / "numpy-2.0.dist-info").rename(installed / "numpy-2.1.dist-info")
    assert [from_the_cache(), from_the_cache()] == [1, 2]
    (installed / "numpy/core.py").write_text("patched = True")
    assert from_the_cache() == 1
    libraries._stamp.cache_clear()


@pytest.mark.parametrize("way", ["inside", "a hook opens a file", "through a link"])
def test_a_compiled_assignment_is_kept_only_while_all_that_it_read_is_the_same(
    tmp_path, monkeypatch, way
):
    monkeypatch.setattr(suites, "cache_folder", lambda: tmp_path / "cache")
    keys = "function: f\ncases: [{args: [1]}, {args: [2]}]\nsame: hooks.py:same"
    hook = "def same(expected, given):\n    return expected == given\n"
    folder = write_exercise(tmp_path / "a", keys, "def f(n): return n", {"hooks.py": hook})
    if way == "a hook opens a file":
        edit(folder / "hooks.py", "def ", f"open({__file__!r}).close()\ndef ")
    elif way == "through a link":
        (folder / "reference").symlink_to((folder / "reference").rename(tmp_path / "elsewhere"))
    loads = []
    real = suites.load_assignment
    monkeypatch.setattr(suites, "load_assignment", lambda *given: loads.append(1) or real(*given))

    def answers():
        (problem,) = suites.kept_or_loaded(str(folder), Sandbox()).suite.problems
        return [case.checks[0].accepted for case in problem.named]

    assert answers() == answers() == [("1",), ("2",)]
    assert len(loads) == (1 if way == "inside" else 2)
    edit(folder / "reference/p.py", "return n", "return -n")
    assert answers() == [("-1",), ("-2",)]
