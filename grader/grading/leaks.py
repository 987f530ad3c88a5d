"""Finds calls and objects that leak into each other, where the reference's do not."""

from collections.abc import Iterator
from copy import copy

from grader.judge.faults import CANNOT_TELL, KEPT_STATE, OF_FORM
from grader.judge.judging import Judge
from grader.judge.verdicts import Leak, Verdict
from grader.run.session import Session


def with_leaks(session: Session, judge: Judge, verdicts: list[Verdict]) -> list[Verdict]:
    """A check that is right alone, and wrong in a repeat, gets the fault of kept state."""
    if session.program.only_defines or not any(map(_is_right, verdicts)):
        return verdicts
    leaks: dict[int, Leak] = {}
    right = {id(check) for v in verdicts if _is_right(v) for check in v.case.checks}
    for leak in sorted(_leaks(session, judge, right), key=lambda each: each.verdict.step):
        leaks.setdefault(id(leak.verdict.check), leak)
    found = (next((leaks[id(c)] for c in v.case.checks if id(c) in leaks), None) for v in verdicts)
    return [
        v._replace(faults=(*v.faults, KEPT_STATE), leak=leak)
        if leak and KEPT_STATE not in v.faults
        else v
        for v, leak in zip(verdicts, found, strict=True)
    ]


def _is_right(verdict: Verdict) -> bool:
    return OF_FORM.issuperset({*verdict.faults} - {CANNOT_TELL})


def _leaks(session: Session, judge: Judge, right: set[int]) -> Iterator[Leak]:
    """`right` has the ids of the checks that passed alone."""
    repeats = [
        each
        for each in judge.problem.repeats
        if all(id(check) in right for case in each.cases for check in case.checks)
    ]
    spare = copy(session)  # This takes none of the program's time.
    spare.timeouts, spare.seconds = 1, session.limits.total_seconds
    runs = iter(spare.run([case for each in repeats for case in each.cases]))
    for (*earlier, case), steady in repeats:
        before, run = [(each, next(runs)) for each in earlier], next(runs)
        if run[-1].is_costly or run[0].stop == "unrun":
            continue  # A limit says nothing sure about what was kept.
        for number in steady:
            verdict = judge.step(case, case.checks[number], run[number], number)
            if not _is_right(verdict):
                steps = run if case.action == "statement" else ()
                yield Leak(verdict._replace(run=steps, step=number), tuple(before))
                break
