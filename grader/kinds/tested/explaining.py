"""Findings under pytest: a test of the instructor's that fails, or tests of the student's own."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.cases import Marking
from grader.explain.errors import in_plain_words, values_involved
from grader.explain.explaining import unexplained
from grader.explain.replays import REPLAY, recording
from grader.findings import Finding
from grader.inquiry import Inquiry
from grader.judge.verdicts import Verdict
from grader.kinds.tested.outcomes import WEAK_TESTS, title_of_test
from grader.results import Example, blank_example
from grader.values import shortened

MOST_SHOWN = 5
MOST_REPLAYED = 3
_STOPS = {
    "timeout": "was still running when its time ran out",
    "memory": "ran out of memory",
    "output_limit": "printed far too much",
}


def _report(text: str) -> Example:
    """With nothing expected, `actual` is shown alone."""
    return blank_example() | {"actual": text, "compares": "What pytest says"}


def instructors_tests(inquiry: Inquiry, failed: Sequence[Verdict]) -> list[Finding]:
    public = sorted((v for v in failed if not v.hidden), key=lambda v: not _costs_points(v))
    findings = _failed_tests(inquiry, [v for v in public if not _marking(v).hides_errors])
    findings += [_without_errors(v) for v in public if _marking(v).hides_errors]
    if hidden := [verdict for verdict in failed if verdict.hidden]:
        total = sum(case.hidden for case in inquiry.problem.named)
        message = f"Your code fails {len(hidden)} of the {total} hidden tests."
        found = unexplained(inquiry.problem, hidden, "failed_test")
        found = found._replace(costs_points=any(map(_costs_points, hidden)))
        findings.append(found._replace(title="Hidden tests fail", message=message))
    return findings


def _marking(verdict: Verdict) -> Marking:
    return verdict.case.marking or Marking()


def _costs_points(verdict: Verdict) -> bool:
    marking = _marking(verdict)
    return bool(marking.group) or marking.weight > (verdict.observation.score or 0)


def _without_errors(verdict: Verdict) -> Finding:
    return Finding(
        "failed_test",
        f"The test {shortened(title_of_test(verdict.case.name), 60)} fails",
        _marking(verdict).message,
        costs_points=_costs_points(verdict),
        failures=1,
        for_instructor=verdict.observation.printed or None,
    )


def _failed_tests(inquiry: Inquiry, public: Sequence[Verdict]) -> list[Finding]:
    """Tests that stop on one error, or differ only in their parameters, are one finding."""
    groups: defaultdict[object, list[Verdict]] = defaultdict(list)
    for verdict in public:
        error = verdict.observation.error
        is_crash = error and (error.line or not verdict.observation.given)
        groups[
            (error.type_name, error.line)
            if error and is_crash
            else verdict.case.name.partition("[")[0]
        ].append(verdict)
    shown = list(groups.values())[:MOST_SHOWN]
    firsts = [group[0] for group in shown]
    quick = [v for v in firsts if v.observation.given][:MOST_REPLAYED]
    # The tests before them run too, since one test may build on another.
    names, settings = [c.name for c in inquiry.problem.named], [v.case.setting for v in quick]
    last = max((names.index(v.case.name) + 1 for v in quick), default=0)
    stopped = {v.case.name for v in public if v.observation.is_costly}
    earlier = (c for c in inquiry.problem.named[:last] if c.setting in settings)
    cases = [c._replace(item=c.name) for c in earlier if c.name not in stopped]
    again = zip(cases, inquiry.session.run(cases, REPLAY), strict=True)
    watched = {case.name: inquiry.judge.case(case, run) for case, run in again}
    findings = []
    for group in shown:
        found = _failed_test(inquiry, group[0])
        for verdict in watched.get(group[0].case.name, ()) if group[0] in quick else ():
            if verdict.faults and (replay := recording(inquiry, verdict)):
                guess = (
                    {}
                    if found.line or replay["cut_short"]
                    else {"line": replay["steps"][-1]["line"], "line_is_guess": True}
                )
                found = found._replace(replay=replay, **guess)  # type: ignore[arg-type]
        if (marking := _marking(group[0])).message:
            found = found._replace(hint=f"{found.hint or ''} {marking.message}".strip())
        if marking.is_beyond_the_reference:
            found = found._replace(for_instructor="The reference misses some of these points too.")
        costs_points = any(map(_costs_points, group))
        findings.append(found._replace(failures=len(group), costs_points=costs_points))
    if rest := [title_of_test(v.case.name) for g in list(groups.values())[MOST_SHOWN:] for v in g]:
        message = f"These fail too: {shortened(', '.join(rest), 600)}."
        findings.append(Finding("failed_test", "More tests fail", message, failures=len(rest)))
    return findings


def _failed_test(inquiry: Inquiry, verdict: Verdict) -> Finding:
    seen = verdict.observation
    name = title_of_test(seen.given or verdict.case.name)
    if seen.stop != "failed_test":
        message = (
            f"In the test {name}, your code {_STOPS.get(str(seen.stop), 'ended the program')}."
        )
        kind = str(seen.stop) if seen.stop in _STOPS else "exited_early"
        return Finding(kind, f"The test {shortened(name, 60)} did not finish", message)
    found = Finding(
        "failed_test",
        f"The test {shortened(name, 60)} fails",
        f"Your code does not pass {name}.",
        example=_report(seen.printed),
    )
    if seen.error and not seen.given:
        message = "These tests could not run, because what they import from your file failed."
        found = found._replace(title="The tests cannot import what they need", message=message)
    if seen.error and seen.error.line:
        _, message, hint = in_plain_words(inquiry, seen.error)
        found = found._replace(
            message=f"{found.message} {message}",
            hint=hint,
            line=seen.error.line,
            frames=seen.error.frames,
            variables=values_involved(inquiry, seen.error),
        )
    return found


def students_tests(
    inquiry: Inquiry, faulty: Sequence[Verdict], module: str, is_secret: bool
) -> Iterator[Finding]:
    if faulty[0].case.is_gate:
        yield _rejects_right_code(inquiry, faulty[0], is_secret)
        return
    catches_none = len(faulty) == sum(not case.is_gate for case in inquiry.problem.named)
    if catches_none and (found := _tests_its_own_code(inquiry, module)):
        yield found._replace(failures=len(faulty))
        return
    groups: defaultdict[str, list[Verdict]] = defaultdict(list)
    for verdict in faulty:
        if WEAK_TESTS in verdict.faults:
            groups[verdict.check.message].append(verdict)
    for description, own in groups.items():
        changes = "\n".join(verdict.check.printed for verdict in own)
        is_told = not is_secret and own[0].check.printed != own[0].case.name
        yield Finding(
            "weak_tests",
            f"Your tests miss {shortened(description, 90)}",
            f"All of your tests pass on {description}. At least one should fail."
            + f" {own[0].check.printed}" * is_told,
            "Test each rule of the statement, with a value on each side of every limit.",
            failures=len(own),
            for_instructor=changes,
        )


def _tests_its_own_code(inquiry: Inquiry, module: str) -> Finding | None:
    texts = (node.value for node in inquiry.nodes if isinstance(node, ast.Constant))
    names = {*inquiry.program.imports, *(str(text).removesuffix(".py") for text in texts)}
    if module in names or inquiry.program.helpers:
        return None
    return Finding(
        "weak_tests",
        f"Your tests never import {module}",
        f"Your file does not import {module}, so its tests pass whatever {module}.py does.",
        f"Import what you test from {module}, and keep no copy of it among the tests.",
    )


def _rejects_right_code(inquiry: Inquiry, verdict: Verdict, is_secret: bool) -> Finding:
    """A secret module shares the tests' process, so no text of theirs is passed on."""
    seen, error = verdict.observation, verdict.observation.error
    if seen.stop == "failed_test" and not (error or seen.printed):
        hint = "A test is a function whose name starts with test_, with an assert in it."
        return Finding("failed_test", "No test was found", "pytest ran no test in your file.", hint)
    if verdict.case is not inquiry.problem.named[0]:
        message = (
            "Your tests pass on the right module, and fail on one that behaves the same "
            "but is written differently."
        )
        hint = "Test what the functions do, and not how they are written."
        return Finding("failed_test", "Your tests depend on the module's text", message, hint)
    defined = {n.name: n.lineno for n in inquiry.nodes if isinstance(n, ast.FunctionDef)}
    name = seen.given.partition("[")[0].rpartition("::")[2]
    who = f"Your test {name}" if name in defined else "Your file of tests"
    what = _STOPS.get(str(seen.stop), "fails")
    is_known = error and isinstance(getattr(builtins, error.type_name, None), type)
    how = (
        f", with {error.type_name}"
        if error and is_known and error.type_name != "AssertionError"
        else ""
    )
    return Finding(
        "failed_test",
        "A test fails on a right module",
        f"{who} {what} on a module that is right{how}. "
        "Your tests earn points once they all pass on it.",
        "Check what this test expects against the statement." if name in defined else None,
        line=(error and error.line) or defined.get(name),
        example=_report(seen.printed) if seen.printed and not is_secret else None,
        for_instructor=seen.printed or None,
    )
