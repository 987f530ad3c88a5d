"""Runs a job's tests under real pytest, as a plugin that reports each one."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import os
import sys

from grader.run.inside.clock import CLOCK
from grader.run.inside.errors import PROGRAM_FILES, describe_error, is_from_the_program
from grader.run.inside.habits import PYTHONS_INPUT
from grader.run.inside.loader import module_file
from grader.run.inside.other_graders import marks_of, stand_in_for_other_graders
from grader.run.inside.subprocesses import run_scripts_here
from grader.run.inside.tracer import Tracer
from grader.run.inside.witness import Witness
from grader.tagging import tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import FrameType
    from typing import Any

    from grader.run.inside.harness import Harness
    from grader.run.inside.messages import Details, SentPatch

TEST_ACTIONS = ("test", "suite")
MOST_EXPLANATION = 3000
_UNUSED_PLUGINS = "cacheprovider faulthandler junitxml pastebin stepwise terminalprogress"
_OPTIONS = [
    *("-p", "pytest_timeout", "--tb=no", "--no-header", "--no-summary", "--color=no"),
    *(f"-pno:{name}" for name in _UNUSED_PLUGINS.split()),
    *("-o", "tmp_path_retention_policy=failed", "--doctest-glob=*.md"),
]


def run_tests(harness: Harness) -> None:
    """Each case is one test. Or else there is one case, for the whole of a file."""
    import pytest

    folder, (first, *rest) = harness.host.folder, harness.job["cases"]
    others = (n for n, case in enumerate(rest, 1) if case["files"] != first["files"])
    harness.job["cases"] = [first, *rest][: next(others, None)]  # Another file gets a new process.
    harness.begin_case(first)
    if not harness.load(first["steps"][0], []):
        return
    # The prelude's names, for a file that is imported in the usual way.
    vars(builtins).update({k: v for k, v in harness.namespace.items() if k[:2] != "__"})
    builtins.input = PYTHONS_INPUT  # A test may look for the prompt.
    run_scripts_here(folder)
    stand_in_for_other_graders(folder, _path_of(harness, ""))
    for module, added in ({"": 0} | harness.job["numbering"]).items():
        PROGRAM_FILES[_path_of(harness, module)] = added
    CLOCK.computing = harness.host.cpu_seconds  # A test may time what it calls.
    # A reference inherits the instructor's environment, and their own settings must not count.
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="", PYTEST_PLUGINS="")
    file, witness = first["steps"][0]["text"].partition("::")[0], None
    if (guard := first["steps"][0]["guard"]) and harness.job["key"]:
        witness = Witness(guard, harness.job["key"], folder, file)
        witness.watch_comparisons()
    reporter = Reporter(harness, witness)
    with open(settings := os.path.join(folder, ".pytest.ini"), "w") as empty:
        empty.write("[pytest]\n")
    places = ["-c", settings, "--confcutdir", folder, "--basetemp", os.path.join(folder, ".tmp")]
    more = [sys.argv.pop() for _ in first["argv"]]  # A test's arguments are pytest's.
    more += ["-x"] if reporter.is_whole_file else []
    more += [] if harness.job["file_name"] == file else ["--doctest-modules"]
    try:
        pytest.main([*_OPTIONS, *places, *more, os.path.join(folder, file)], [reporter])
    except BaseException as error:
        if not reporter.has_started:
            raise
        reporter.failure = reporter.failure or _failure(error, "")
    if not reporter.has_started:
        raise RuntimeError(f"pytest did not start. {harness.host.take_output()[0]}")
    reporter.report_the_rest()


def _path_of(harness: Harness, module: str) -> str:
    """Of one of the student's files. "" stands for the program."""
    main = os.path.join(harness.host.folder, harness.job["file_name"])
    file = module_file(module, harness.job["numbering"])
    return os.path.normpath(os.path.join(main, "..", file) if module else main)


def _edit(harness: Harness, patch: SentPatch) -> None:
    """Rewrites a file and loads it again. What has imported a name from it gets the new one."""
    path = _path_of(harness, patch["module"])
    with open(path, "w", encoding="utf-8", errors="replace") as file:
        file.write(patch["text"])
    spaces = [getattr(each, "__dict__", {}) for each in list(sys.modules.values())]
    own = [each for each in spaces if str(each.get("__file__")).startswith(harness.host.folder)]
    for edited in (each for each in own if os.path.normpath(each["__file__"]) == path):
        old = dict(edited)
        names = {id(value): name for name, value in old.items() if callable(value)}
        exec(compile(patch["text"], path, "exec", dont_inherit=True), edited)
        for space in own:
            for name, value in space.items():
                source = names.get(id(value), name)
                if space is not edited and source in edited and old.get(source) is value:
                    space[name] = edited[source]


def places_of(names: Iterable[str]) -> list[str]:
    """Each test by its number among its function's. Its parameters may come from the program."""
    counts: dict[str, int] = {}
    places = []
    for function in (name.partition("[")[0] for name in names):
        counts[function] = counts.get(function, 0) + 1
        places.append(f"{function}#{counts[function]}")
    return places


def _failure(error: BaseException, explanation: str) -> Details:
    error = getattr(error, "exc_info", [None, error])[1]  # doctest wraps an error
    if type(error).__name__ == "CollectError":
        error, explanation = error.__cause__ or error, ""
    details = describe_error(error, with_variables=True)
    if details["stop"] != "memory":
        details["stop"] = "failed_test"
    name, message = details["error"]["type_name"], details["error"]["message"]
    details["printed"] = (explanation or f"{name}: {message}")[:MOST_EXPLANATION]
    return details


def _explanation(report: Any, excinfo: Any) -> str:
    """The test's own line, and what pytest says of it."""
    if type(report.longrepr).__name__ == "ReprFailDoctest":
        parts = (lines for _, lines in report.longrepr.reprlocation_lines)
        return "\n".join(line for lines in parts for line in _from_last_example(lines))
    if type(error := excinfo.value).__module__ == "doctest":  # One of Otter's cases has failed.
        code = error.example.source.rstrip().replace("\n", "\n... ")
        if hasattr(error, "exc_info"):
            return f">>> {code}\n{error.exc_info[0].__name__}: {error.exc_info[1]}"
        return f">>> {code}\nExpected:\n{error.example.want}Got:\n{error.got}".strip()
    own = [entry for entry in excinfo.traceback if str(entry.path).endswith(report.location[0])]
    source = str(own[-1].statement.deindent()).strip() if own else ""
    if source.startswith("run_examples("):  # That line is ours, for one of Otter's cases.
        source = ""
    return f"{source}\n{excinfo.exconly(tryshort=True)}".strip()


def _from_last_example(lines: list[str]) -> list[str]:
    """Without line numbers, and without the traceback of doctest's own code."""
    end = next((n for n, line in enumerate(lines) if line.startswith("Traceback")), len(lines))
    kept = (line for line in lines[:end] if not line.startswith("EXAMPLE LOCATION"))
    return [line[4:] if line[:3].isdigit() or line[:3] == "???" else line for line in kept]


class Reporter:
    def __init__(self, harness: Harness, witness: Witness | None) -> None:
        self.harness, self.host, self.witness = harness, harness.host, witness
        self.reports = 0
        self.waiting = {case["steps"][0]["text"]: case for case in harness.job["cases"]}
        self.is_whole_file = harness.job["cases"][0]["steps"][0]["action"] == "suite"
        self.has_started = self.has_passed_one = False
        self.failure: Details = {}  # of the test that is running, or of the whole file
        self.outcome, self.marked_seconds = "passed", 0.0
        self.began = self.host.cpu_seconds()
        self.tracer: Tracer | None = None
        self.places: dict[str, str] = {}  # by pytest's name for the test
        self.marks: dict[str, dict[str, Any]] = {}  # by the same name
        self.running = ""

    def pytest_load_initial_conftests(self) -> None:
        self.has_started = True  # Only from here on can the student's code run.
        self.harness.seeds.sow(0)
        if self.witness:
            self.witness.watch_the_rest(self, self.harness.log, self.host)

    def pytest_plugin_registered(self) -> None:
        if self.witness and self.has_started:
            self.witness.if_it_is_the_program("adds a plugin to pytest", through=("",))

    def pytest_runtest_setup(self) -> None:
        if self.witness:  # A change may undo itself before the test ends.
            self.witness.look_for_changes()

    def pytest_collection_finish(self, session: Any) -> None:
        self.note("")
        self.marks = {item.nodeid: marks_of(item) for item in session.items}
        if not self.is_whole_file:
            places = places_of(item.nodeid for item in session.items)
            items = dict(zip(places, session.items, strict=True))
            self.places = {item.nodeid: place for place, item in items.items()}
            session.items[:] = [items[place] for place in self.waiting if place in items]

    def pytest_runtestloop(self, session: Any) -> bool | None:
        """Edits are tried in one session, since starting another would take far longer."""
        cases, patch = self.harness.job["cases"], None
        loading: Details = {}
        if cases[0]["patch"] is None:
            return None
        items = {self.places[item.nodeid]: item for item in session.items}
        for case in cases:
            place = case["steps"][0]["text"]
            self.waiting = {place: case}
            if case["patch"] and case["patch"] is not patch:
                patch, loading = case["patch"], {}
                self.harness.attempt(_edit, [self.harness, patch], loading)
            if "stop" in loading or place not in items:
                self.report(_not_run("could not be run"))
            else:
                items[place].repr_failure = lambda *_, **__: ""  # This is most of a test's time.
                items[place].ihook.pytest_runtest_protocol(item=items[place], nextitem=None)
        return True

    def pytest_timeout_set_timer(self, settings: Any) -> bool:
        """Its clock is the wall's. Ours counts only computing, so that load changes no mark."""
        self.marked_seconds = settings.timeout
        return True

    def pytest_timeout_cancel_timer(self) -> bool:
        return True

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.began, self.outcome, self.running = self.host.cpu_seconds(), "passed", nodeid
        self.marks[nodeid]["scores"].clear()
        if self.is_whole_file:
            self.harness.seeds.sow(0)
            return
        while next(iter(self.waiting)) != self.places[nodeid]:
            self.report(_not_run("was not found"))
        case, watch = self.waiting[self.places[nodeid]], self.harness.job["watch"]
        self.harness.seeds.sow(case["seed"])
        if sys.platform != "win32":
            _signal.signal(_signal.SIGVTALRM, self.run_out_of_time)
            _signal.setitimer(_signal.ITIMER_VIRTUAL, case["seconds"])
        if watch:
            self.tracer = Tracer(watch, self.host, self.harness.log.report_stop)
            sys.settrace(self.tracer.on_call)

    def run_out_of_time(self, signal: int, frame: FrameType | None) -> None:
        self.harness.log.report_stop({"stop": "timeout"})

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed or (report.skipped and self.outcome == "passed"):
            self.outcome = report.outcome

    def pytest_exception_interact(self, node: Any, call: Any, report: Any) -> None:
        if not self.failure:
            is_collecting = report.when == "collect"
            is_quiet = is_collecting or self.harness.loader.patch
            said = "" if is_quiet else _explanation(report, call.excinfo)
            self.failure = _failure(call.excinfo.value, said)
            self.failure["given"] = "" if is_collecting else node.nodeid

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        self.failure = self.failure or _failure(excinfo.value, "") | {"given": self.running}
        if self.running and not self.is_whole_file:  # The tests after it are never reached.
            self.report(self.failure)
            self.failure = {}

    def pytest_internalerror(self, excinfo: Any) -> None:
        details = _failure(excinfo.value, "")
        if not is_from_the_program(details):
            self.harness.log.break_down(excinfo.value)
        self.failure = self.failure or details

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        sys.settrace(None)
        self.running = ""
        if sys.platform != "win32":
            _signal.setitimer(_signal.ITIMER_VIRTUAL, 0)
        self.has_passed_one |= self.outcome == "passed"
        if self.outcome != "passed" and not (self.is_whole_file and self.outcome == "skipped"):
            self.failure = self.failure or _not_run(f"was marked as {self.outcome}")
        if self.is_whole_file:
            self.pytest_runtest_setup()  # The reference is looked at as often as a student is.
            self.note(nodeid)
        elif self.host.cpu_seconds() - self.began > self.waiting[self.places[nodeid]]["seconds"]:
            self.harness.log.report_stop({"stop": "timeout"})
        else:
            self.count_partial_credit(nodeid)
            self.report(self.failure | (self.tracer.report() if self.tracer else {}))
            self.failure = {}

    def count_partial_credit(self, nodeid: str) -> None:
        """As on Gradescope, a score stands even if the test goes on to fail."""
        scores, weight = self.marks[nodeid]["scores"], self.marks[nodeid]["weight"]
        if scores and scores[-1] < weight and not self.failure:
            said = f"This test gave {scores[-1]:g} of its {weight:g} points."
            self.failure = {"stop": "failed_test", "printed": said, "given": nodeid}
        if scores and self.failure and min(scores[-1], weight) > 0:
            self.failure["score"] = float(min(scores[-1], weight))

    def note(self, name: str) -> None:
        """It also starts the launcher's clock again."""
        import json

        spent = self.host.cpu_seconds() - self.began
        marks = json.dumps(self.marks.get(name, {}), default=str)
        self.host.emit("#test " + tag([name, self.outcome, spent, self.marked_seconds or 0, marks]))
        self.marked_seconds = 0.0

    def report(self, details: Details) -> None:
        del self.waiting[next(iter(self.waiting))]
        if self.witness and ("stop" not in details or "score" in details):
            details = details | self.witness.vouch(self.reports, details.get("score"))
        self.reports += 1
        self.harness.log.report("" if "stop" in details else "true", "", details)

    def report_the_rest(self) -> None:
        if self.is_whole_file:
            self.report(self.failure or ({} if self.has_passed_one else _not_run("")))
        while self.waiting:
            self.report(self.failure or _not_run("was never reached"))


def _not_run(why: str) -> Details:
    return {"stop": "failed_test", "printed": why and f"This test {why}, so it counts as failed."}
