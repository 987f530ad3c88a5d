"""Judges a program by its conversations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from grader.assignment.bundle import Bundle
from grader.cases import Case
from grader.judge.channels.base import Difference, Sides
from grader.judge.faults import CANNOT_TELL, WRONG_ANSWER
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
from grader.play.dialogue import Dialogue, converse, for_talking, screens_of
from grader.play.outcomes import reseeded
from grader.results import Exchange
from grader.run.observations import UNRUN, Observation
from grader.run.session import Session
from grader.values import shortened

SEEDS_AT_FIRST, SEEDS = 8, 200  # under which a program is watched for any sign of chance
_NEVER_VARIES = "The program does just the same every time that it is run. It should be random."


@dataclass(frozen=True)
class Misstep(Difference):
    said: str  # empty if the program crashed
    transcript: Sequence[Exchange]

    kind = "unmet_rule"
    title = "The conversation goes wrong"

    def sentence(self) -> str:
        return self.said

    def sides(self) -> Sides:
        return Sides(self.said, "")


def as_text(transcript: Sequence[Exchange]) -> str:
    return "".join(
        each["shown"] + ("" if each["typed"] is None else f"{each['typed']}\n")
        for each in transcript
    )


def unusual(session: Session, case: Case, seeds: int) -> int:
    """Under how many seeds the same typed lines do not lead to the commonest screens."""
    runs = session.run(reseeded(case, seeds, "clean"))
    shown = (tuple(each.text for each in screens_of(case, run[-1], frozenset())) for run in runs)
    return seeds if UNRUN in runs else seeds - max(Counter(shown).values())


def talked(session: Session, judge: Judge, bundle: Bundle) -> Iterator[Verdict]:
    session.program = for_talking(session.program)
    dialogues = converse(session, bundle, [case for case in judge.problem.cases if case.talk])
    for _, group in groupby(dialogues, lambda each: each.case.name):
        plays = list(group)
        verdicts = [_verdict(session, judge, each, each.objection) for each in plays]
        if not any(verdict.faults for verdict in verdicts) and _never_varies(session, plays):
            verdicts = [_verdict(session, judge, each, _NEVER_VARIES) for each in plays]
        yield from verdicts


def _never_varies(session: Session, plays: Sequence[Dialogue]) -> bool:
    case = plays[0].case
    if not (case.talk and case.talk.is_random) or any(_differ(plays[0], each) for each in plays):
        return False
    return not any(unusual(session, case, seeds) for seeds in (SEEDS_AT_FIRST, SEEDS))


def _differ(one: Dialogue, other: Dialogue) -> bool:
    """Whether the program showed something else, although the same lines had been typed."""
    for ours, theirs in zip(one.transcript, other.transcript, strict=False):
        if ours != theirs:
            return ours["shown"] != theirs["shown"]
    return False


def _verdict(session: Session, judge: Judge, dialogue: Dialogue, said: str) -> Verdict:
    case, check, error = dialogue.case, dialogue.case.checks[-1], dialogue.error
    if dialogue.is_cut_short and session.seconds > 0:
        return Verdict(case.item, case, check, UNRUN[0], ("unrun",))
    if dialogue.is_cut_short or error:
        reason = 'This program used up "total_seconds" before its conversations were over.'
        if error:
            what = f"{type(error).__name__}: {shortened(str(error), 200)}"
            ending = as_text(dialogue.transcript)[-300:]
            reason = f'The "talk" hook failed with {what}. The conversation ends:\n{ending}'
        return Verdict(case.item, case, check, Observation(), (CANNOT_TELL,), cannot_tell=reason)
    last = dialogue.screens[-1]
    if not (said or last.has_crashed):
        return Verdict(case.item, case, check, last.seen)
    faults = (str(last.seen.stop) if last.has_crashed else WRONG_ANSWER,)
    misstep = Misstep(judge.step_run(case, check, last.seen, 0), faults, said, dialogue.transcript)
    return Verdict(case.item, last.case, check, last.seen, faults, differences=(misstep,))
