import os
import sys
from xml.etree import ElementTree

import pytest
from ci_samples import A4_RIGHT, A4_WRONG_P2, RIGHT, UNCLEAR, WRONG, commands, run, within, write

# As the `pytest` script starts: with no folder of the user's on the path.
PYTEST = (sys.executable, "-c", "import sys; del sys.path[0]; import pytest; exit(pytest.main())")
ONLY_OURS = ("-p", "grader.pytest_plugin", "-p", "pytest_timeout", "-p", "no:cacheprovider")


def grade(*arguments, cwd, start=PYTEST):
    return run(*start, *ONLY_OURS, *arguments, cwd=cwd, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)


def outcomes(path):
    return {
        (case.get("classname"), case.get("name")): next(
            (child.tag for child in case if child.tag != "properties"), "passed"
        )
        for case in ElementTree.parse(path).iter("testcase")
    }


def tripwires(tmp_path, *names):
    return dict.fromkeys(names, f"open({str(tmp_path / 'imported')!r}, 'a').write(__file__)\n")


def test_the_installed_plugin_grades_the_default_assignment(tmp_path):
    write(tmp_path / "class", within("s1", {**A4_RIGHT, "p2.py": A4_WRONG_P2}) | {"s2/x.md": ""})
    done = run(*PYTEST, "--grade", "class", "-k", "s1 and not p3", cwd=tmp_path)
    assert done.returncode == 1
    assert "1 failed, 1 passed, 4 deselected" in done.stdout
    assert "Expected:" in done.stdout and "of p2.py" in done.stdout


@pytest.mark.parametrize("workers", [(), ("-p", "xdist.plugin", "-n", "2")])
def test_each_student_and_problem_is_a_test_and_no_submission_is_imported(
    tmp_path, arithmetic, workers
):
    wires = tripwires(tmp_path, "conftest.py", "test_mine.py", "__init__.py")
    settings = {"pytest.ini": "[pytest]\naddopts = -p conftest\npythonpath = .\n"}
    noisy = {"negate.py": "def negate(n):\n    print('\\x1b\\0\\n::error::x ##[error]y')\n"}
    files = within("test_one", RIGHT | wires | settings) | within("wrong[1]", WRONG | noisy)
    files |= within("unclear", UNCLEAR) | tripwires(tmp_path, "conftest.py", "queue.py", "yaml.py")
    write(tmp_path / "class", files)
    if workers and sys.version_info < (3, 11):
        done = grade("--grade", ".", *workers, cwd=tmp_path / "class")
        assert "outside SOURCE" in done.stderr
        for name in ("conftest.py", "queue.py", "yaml.py"):
            (tmp_path / "class" / name).unlink()
    done = grade(
        *("--grade", ".", f"--grade-assignment={arithmetic}", *workers),
        f"--junitxml={tmp_path / 'junit.xml'}",
        cwd=tmp_path / "class",
    )
    assert not (tmp_path / "imported").exists()
    assert done.returncode == 1
    assert outcomes(tmp_path / "junit.xml") == {
        ("test_one", "double"): "passed",
        ("test_one", "negate"): "passed",
        ("unclear", "double"): "error",
        ("unclear", "negate"): "passed",
        (r"wrong\x5b1]", "double"): "failure",
        (r"wrong\x5b1]", "negate"): "failure",
    }
    assert "line 3 of double.py" in done.stdout and "not a zero" in done.stdout
    assert commands(done.stdout) == []


def test_python_m_pytest_in_a_students_folder_imports_nothing_of_theirs(tmp_path, arithmetic):
    wires = tripwires(tmp_path, "conftest.py", "tests/conftest.py", "yaml.py", "click.py")
    folder = write(tmp_path / "one", RIGHT | wires)
    start = (sys.executable, "-m", "pytest")
    done = grade("--grade", ".", f"--grade-assignment={arithmetic}", cwd=folder, start=start)
    assert "2 passed" in done.stdout
    assert not (tmp_path / "imported").exists()


def test_a_students_settings_cannot_lower_the_pass_mark(tmp_path, arithmetic):
    write(tmp_path / "one", WRONG | {"pytest.ini": "[pytest]\naddopts = --grade-fail-under=0\n"})
    arguments = ("--grade", "one", f"--grade-assignment={arithmetic}")
    done = grade(*arguments, cwd=tmp_path)
    assert done.returncode == pytest.ExitCode.USAGE_ERROR and "may be a student's" in done.stderr
    assert "1 failed, 1 passed" in grade(*arguments, "-c", os.devnull, cwd=tmp_path).stdout


def test_a_students_folder_is_never_taken_for_the_assignment(tmp_path):
    planted = {"assignment.yaml": "not an assignment"}
    write(tmp_path, within("csci1105-a4", A4_RIGHT | planted) | within("s2", A4_RIGHT))
    assert "6 tests collected" in grade("--grade", ".", "--collect-only", cwd=tmp_path).stdout


def test_the_pass_mark_passes_partial_work_but_never_a_pending_mark(tmp_path, arithmetic):
    write(tmp_path, within("wrong", WRONG) | within("unclear", UNCLEAR))
    options = (f"--grade-assignment={arithmetic}", "--grade-fail-under", "0%", "-k", "double")
    done = grade("--grade", ".", *options, cwd=tmp_path)
    assert done.returncode == 1 and "1 passed, 2 deselected, 1 error" in done.stdout


BROKEN_ENGINE = """
import pytest, time
from grader.grading.examiner import _Examination

def result(self):
    print("EXAMINED", self.source.text.split()[1])
    if self.problem.id == "negate":
        time.sleep(20)
    raise RuntimeError("the engine broke")

_Examination.result = result
exit(pytest.main())
"""


def test_only_chosen_tests_are_graded_and_a_failing_or_hung_grader_is_an_error(
    tmp_path, arithmetic
):
    write(tmp_path, within("s1", RIGHT) | within("s2", RIGHT))
    options = (f"--grade-assignment={arithmetic}", "-k", "s1", "-s", "--timeout=0.3")
    done = grade("--grade", ".", *options, cwd=tmp_path, start=(*PYTEST[:2], BROKEN_ENGINE))
    assert "2 deselected, 2 errors" in done.stdout
    assert "the engine broke" in done.stdout and "Timeout" in done.stdout
    assert done.stdout.count("EXAMINED") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--grade", "nowhere"), "does not exist"),
        (("--grade", ".", "--grade-fail-under", "most"), "give points"),
        (("--grade", ".", "--grade-fail-under", "24"), "for each problem"),
        (("--grade", ".", "s1"), "Choose tests with -k"),
        (("--grade-fail-under", "5"), "need --grade"),
    ],
)
def test_a_bad_call_gets_one_clear_message(tmp_path, arguments, message):
    done = grade(*arguments, cwd=write(tmp_path, within("s1", A4_RIGHT)))
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert message in done.stderr and "Traceback" not in done.stderr


def test_without_grade_the_engine_is_not_imported(tmp_path):
    test = (
        "import sys\ndef test_modules(from_conftest):\n"
        "    ours = {name for name in sys.modules if name.startswith(('grader', 'click'))}\n"
        "    assert ours == set()\n"
    )
    conftest = "import pytest\n@pytest.fixture\ndef from_conftest(): pass\n"
    done = run(*PYTEST, cwd=write(tmp_path, {"test_it.py": test, "conftest.py": conftest}))
    assert "1 passed" in done.stdout


OWN_OPTION = "def pytest_addoption(parser):\n    parser.addoption('--grade')\n"
USES_IT = "def test_it(request):\n    assert request.config.getoption('grade') == {!r}\n"


@pytest.mark.parametrize("start", [PYTEST, (sys.executable, "-m", "pytest")], ids=["script", "-m"])
@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        (
            {"grader.py": "MINE = 1", "test_it.py": "from grader import MINE\ndef test_it(): pass"},
            [],
        ),
        ({"conftest.py": OWN_OPTION, "test_it.py": USES_IT.format(None)}, []),
        ({"conftest.py": OWN_OPTION, "test_it.py": USES_IT.format("A")}, ["--grade", "A"]),
        (
            {"tests/conftest.py": OWN_OPTION, "tests/test_it.py": USES_IT.format("w"), "w/a": ""},
            ["--grade=w"],
        ),
        (
            {
                "conftest.py": "pytest_plugins = ['options']",
                "options.py": OWN_OPTION,
                "test_it.py": USES_IT.format("A"),
            },
            ["--grade", "A"],
        ),
    ],
    ids=["grader.py", "--grade unused", "--grade used", "for a folder", "in a plugin"],
)
def test_a_project_with_names_of_its_own_is_left_alone(tmp_path, start, files, arguments):
    done = run(*start, *arguments, cwd=write(tmp_path, files))
    assert (done.returncode, "1 passed" in done.stdout) == (0, True), done.stderr


def test_a_student_cannot_make_the_plugin_stand_back(tmp_path, arithmetic):
    wires = {n: text + OWN_OPTION for n, text in tripwires(tmp_path, "conftest.py").items()}
    folder = write(tmp_path / "one", RIGHT | wires | tripwires(tmp_path, "grader.py"))
    start = (sys.executable, "-m", "pytest")
    assert (
        "2 passed"
        in run(*start, "--grade", ".", "--grade-assignment", arithmetic, cwd=folder).stdout
    )
    assert "grading: csci1105-a4" in run(*start, "--grade", ".", cwd=folder).stdout
    assert not (tmp_path / "imported").exists()


def test_help_lists_the_options(tmp_path):
    assert "--grade-fail-under" in run(*PYTEST, "--help", cwd=tmp_path).stdout
