"""Holds what was observed against each check, and gives the verdict."""

from collections.abc import Sequence
from itertools import count, repeat

from grader.cases import FAILS, Case, Check, Compare, output_lines
from grader.judge.answers import AnswerMatch, match_answer, same, same_classes
from grader.judge.effects import Effects, FileDifference, SameHook
from grader.judge.output import Difference, first_difference
from grader.judge.verdicts import (
    CHANGED_ARGUMENTS,
    EXTRA_OUTPUT,
    FLOAT_FOR_INT,
    OF_FORM,
    UNASKED_VALUE,
    USES_BOX_VARIABLE,
    WEAK_TESTS,
    WRONG_ANSWER,
    WRONG_CHANGES,
    WRONG_ENDING,
    WRONG_FILE,
    WRONG_FORM,
    WRONG_OUTPUT,
    WRONG_TYPE,
    Verdict,
)
from grader.run.observations import Observation, Run
from grader.suite.records import Problem, topic_of
from grader.values import untag


class Judge:
    def __init__(
        self, problem: Problem, runs: Sequence[Run] = (), hook: SameHook | None = None
    ) -> None:
        """`runs` are all that a program gave, where one answer's meaning depends on the others."""
        self.effects, self.compare = Effects(problem, hook), problem.compare
        self.key_order, self.procedures = problem.key_order, problem.procedures
        self.graded_keys = tuple(str(i.subject) for i in problem.rubric if i.checks == "key")
        free = problem.kind.free_unless_graded - {item.checks for item in problem.rubric}
        free -= {"unchanged"} if self.compare.arguments else set()
        of_aspect = {"unchanged": CHANGED_ARGUMENTS, "output": EXTRA_OUTPUT}
        self.free = {FLOAT_FOR_INT, *(of_aspect[aspect] for aspect in free)}
        self.only_prints_arguments = problem.kind.only_prints_arguments
        # None may be a slip for False or 0, but not from a function that returns nothing else.
        self.only_returns_none = {seen.value for run in runs for seen in run} - {""} == {"null"}

    def case(self, case: Case, run: Run) -> list[Verdict]:
        if case.action == "call" and _is_plainly_right(check := case.checks[0], run[0]):
            return [Verdict(check.item, case, check, run[0], (), run[0].value)]
        if run[0].stop == "unrun":
            # It may have been skipped for another item's hang, which has been charged there.
            is_charged = all(check.item == case.item for check in case.checks)
            return [self.whole_case(case, run)] * is_charged
        if not case.runs_script or self.effects.is_thorough:
            return [self.whole_case(case, run)]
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

    def whole_case(self, case: Case, run: Run) -> Verdict:
        """For any case but a boxed script's, which has a verdict for each call too."""
        if run[0].stop == "unrun":
            steps = run if case.action == "statement" else ()
            return Verdict(case.item, case, case.checks[-1], run[0], ("unrun",), run=steps)
        if case.action == "statement":
            return self._of_steps(case, run)
        if not case.runs_script:
            return self.call(case, case.checks[0], run[0])
        if self.effects.is_thorough:
            return self._whole_program(case, run[-1])
        return self._script(case, run[-1], made_its_calls=True, explained=False)

    def _of_steps(self, case: Case, run: Run) -> Verdict:
        """A case is one check, however many steps it has. Its first wrong step speaks for it."""
        if len(run) == len(case.checks) and all(map(_is_plainly_right, case.checks, run)):
            return self.call(case, case.checks[-1], run[-1])._replace(run=run, step=len(run) - 1)
        steps = list(map(self.call, repeat(case), case.checks, run, count()))
        gravity = [(not OF_FORM.issuperset(v.faults), bool(v.faults), bool(v.notes)) for v in steps]
        worst = max(gravity)
        number = gravity.index(worst) if any(worst) else len(steps) - 1
        return steps[number]._replace(run=run, step=number)

    def call(self, case: Case, check: Check, seen: Observation, step: int = 0) -> Verdict:
        item, effects = check.item, self.effects
        if check.accepted == FAILS and case.action == "suite":
            return Verdict(item, case, check, seen, () if seen.stop else (WEAK_TESTS,))
        may_stop = seen.stop == "exited_early" if check.exits else effects.ends_alike(check, seen)
        if seen.stop and not may_stop:
            return Verdict(item, case, check, seen, (seen.stop,))
        if _is_plainly_right(check, seen):
            return Verdict(item, case, check, seen, (), seen.value)
        printed, message = effects.output_and_message(check, seen, seen.printed)
        match = (
            self._match(check, seen) if effects.says_alike(check, message) else AnswerMatch(None)
        )
        found = [f"key:{key}" for key in match.wrong_keys]
        if match.answer is None:
            found.append(WRONG_ANSWER)
        if not self._left_right(check, seen):
            found.append(WRONG_CHANGES if check.after else CHANGED_ARGUMENTS)
        found += [WRONG_TYPE] * match.wrong_type + [FLOAT_FOR_INT] * match.float_for_int
        difference = (
            None if check.lines is None else effects.output_difference(case, check, printed)
        )
        file = effects.file_difference(case, check, seen)
        found += _faults_of(difference, file)
        if check.lines is None and printed:
            is_the_references = output_lines(printed) == output_lines(check.printed)
            found += [] if check.printed and is_the_references else [EXTRA_OUTPUT]
        if self.procedures and check.returns and topic_of(case.steps[step]) in self.procedures:
            rest = [fault for fault in found if fault not in (WRONG_ANSWER, WRONG_TYPE)]
            if rest != found and (OF_FORM | self.free).issuperset(rest):
                match, found = AnswerMatch("null"), [UNASKED_VALUE, *rest]
        faults = tuple(fault for fault in found if fault not in self.free)
        notes = tuple(fault for fault in found if fault in self.free)
        return Verdict(item, case, check, seen, faults, match.answer, notes, difference, file)

    def _match(self, check: Check, seen: Observation) -> AnswerMatch:
        if not check.returns:
            return AnswerMatch(check.accepted[0] if self.effects.ends_alike(check, seen) else None)
        if self.only_returns_none and "null" not in check.accepted:
            return AnswerMatch(None)
        given, wanted = seen.plain or seen.value, check.plain or check.accepted[0]
        if (hook := self.effects.hook) and wanted not in (given, "null"):
            return AnswerMatch(check.accepted[0] if hook(untag(wanted), untag(given)) else None)
        if check.plain:  # Such as a Fraction, whose tag says only what class it is of.
            match = match_answer(given, (wanted,), (), (), self.compare)
            is_other_class = match.wrong_type or not same_classes(seen.value, check.accepted[0])
            return AnswerMatch(check.accepted[0], is_other_class) if match.answer else match
        keys = self.key_order, self.graded_keys
        match = match_answer(seen.value, check.accepted, *keys, self.compare)
        if match.answer is None and seen.plain:
            match = match_answer(seen.plain, check.accepted, *keys, self.compare)
            # Nearly any text would pass for None, and an object's is no attempt at that.
            is_meant = match.answer is not None and (
                match.answer != "null" or seen.plain == '"None"'
            )
            return (
                AnswerMatch(match.answer, True, match.wrong_keys) if is_meant else AnswerMatch(None)
            )
        return match

    def _left_right(self, check: Check, seen: Observation) -> bool:
        if seen.after == check.after or seen.stop or self.compare.arguments == "either":
            return True
        actual, expected = seen.after or seen.given or check.given, check.after or check.given
        numbers_only = Compare(tolerance=self.compare.tolerance if check.after else None)
        return actual == expected or same(
            untag(actual), untag(expected), self.only_prints_arguments, numbers_only
        )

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
        difference = first_difference(lines, end.answer, self.compare)
        # Whoever did the printing, a script whose whole output is right has answered.
        is_right = (
            not first_difference(lines, end.output, self.compare) if end.printed else not difference
        )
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

    def _whole_program(self, case: Case, end: Observation) -> Verdict:
        """A script with no boxes, whose ending and files are part of its answer."""
        check, effects = case.checks[-1], self.effects
        output, message = effects.output_and_message(check, end, end.answer)
        difference = effects.output_difference(case, check, output)
        file = effects.file_difference(case, check, end)
        found = _faults_of(difference, file)
        has_answered = end.output or end.written or not check.returns or not found
        may_stop = effects.ends_alike(check, end) or (end.is_leaving and has_answered)
        if (end.stop and not may_stop) or (end.waits_for_enter and not OF_FORM.issuperset(found)):
            return Verdict(case.item, case, check, end, (str(end.stop),), difference=difference)
        ends_well = not end.is_failure if check.returns else effects.ends_alike(check, end)
        if not (ends_well and effects.says_alike(check, message)):
            found.append(WRONG_ENDING)
        return Verdict(case.item, case, check, end, tuple(found), difference=difference, file=file)


def _is_plainly_right(check: Check, seen: Observation) -> bool:
    """The accepted value, with nothing else to compare. Nearly every check ends here."""
    return (
        seen.value in check.accepted
        and seen.after == check.after
        and not (seen.stop or seen.printed or seen.written)
        and not (check.lines or check.written or check.plain or check.exits or check.raises)
    )


def _faults_of(output: Difference | None, file: FileDifference | None) -> list[str]:
    found = [WRONG_FORM if output.is_slip else WRONG_OUTPUT] if output else []
    if file:
        found.append(WRONG_FORM if file.difference and file.difference.is_slip else WRONG_FILE)
    return list(dict.fromkeys(found))
