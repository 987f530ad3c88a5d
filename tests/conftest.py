import os

import pytest
from ci_samples import ASSIGNMENT
from support import ASSIGNMENT_OF, DOUBLING, ROOT, grader, shipped, write, write_exercise

from grader.grading.examiner import Examiner, Task
from grader.intake.records import Source
from grader.kinds.loading import load_assignment
from grader.kit.student import public_part
from grader.repair.mending import Mender
from grader.run.policy import Sandbox

# The tests start the command hundreds of times, and each start would compile the engine again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: a long test of the whole system, which CI runs")
    config.addinivalue_line(
        "markers", "repairs: a test of marks that needs the search for a repair"
    )


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not os.environ.get("GRADER_SLOW_TESTS"):
        pytest.skip("it is a long test of the whole system: set GRADER_SLOW_TESTS=1")


@pytest.fixture(autouse=True)
def repairs_only_where_they_matter(request, monkeypatch):
    """The search for a repair is most of a wrong program's cost, and it changes no score."""
    is_about_marks = request.path.parent.name in ("judge", "kinds", "run")
    if is_about_marks and not request.node.get_closest_marker("repairs"):
        monkeypatch.setattr(Mender, "_prepared", lambda *_: None)


@pytest.fixture(scope="session")
def graded_samples(tmp_path_factory):
    """The sample class's results. The tests that read them are in the xdist group "class"."""
    out = tmp_path_factory.mktemp("reports")
    assert grader("grade", ROOT / "student_submissions", "--out", out, "--jobs", 1).returncode == 0
    return out


@pytest.fixture(scope="session")
def grade():
    """Grades a text as the answer to one of the shipped problems."""
    examiners = {}

    def examine(problem_id, text, **details):
        name = ASSIGNMENT_OF[problem_id]
        if name not in examiners:
            examiners[name] = Examiner(shipped(name), Sandbox())
        result = (
            examiners[name].examine(Task(problem_id, Source("answer.py", text, **details))).result
        )
        for finding in result["findings"]:
            assert "Traceback" not in (finding["for_instructor"] or "")
        return result

    yield examine
    for examiner in examiners.values():
        examiner.close()


@pytest.fixture(scope="session")
def doubling(tmp_path_factory):
    return write(tmp_path_factory.mktemp("doubling"), DOUBLING)


@pytest.fixture(scope="session")
def arithmetic(tmp_path_factory):
    return write(tmp_path_factory.mktemp("private") / "arithmetic", ASSIGNMENT)


@pytest.fixture
def exercise(tmp_path):
    """Makes a format 2 problem `p` from its keys and its reference, and returns what grades it."""
    examiners = []

    def make(keys, reference, files=(), portable=False, as_a_kit=False, wasm=False):
        folder = write_exercise(tmp_path / f"exercise{len(examiners)}", keys, reference, files)
        whole = load_assignment(str(folder), sandbox=Sandbox(wasm=wasm))
        sandbox = Sandbox(portable, wasm=wasm)
        examiner = Examiner(public_part(whole) if as_a_kit else whole, sandbox)
        examiners.append(examiner)

        def examine(text, **details):
            result = examiner.examine(Task("p", Source("p.py", text, **details))).result
            for finding in result["findings"]:
                assert "Traceback" not in (told := finding["for_instructor"] or ""), told
            return result

        examine.assignment = examiner.assignment
        return examine

    yield make
    for examiner in examiners:
        examiner.close()
