"""A run of a boxed script has a verdict for each of its calls, and then one for its output."""

from collections.abc import Sequence

from grader.cases import Case, Check
from grader.judge.channels.base import StepRun
from grader.judge.channels.screen import ScreenDifference
from grader.judge.faults import (
    CHANGED_ARGUMENTS,
    EXTRA_OUTPUT,
    USES_BOX_VARIABLE,
    WRONG_CHANGES,
    WRONG_ENDING,
    WRONG_OUTPUT,
    WRONG_TYPE,
)
from grader.judge.judging import Judge
from grader.judge.verdicts import Verdict
from grader.run.observations import Observation, Run


class BoxedJudge(Judge):
    free_unless_graded = ()  # A stray print and a changed argument both show in the output.

    def case(self, case: Case, run: Run) -> list[Verdict]:
        if run[0].stop == "unrun" and any(check.item != case.item for check in case.checks):
            return []  # It may have been skipped for another item's hang, which is charged there.
        if run[0].stop == "unrun" or not case.runs_script:
            return [self.whole_case(case, run)]
        calls, end = [seen for seen in run if not seen.ends_script], run[-1]
        verdicts = []
        for check, seen in zip(case.calls, calls, strict=False):
            if seen.given not in ("", check.given):
                break  # The script has asked something else, so only its output can be judged.
            verdicts.append(verdict := self.step(case, check, seen))
            left_wrong = not {WRONG_CHANGES, CHANGED_ARGUMENTS}.isdisjoint(verdict.faults)
            if seen.stop or seen.is_costly or left_wrong:
                return verdicts  # What follows starts from the wrong place, so it does not count.
        if calls and calls[-1].stop:
            end = end._replace(stop=calls[-1].stop, error=calls[-1].error)
        summary = self.step(case, case.checks[-1], end)
        made_its_calls = len(calls) == len(verdicts) == len(case.calls)
        if summary.has_stopped or not summary.faults:
            return [*verdicts, summary]
        # One fault is charged once. An answer that `same` has accepted may print differently too.
        is_explained = any({*verdict.faults} - {EXTRA_OUTPUT} for verdict in verdicts)
        screen, faults = summary.difference(ScreenDifference), summary.faults
        if is_explained or (self.same and made_its_calls and _is_at_an_answer(screen)):
            faults = tuple(fault for fault in faults if fault in (EXTRA_OUTPUT, WRONG_ENDING))
        elif screen and made_its_calls and _is_at_an_answer(screen):
            # The value was right and yet prints otherwise, as 3.0 or an OrderedDict does.
            faults = tuple(WRONG_TYPE if fault in screen.faults else fault for fault in faults)
        return [*verdicts, summary._replace(faults=faults)]

    def step(self, case: Case, check: Check, seen: Observation, number: int = 0) -> Verdict:
        if check.accepted:
            return super().step(case, check, seen, number)
        # The task is the function, so once the script has answered it may exit with any status.
        seen = seen._replace(is_failure=seen.is_failure and not check.returns)
        return super().step(case, check, seen, number)._replace(is_summary=True)

    def step_run(self, case: Case, check: Check, seen: Observation, number: int) -> StepRun:
        step = super().step_run(case, check, seen, number)
        return step if check.accepted else step._replace(same=None)  # The hook is about values.

    def may_stop(self, step: StepRun, faults: Sequence[str]) -> bool:
        has_left_too_soon = step.seen.is_leaving and step.case.calls and WRONG_OUTPUT in faults
        return super().may_stop(step, faults) and not (step.seen.ends_script and has_left_too_soon)

    def probed(self, plain: Verdict, seen: Observation) -> Verdict:
        """Held against the student's own plain answer, so that no other mistake counts again."""
        faults: tuple[str, ...] = ()
        if seen.stop == "unrun":
            faults = ("unrun",)
        elif seen.gist != plain.observation.gist:
            # A program that picks among ties at random differs, and is right all the same.
            verdict = self.step(plain.case, plain.check, seen)
            faults = (USES_BOX_VARIABLE,) if set(verdict.faults) - set(plain.faults) else ()
        return Verdict("", plain.case, plain.check, seen, faults)

    def never_answers(self, verdicts: Sequence[Verdict]) -> bool:
        """A script that always stops before any answer earns nothing, whatever its calls give."""
        scripts = [v for v in verdicts if v.case.runs_script and v.faults != ("unrun",)]
        return bool(scripts) and all(
            v.faults in (("exited_early",), ("died",)) or (not v.call and "exception" in v.faults)
            for v in scripts
        )


def _is_at_an_answer(screen: ScreenDifference | None) -> bool:
    return bool(screen and screen.line.expected and screen.line.expected.call is not None)
