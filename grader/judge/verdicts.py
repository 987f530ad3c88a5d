"""Gives each check its verdict: what, if anything, went wrong in it."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from grader.cases import Case, Check, output_lines
from grader.judge.answers import AnswerMatch, match_answer, same
from grader.judge.output import Difference, first_difference
from grader.run.observations import Observation, Run
from grader.suite.records import Problem
from grader.values import untag

# A fault is one of these, a stop such as "timeout", or "key:" and the name of a key.
WRONG_ANSWER = "wrong_answer"
WRONG_OUTPUT = "wrong_output"
WRONG_TYPE = "wrong_type"
WRONG_CHANGES = "wrong_changes"
CHANGED_ARGUMENTS = "changed_arguments"
EXTRA_OUTPUT = "extra_output"
USES_BOX_VARIABLE = "uses_box_variable"
KEPT_STATE = "kept_state"
FLOAT_FOR_INT = "float_for_int"
# With no other fault than these, an answer's logic is right.
OF_FORM = frozenset({WRONG_TYPE, EXTRA_OUTPUT, KEPT_STATE})


class Verdict(NamedTuple):
    item: str  # empty for a probe
    case: Case
    check: Check
    observation: Observation
    faults: tuple[str, ...] = ()
    stands_for: str | None = None  # the accepted answer that the value is, perhaps in a wrong form
    notes: tuple[str, ...] = ()  # the same names as faults, where they cost nothing
    difference: Difference | None = None

    @property
    def call(self) -> Check | None:
        """None for the check of a script's whole output."""
        return self.check if self.check.packed else None

    @property
    def hidden(self) -> bool:
        return self.case.hidden

    @property
    def has_stopped(self) -> bool:
        """Whether it stopped where it should have gone on."""
        return self.observation.stop in self.faults


class Judge:
    def __init__(self, problem: Problem, runs: Sequence[Run] = ()) -> None:
        """`runs` are all that a program gave, where one answer's meaning depends on the others."""
        self.key_order = problem.key_order
        self.graded_keys = tuple(str(i.subject) for i in problem.rubric if i.checks == "key")
        free = problem.kind.free_unless_graded - {item.checks for item in problem.rubric}
        of_aspect = {"unchanged": CHANGED_ARGUMENTS, "output": EXTRA_OUTPUT}
        self.free = {FLOAT_FOR_INT, *(of_aspect[aspect] for aspect in free)}
        self.only_prints_arguments = problem.kind.only_prints_arguments
        # None may be a slip for False or 0, but not from a function that returns nothing else.
        self.only_returns_none = {seen.value for run in runs for seen in run} - {""} == {"null"}

    def case(self, case: Case, run: Run) -> list[Verdict]:
        if run[0].stop == "unrun":
            # It may have been skipped for another item's hang, which has been charged there.
            is_charged = all(check.item == case.item for check in case.checks)
            return [Verdict(case.item, case, case.checks[-1], run[0], ("unrun",))] * is_charged
        if not case.runs_script:
            return list(map(self.call, repeat(case), case.checks, run))
        calls, end = [seen for seen in run if not seen.ends_script], run[-1]
        verdicts = []
        for check, seen in zip(case.calls, calls, strict=False):
            if seen.given not in ("", check.given):
                break  # The script has asked something else, so only its output can be judged.
            verdicts.append(verdict := self.call(case, check, seen))
            left_wrong = not {WRONG_CHANGES, CHANGED_ARGUMENTS}.isdisjoint(verdict.faults)
            if seen.stop or seen.is_costly or left_wrong:
                return verdicts  # What follows starts from the wrong place, so it does not count.
        if calls and calls[-1].stop:
            end = end._replace(stop=calls[-1].stop, error=calls[-1].error)
        explained = any({*verdict.faults} - {EXTRA_OUTPUT} for verdict in verdicts)
        made_its_calls = len(calls) == len(verdicts) == len(case.calls)
        return [*verdicts, self._script(case, end, made_its_calls, explained)]

    def call(self, case: Case, check: Check, seen: Observation) -> Verdict:
        item = check.item
        if seen.stop and not (check.exits and seen.stop == "exited_early"):
            return Verdict(item, case, check, seen, (seen.stop,))
        is_plain = not (seen.printed or check.lines or check.exits)
        if is_plain and seen.value in check.accepted and seen.after == check.after:
            return Verdict(item, case, check, seen, (), seen.value)
        match = self._match(check, seen)
        found = [f"key:{key}" for key in match.wrong_keys]
        if match.answer is None:
            found.append(WRONG_ANSWER)
        if not _left_right(check, seen, self.only_prints_arguments):
            found.append(WRONG_CHANGES if check.after else CHANGED_ARGUMENTS)
        found += [WRONG_TYPE] * match.wrong_type + [FLOAT_FOR_INT] * match.float_for_int
        difference = None if check.lines is None else first_difference(check.lines, seen.printed)
        if difference:
            found.append(WRONG_OUTPUT)
        elif check.lines is None and seen.printed:
            is_the_references = output_lines(seen.printed) == output_lines(check.printed)
            found += [] if check.printed and is_the_references else [EXTRA_OUTPUT]
        faults = tuple(fault for fault in found if fault not in self.free)
        notes = tuple(fault for fault in found if fault in self.free)
        return Verdict(item, case, check, seen, faults, match.answer, notes, difference)

    def _match(self, check: Check, seen: Observation) -> AnswerMatch:
        if check.exits:
            exits_alike = seen.stop and seen.is_failure == (check.exits == "failure")
            return AnswerMatch(check.accepted[0] if exits_alike else None)
        if self.only_returns_none and "null" not in check.accepted:
            return AnswerMatch(None)
        match = match_answer(seen.value, check.accepted, self.key_order, self.graded_keys)
        if match.answer is None and seen.plain:
            match = match_answer(seen.plain, check.accepted, self.key_order, self.graded_keys)
            # Nearly any text would pass for None, and an object's is no attempt at that.
            is_meant = match.answer is not None and (
                match.answer != "null" or seen.plain == '"None"'
            )
            return (
                AnswerMatch(match.answer, True, match.wrong_keys) if is_meant else AnswerMatch(None)
            )
        return match

    def probe(self, plain: Verdict, seen: Observation) -> Verdict:
        """Held against the student's own plain answer, so that no other mistake counts again."""
        faults: tuple[str, ...] = ()
        if seen.stop == "unrun":
            faults = ("unrun",)
        elif seen[:3] != plain.observation[:3]:
            # A program that picks among ties at random differs, and is right all the same.
            verdict = self.call(plain.case, plain.check, seen)
            faults = (USES_BOX_VARIABLE,) if set(verdict.faults) - set(plain.faults) else ()
        return Verdict("", plain.case, plain.check, seen, faults)

    def _script(
        self, case: Case, end: Observation, made_its_calls: bool, explained: bool
    ) -> Verdict:
        check = case.checks[-1]
        lines = check.lines or ()
        difference = first_difference(lines, end.answer)
        # Whoever did the printing, a script whose whole output is right has answered.
        is_right = not first_difference(lines, end.output) if end.printed else not difference
        # Once it has printed its answer, a script may exit, or wait for Enter.
        leaves = end.stop == "exited_early" and (end.output or not lines or check.exits)
        has_answered = is_right or not difference or (leaves and not case.calls)
        faults = []
        if end.stop and not ((end.waits_for_enter or leaves) and has_answered):
            faults.append(end.stop)
        elif check.exits and not end.is_failure:
            faults.append(WRONG_OUTPUT)
        elif not is_right:
            faults += [EXTRA_OUTPUT] if end.printed else []
            if (difference and not explained) or not (made_its_calls or end.printed or explained):
                # The value was right and yet prints otherwise, as 3.0 or an OrderedDict does.
                at_answer = (
                    difference and difference.expected and difference.expected.call is not None
                )
                faults.append(WRONG_TYPE if made_its_calls and at_answer else WRONG_OUTPUT)
        return Verdict(case.item, case, check, end, tuple(faults), difference=difference)


def _left_right(check: Check, seen: Observation, in_any_sequence: bool) -> bool:
    if seen.after == check.after or seen.stop:
        return True
    actual, expected = seen.after or seen.given or check.given, check.after or check.given
    return actual == expected or same(untag(actual), untag(expected), in_any_sequence)
