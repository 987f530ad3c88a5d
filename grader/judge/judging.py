"""Holds what was observed against each check, and gives the verdict."""

from collections.abc import Sequence
from itertools import count, repeat

from grader.cases import Case, Check
from grader.judge.channels import CHANNELS
from grader.judge.channels.base import CannotTell, Difference, StepRun
from grader.judge.channels.ending import EndingDifference, ends_alike
from grader.judge.channels.holding import channels_under
from grader.judge.faults import (
    CANNOT_TELL,
    CHANGED_ARGUMENTS,
    EXTRA_OUTPUT,
    FLOAT_FOR_INT,
    OF_FORM,
    UNASKED_VALUE,
    WRONG_ANSWER,
    WRONG_ENDING,
    WRONG_TYPE,
)
from grader.judge.prompts import Habits
from grader.judge.verdicts import Verdict
from grader.run.observations import Observation, Run
from grader.suite.guide import HoldsHook, SameHook
from grader.suite.records import Problem, topic_of


class Judge:
    """Every step of every kind of problem is judged by `step`. A kind may add to what follows."""

    # What only earns a note unless the rubric has an item for it, by that item's `checks`.
    free_unless_graded: tuple[tuple[str, str], ...] = (
        ("unchanged", CHANGED_ARGUMENTS),
        ("output", EXTRA_OUTPUT),
    )

    def __init__(
        self,
        problem: Problem,
        runs: Sequence[Run] = (),
        same: SameHook | None = None,
        holds: HoldsHook | None = None,
    ) -> None:
        """`runs` are all that a program gave, where one answer's meaning depends on the others."""
        self.problem, self.same, self.holds = problem, same, holds
        graded: set[str] = {item.checks for item in problem.rubric}
        graded |= {"unchanged"} if problem.compare.arguments in ("changed", "unchanged") else set()
        self.free = {FLOAT_FOR_INT, *(f for a, f in self.free_unless_graded if a not in graded)}
        self.only_returns_none = {seen.value for run in runs for seen in run} - {""} == {"null"}
        self.habits = Habits(runs, problem.cases)

    def cases(self, cases: Sequence[Case], runs: Sequence[Run]) -> list[Verdict]:
        """Only a case in which something differs is looked at closely."""
        verdicts = []
        for case, run in zip(cases, runs, strict=True):
            check, seen = case.checks[-1], run[-1]
            if case.steps[0].action == "call" and _is_plainly_right(check, seen):
                verdicts.append(Verdict(check.item, case, check, seen))
            else:
                verdicts += self.case(case, run)
        return verdicts

    def case(self, case: Case, run: Run) -> list[Verdict]:
        """A verdict for each of the case's checks that counts on its own."""
        return [self.whole_case(case, run)]

    def whole_case(self, case: Case, run: Run) -> Verdict:
        has_statements = case.action == "statement"
        if run[0].stop == "unrun":
            steps = run if has_statements else ()
            return Verdict(case.item, case, case.checks[-1], run[0], ("unrun",), run=steps)
        if not has_statements:
            return self.step(case, case.checks[-1], run[-1])
        # A case is one check, however many steps it has. Its first wrong step speaks for it.
        verdicts = list(map(self.step, repeat(case), case.checks, run, count()))
        gravity = [
            (
                bool({*v.faults} - OF_FORM - {CANNOT_TELL}),
                bool(v.cannot_tell),
                bool(v.faults),
                bool(v.notes),
            )
            for v in verdicts
        ]
        number = gravity.index(max(gravity)) if any(max(gravity)) else len(verdicts) - 1
        return verdicts[number]._replace(run=run, step=number)

    def step(self, case: Case, check: Check, seen: Observation, number: int = 0) -> Verdict:
        if _is_plainly_right(check, seen):
            return Verdict(check.item, case, check, seen)
        step = self.step_run(case, check, seen, number)
        # A script that stops has still printed something, which its example shows.
        may_answer = not seen.stop or seen.ends_script or not check.returns
        may_answer &= not self.problem.is_by_hand
        channels = channels_under(self.holds, step) if self.holds else CHANNELS
        outcomes = [each for compare in channels for each in compare(step)] if may_answer else []
        differences = [each for each in outcomes if isinstance(each, Difference)]
        found = list(dict.fromkeys(fault for each in differences for fault in each.faults))
        if seen.stop and not self.may_stop(step, [f for f in found if f != WRONG_ENDING]):
            differences[:0] = [] if check.returns else [EndingDifference(step, (seen.stop,))]
            return Verdict(check.item, case, check, seen, (seen.stop,), (), tuple(differences))
        reason = next((each.reason for each in outcomes if isinstance(each, CannotTell)), "")
        found = self._with_unasked_value(step, found)
        reason *= (OF_FORM | self.free).issuperset(found)  # A check that has failed is settled.
        found += [CANNOT_TELL] * bool(reason)
        faults = tuple(fault for fault in found if fault not in self.free)
        notes = tuple(fault for fault in found if fault in self.free)
        return Verdict(check.item, case, check, seen, faults, notes, tuple(differences), reason)

    def step_run(self, case: Case, check: Check, seen: Observation, number: int) -> StepRun:
        of_all_runs = self.only_returns_none, self.habits
        return StepRun(self.problem, case, check, seen, number, self.same, *of_all_runs)

    def may_stop(self, step: StepRun, faults: Sequence[str]) -> bool:
        """Whether its stop is a way of ending, and no fault in itself. `faults` are its others."""
        check, seen = step.check, step.seen
        if seen.waits_for_enter:
            return OF_FORM.issuperset(faults)
        if seen.stop == "exited_early":  # Once a script has answered, it may exit.
            has_answered = seen.output or seen.captured or check.raises or not faults
            return bool(check.exits or (seen.ends_script and has_answered))
        return ends_alike(check, seen)

    def probed(self, plain: Verdict, seen: Observation) -> Verdict:
        """The verdict on a generated call that has been repeated as one of the problem's probes."""
        return self.step(plain.case, plain.check, seen)

    def never_answers(self, verdicts: Sequence[Verdict]) -> bool:
        """Whether the program earns nothing, although some of its checks have passed."""
        return False

    def _with_unasked_value(self, step: StepRun, found: list[str]) -> list[str]:
        """Where the reference never returns a value, doing so is only a slip."""
        procedures = self.problem.procedures
        if procedures and topic_of(step.case.steps[step.number]) in procedures:
            rest = [fault for fault in found if fault not in (WRONG_ANSWER, WRONG_TYPE)]
            if rest != found and (OF_FORM | self.free).issuperset(rest):
                return [UNASKED_VALUE, *rest]
        return found


def _is_plainly_right(check: Check, seen: Observation) -> bool:
    """The accepted value, with nothing else to compare. Nearly every check ends here."""
    return (
        seen.value in check.accepted
        and seen.after == check.after
        and not (seen.stop or seen.printed or seen.captured or seen.doubts)
        and not (check.lines or check.captured or check.exits or check.raises)
    )
