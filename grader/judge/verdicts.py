"""Gives each check its verdict: what, if anything, went wrong in it."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.assignment.suite import Call, Case, Problem
from grader.judge.answers import read_answer, same
from grader.judge.output import Difference, first_difference
from grader.run.attempt import Attempt
from grader.run.outcomes import Outcome, ScriptRun
from grader.tagging import tag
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


class Verdict(NamedTuple):
    item: str
    call: Call | None  # None for the check of a script's whole output
    outcome: Outcome
    faults: tuple[str, ...] = ()
    meant: str | None = None  # the accepted answer that the value stands for
    notes: tuple[str, ...] = ()  # the same names as faults, where they cost nothing
    case: Case | None = None
    difference: Difference | None = None

    @property
    def hidden(self) -> bool:
        return self.case is not None and self.case.hidden


class Judge:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.graded_keys = tuple(str(i.subject) for i in problem.rubric if i.checks == "key")
        aspects = {item.checks for item in problem.rubric}
        # In a script both show in the output. In a bare function they cost only if the rubric says.
        self.free = {
            fault
            for fault, aspect in ((CHANGED_ARGUMENTS, "unchanged"), (EXTRA_OUTPUT, "output"))
            if problem.boxes is None and aspect not in aspects
        } | {FLOAT_FOR_INT}

    def call(self, call: Call, outcome: Outcome, case: Case | None = None) -> Verdict:
        if outcome.stop:
            return Verdict(call.item, call, outcome, (outcome.stop,), case=case)
        if outcome.value in call.accepted and outcome.after == call.after and not outcome.printed:
            return Verdict(call.item, call, outcome, (), outcome.value, (), case)
        reading = read_answer(
            outcome.value, call.accepted, self.problem.key_order, self.graded_keys
        )
        found = [f"key:{key}" for key in reading.wrong_keys]
        if reading.answer is None:
            found.append(WRONG_ANSWER)
        if not _left_right(call, outcome):
            found.append(WRONG_CHANGES if call.after else CHANGED_ARGUMENTS)
        found += [WRONG_TYPE] * reading.wrong_type + [EXTRA_OUTPUT] * bool(outcome.printed)
        found += [FLOAT_FOR_INT] * reading.float_for_int
        faults = tuple(fault for fault in found if fault not in self.free)
        notes = tuple(fault for fault in found if fault in self.free)
        return Verdict(call.item, call, outcome, faults, reading.answer, notes, case)

    def attempt(self, attempt: Attempt) -> list[Verdict]:
        problem = self.problem
        verdicts = list(map(self.call, problem.generated, attempt.generated))
        for index, outcome in enumerate(attempt.afresh):
            if outcome != attempt.generated[index]:
                alone = self.call(problem.generated[index], outcome)
                if set(verdicts[index].faults) - set(alone.faults):
                    alone = alone._replace(faults=(*alone.faults, KEPT_STATE))
                verdicts[index] = alone
        probed = [
            self.probe(verdicts[probe.call], outcome)
            for probe, outcome in zip(problem.probes, attempt.probes, strict=True)
            if not verdicts[probe.call].outcome.stop
        ]
        for case, run in zip(problem.cases, attempt.cases, strict=True):
            verdicts += self.case(case, run)
        return verdicts + probed

    def probe(self, plain: Verdict, outcome: Outcome) -> Verdict:
        """Held against the student's own plain answer, so that no other mistake counts again."""
        faults: tuple[str, ...] = ()
        if outcome.stop == "unrun":
            faults = ("unrun",)
        elif outcome[:3] != plain.outcome[:3] and plain.call:
            # A program that picks among ties at random differs, and is right all the same.
            verdict = self.call(plain.call, outcome)
            faults = (USES_BOX_VARIABLE,) if set(verdict.faults) - set(plain.faults) else ()
        return Verdict("", plain.call, outcome, faults)

    def case(self, case: Case, run: ScriptRun) -> Iterator[Verdict]:
        if run.end.stop == "unrun" and any(call.item != case.item for call in case.calls):
            return  # It was skipped for another item's hang, which has been charged there.
        explained = False
        for call, outcome in zip(case.calls, run.calls, strict=False):
            verdict = self.call(call, outcome, case)
            yield verdict
            if outcome.stop or {WRONG_CHANGES, CHANGED_ARGUMENTS} & {*verdict.faults}:
                return  # What follows starts from the wrong place, and would be charged again.
            explained |= bool({*verdict.faults} - {EXTRA_OUTPUT})
        if case.stdin is not None:
            yield self.output(case, run, explained)

    def output(self, case: Case, run: ScriptRun, explained: bool) -> Verdict:
        end = run.end
        difference = first_difference(case.lines, end.text)
        complete = bool(end.value) and len(run.calls) == len(case.calls)
        faults = [EXTRA_OUTPUT] if end.printed and not end.stop else []
        # Once it has printed its answer, a plain script may exit(), or wait for Enter.
        waits = end.error is not None and end.error.type_name == "EOFError" and not difference
        leaves = end.stop == "exited_early" and (end.text or not case.lines)
        finished = (waits or leaves) and not case.calls
        if end.stop and not finished:
            faults.append(end.stop)
        elif not complete or (difference and not explained):
            # The value was right and yet prints otherwise, as 3.0 or an OrderedDict does.
            at_answer = difference and difference.expected and difference.expected.call is not None
            faults.append(WRONG_TYPE if complete and at_answer else WRONG_OUTPUT)
        meant = None if difference or not complete else case.expected_output
        return Verdict(case.item, None, end, tuple(faults), meant, (), case, difference)


def _left_right(call: Call, outcome: Outcome) -> bool:
    if outcome.after == call.after:
        return True
    before = tag(call.args)
    actual, expected = outcome.after or before, call.after or before
    return actual == expected or same(untag(actual), untag(expected))
