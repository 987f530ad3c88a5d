"""Gives each played case its verdict."""

from collections.abc import Sequence
from copy import copy

from grader.cases import Case
from grader.judge.faults import CANNOT_TELL, OF_FORM
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
from grader.play.chance import ADD_A_HOOK, Gamble
from grader.play.talking import talked
from grader.run.observations import UNRUN
from grader.run.session import Session
from grader.suite.guide import Guide


def with_played(
    session: Session, judge: Judge, guide: Guide, others: Sequence[Verdict]
) -> list[Verdict]:
    """`others` are the verdicts on the cases that one run has settled."""
    spare = copy(session)
    spare.timeouts, spare.seconds = session.limits.timeouts, session.limits.total_seconds
    verdicts = list(talked(copy(spare), judge, guide.bundle))
    verdicts += [_gambled(spare, judge, case) for case in judge.problem.cases if case.sample]
    # One case that shows the program wrong decides. Those with no verdict then cost it nothing.
    # A slip shows nothing about its logic.
    if any({*v.faults} - OF_FORM - {CANNOT_TELL} for v in (*others, *verdicts)):
        verdicts = [
            v._replace(faults=(), cannot_tell="") if v.cannot_tell.endswith(ADD_A_HOOK) else v
            for v in verdicts
        ]
    return [*others, *verdicts]


def _gambled(session: Session, judge: Judge, case: Case) -> Verdict:
    assert case.sample
    if session.timeouts <= 0 and session.seconds > 0:
        return judge.whole_case(case, UNRUN)
    if session.seconds > 0:  # Each case has the whole of the time, until one has used it up.
        session.seconds = session.limits.total_seconds
    verdict = Gamble(session, judge, case, case.sample).verdict()
    # Evidence knows only the case's own checks. A note would be explained by running it again.
    return verdict._replace(check=case.checks[verdict.step], notes=())
