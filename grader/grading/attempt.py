"""Runs one reading of a file on all that a problem asks, and has it judged."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import accumulate
from typing import NamedTuple

from grader.cases import Case, spread
from grader.grading.leaks import with_leaks
from grader.intake.records import Source
from grader.judge.faults import KEPT_STATE, OF_FORM
from grader.judge.judging import Judge
from grader.judge.scoring import Score, score
from grader.judge.verdicts import Verdict
from grader.kinds.base import whole_kind
from grader.run.observations import UNRUN, Observation, Run
from grader.run.runner import Runner
from grader.run.session import Session
from grader.source.rules import Breach
from grader.suite.breaches import broken_rules
from grader.suite.guide import Guide
from grader.suite.kind import Reading, SecondOpinion
from grader.suite.opinions import ask_again
from grader.suite.records import Problem

# How many failures are tried, to see whether another way of asking or reading changes anything.
SAMPLE = 8
MOST_CONFIRMED = 30  # of the cases that failed in a process that others had used
MOST_PROCESSES = 100  # for doubts about a program that has passed everything


class Attempt(NamedTuple):
    reading: Reading
    session: Session
    judge: Judge
    verdicts: list[Verdict]
    score: Score
    opinion: SecondOpinion | None  # the one that overruled some generated calls, if one did
    breaches: list[Breach]

    @property
    def is_too_slow(self) -> bool:
        return any(verdict.observation.used_all_time for verdict in self.verdicts)

    @property
    def faulty(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.faults]


def best_attempts(
    runner: Runner, problem: Problem, readings: Iterator[Reading], guide: Callable[[], Guide]
) -> tuple[Attempt, Attempt | None]:
    """The best that needs no edits, and a better one that does, if there is one."""
    best = attempt(runner, problem, next(readings), guide)
    repaired = None
    while best.faulty and not best.is_too_slow and (reading := next(readings, None)):
        if _changes_anything(best, Session(runner, reading.program, problem.limits)):
            other = attempt(runner, problem, reading, guide)
            if other.score.points > (repaired or best).score.points:
                best, repaired = (best, other) if reading.edits else (other, None)
    return best, repaired


def _changes_anything(first: Attempt, session: Session) -> bool:
    if any(KEPT_STATE in verdict.faults for verdict in first.faulty):
        return True  # Such a verdict holds the second opinion's observation, and not its own.
    session.timeouts = 1
    failed = spread([v for v in first.faulty if v.item and "unrun" not in v.faults], SAMPLE)
    runs = session.run([verdict.case._replace(start="clean") for verdict in failed])
    return any(
        run is not UNRUN
        and verdict.observation.gist
        not in [seen.gist for seen in (run[verdict.step :][:1] if verdict.run else run)]
        for verdict, run in zip(failed, runs, strict=True)
    )


def judge_for(problem: Problem, guide: Callable[[], Guide], runs: Sequence[Run] = ()) -> Judge:
    same = guide().same if problem.compare.has_hook else None
    holds = guide().holds if problem.compare.holds else None
    return whole_kind(problem).judge(problem, runs, same, holds)


def failures_of(
    runner: Runner, problem: Problem, guide: Callable[[], Guide], source: Source
) -> list[Case] | None:
    """Grades files that a repair has edited. None means that they get full marks."""
    hasty = problem._replace(limits=problem.limits._replace(timeouts=1))
    done, _ = best_attempts(runner, hasty, problem.kind.readings(source), guide)
    if done.score.passed and not done.breaches:
        return None
    return [verdict.case for verdict in done.faulty if "unrun" not in verdict.faults]


def attempt(
    runner: Runner, problem: Problem, reading: Reading, guide: Callable[[], Guide]
) -> Attempt:
    session = Session(runner, reading.program, problem.limits)
    # What comes after a gate is not run until the gate has passed.
    cases = [case for case in problem.cases if case.is_gate]
    runs = session.run(cases)
    if not any(run[-1].stop for run in runs):
        cases += (case for case in problem.cases[len(cases) :] if not case.is_played)
        runs += session.run_all(cases[len(runs) :])
    judge = judge_for(problem, guide, runs)
    plain = judge.cases(cases, runs)
    is_shared = reading.program.is_self_contained and session.seconds > 0
    if is_shared and not _is_confirmed(session, judge, cases, runs, plain):
        apart = reading.program._replace(is_self_contained=False, only_defines=False)
        return attempt(runner, problem, reading._replace(program=apart), guide)
    if session.seconds <= 0:
        verdicts = _with_played(session, judge, guide, _cut_short(problem, plain))
        broken = broken_rules(problem, reading.program, None)
        points = score(judge, verdicts, reading.penalty, bool(broken))
        return Attempt(reading, session, judge, verdicts, points, None, broken)
    session.seconds = problem.limits.total_seconds  # The questions that follow are not its checks.
    verdicts, opinion = _reconsidered(problem, session, judge, plain, guide)
    if opinion and opinion.decides and UNRUN in runs[len(problem.generated) :]:
        session.timeouts = problem.limits.timeouts  # The hangs were the direct calls' alone.
        named = judge.cases(problem.named, session.run_all(problem.named))
        verdicts = verdicts[: len(problem.generated)] + named
    verdicts = with_leaks(session, judge, verdicts) + _probed(session, judge, plain)
    verdicts = _with_played(session, judge, guide, verdicts)
    # What is required may lie beyond the place at which it stops.
    has_stopped = any(verdict.has_stopped for verdict in verdicts)
    broken = broken_rules(problem, reading.program, None if has_stopped else runner)
    points = score(judge, verdicts, reading.penalty, bool(broken))
    return Attempt(reading, session, judge, verdicts, points, opinion, broken)


def _with_played(
    session: Session, judge: Judge, guide: Callable[[], Guide], verdicts: list[Verdict]
) -> list[Verdict]:
    if not any(case.is_played for case in judge.problem.cases):
        return verdicts
    from grader.play.playing import with_played  # Few problems need it, and it is slow to import.

    return with_played(session, judge, guide(), verdicts)


def _is_confirmed(
    session: Session, judge: Judge, cases: Sequence[Case], runs: list[Run], verdicts: list[Verdict]
) -> bool:
    """Whether the cases that must start clean, and failed, fail alike in a new process.

    They run there last first, so that none follows a case that it followed before.
    """
    faulty = {id(verdict.case) for verdict in verdicts if verdict.faults}
    failed = [
        (case, run)
        for case, run in zip(cases, runs, strict=True)
        if id(case) in faulty and case.start == "clean" and not (run is UNRUN or run[-1].is_costly)
    ]
    failed = spread(failed[::-1], MOST_CONFIRMED)
    spare = copy(session)  # This takes none of the program's time.
    spare.timeouts, spare.seconds = 1, session.limits.total_seconds
    return all(
        run == again
        or [v.faults for v in judge.case(case, run)] == [v.faults for v in judge.case(case, again)]
        for (case, run), again in zip(failed, spare.run([c for c, _ in failed]), strict=True)
    )


def _cut_short(problem: Problem, verdicts: list[Verdict]) -> list[Verdict]:
    """For a program that has used up the time for all of its checks.

    How far it got depends on the machine. So only the checks count that would have fitted had each
    taken its whole limit, and the rest are one failure for each item.
    """
    room = problem.limits.total_seconds / problem.limits.cpu_seconds
    steps = accumulate(len(verdict.case.steps) for verdict in verdicts)
    kept = [verdict for verdict, taken in zip(verdicts, steps, strict=True) if taken < room]
    late = Observation(stop="timeout", used_all_time=True)
    rest = [Verdict(v.item, v.case, v.check, late, ("timeout",)) for v in verdicts[len(kept) :]]
    return kept + (rest if problem.is_per_case else [*{v.item: v for v in rest[::-1]}.values()])


def _probed(session: Session, judge: Judge, plain: list[Verdict]) -> list[Verdict]:
    """Only a call that has answered once is worth repeating."""
    problem, session.timeouts = judge.problem, 1
    probes = [probe for probe in problem.probes if not plain[probe.number].observation.stop]
    runs = session.run([p.case(problem.generated)._replace(item="", checks=()) for p in probes])
    return [judge.probed(plain[p.number], run[0]) for p, run in zip(probes, runs, strict=True)]


def _reconsidered(
    problem: Problem,
    session: Session,
    judge: Judge,
    verdicts: list[Verdict],
    guide: Callable[[], Guide],
) -> tuple[list[Verdict], SecondOpinion | None]:
    """The verdicts after the first second opinion that disagrees with them, and that opinion."""
    direct = [n for n, verdict in enumerate(verdicts) if verdict.case.action == "call"]
    failed = [n for n in direct if not OF_FORM.issuperset(verdicts[n].faults)]
    costly = [n for n in failed if verdicts[n].observation.is_costly]
    quick = sorted({n for n in failed if "unrun" not in verdicts[n].faults} - {*costly})
    is_flawless = not any(verdict.faults for verdict in verdicts)

    def asked(opinion: SecondOpinion, numbers: list[int], timeouts: int) -> dict[int, Verdict]:
        session.timeouts = timeouts
        cases, calls = [verdicts[n].case for n in numbers], [verdicts[n].check for n in numbers]
        answers = zip(numbers, cases, calls, ask_again(session, opinion, cases, calls), strict=True)
        return {n: judge.step(case, call, seen) for n, case, call, seen in answers if seen}

    def finds_any_right(again: dict[int, Verdict]) -> bool:
        return any(OF_FORM.issuperset(verdict.faults) for verdict in again.values())

    program, timeouts = session.program, problem.limits.timeouts
    if not (failed or (is_flawless and problem.kind.may_fail_elsewhere(program))):
        return verdicts, None
    for opinion in problem.kind.second_opinions(program, guide().hook("stdin")):
        if is_flawless:
            doubted = direct if program.is_self_contained else spread(direct, MOST_PROCESSES)
            again = {n: v for n, v in asked(opinion, doubted, timeouts).items() if v.faults}
            if again:
                return [again.get(n, verdict) for n, verdict in enumerate(verdicts)], opinion
        # A whole script costs far more than a call, so a sample comes first.
        elif not opinion.decides or finds_any_right(
            asked(opinion, spread(quick, SAMPLE) + costly[:1], 1)
        ):
            again = asked(opinion, failed if opinion.decides else quick, timeouts)
            if finds_any_right(again):
                return [_merged(v, again.get(n), opinion) for n, v in enumerate(verdicts)], opinion
    return verdicts, None


def _merged(first: Verdict, again: Verdict | None, opinion: SecondOpinion) -> Verdict:
    if again is None or set(first.faults) <= set(again.faults):
        return again or first
    if opinion.decides:
        return again._replace(notes=(*again.notes, KEPT_STATE))
    return again._replace(faults=(*again.faults, KEPT_STATE))
