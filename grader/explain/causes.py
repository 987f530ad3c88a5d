"""Sorts wrong answers and crashes by cause, and gives each cause an example and a line."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from grader.assignment.spec import Mistake
from grader.cases import Case
from grader.explain.errors import is_raised_on_purpose
from grader.explain.failures import describe_failure, prints_its_answer, reason_in_the_code
from grader.explain.naming import MistakeForm, Namer
from grader.explain.patterns import common_ground
from grader.explain.replays import REPLAY, recording
from grader.explain.returns import definition_line, is_untouched
from grader.explain.shrinking import shrink
from grader.findings import Finding
from grader.inquiry import Inquiry
from grader.judge.faults import OF_FORM, WRONG_DRAWING
from grader.judge.verdicts import Verdict, answer_given
from grader.repair.locating import Location, Locator

MOST_CAUSES = 3
# These have a line of their own: the return, and the one that drew the first wrong stroke.
_OWN_LINE = ("wrong_type", WRONG_DRAWING)
Test = Callable[[Verdict], bool]


def crash_site(verdict: Verdict) -> tuple[str, int | None] | None:
    error = verdict.observation.error
    if not (error and verdict.has_stopped):
        return None
    is_one_everywhere = error.type_name == "NameError"
    return (error.message, None) if is_one_everywhere else (error.type_name, error.line)


class Causes:
    def __init__(
        self, inquiry: Inquiry, verdicts: Sequence[Verdict], gives_one_answer: bool = False
    ) -> None:
        """`verdicts` are public, all of calls, of steps or of scripts, and smallest first."""
        self.inquiry, self.gives_one_answer = inquiry, gives_one_answer
        self.failing = [v for v in verdicts if inquiry.is_logic_failure(v)]
        self.passing = [
            v for v in verdicts if not v.has_stopped and not inquiry.is_logic_failure(v)
        ]

    def findings(self) -> Iterator[Finding]:
        wrong = [v for v in self.failing if not v.has_stopped]
        printing = [v for v in wrong if prints_its_answer(self.inquiry, v)]
        if len(printing) * 2 > len(wrong):
            yield self._prints_instead(printing)
            yield from self._crashes([v for v in self.failing if v.has_stopped])
            return
        is_constant = self.gives_one_answer and len(wrong) > 1
        if is_constant and wrong == self.failing:
            yield self._constant(wrong)
            return
        unnamed = self.failing
        # Any two mistakes that between them miss everything would predict a constant.
        if (
            self.inquiry.guide.mistakes
            and self.failing
            and self.failing[0].call
            and not is_constant
        ):
            namer = Namer(self.inquiry)
            # A crash that no mistake predicts need not hide the reason for the wrong answers.
            for failing in [self.failing, wrong][: 1 + (0 < len(wrong) < len(self.failing))]:
                if mistakes := namer.name(failing, self.passing):
                    yield from (self._named(namer, mistakes, made, failing) for made in mistakes)
                    unnamed = [v for v in self.failing if v.has_stopped and failing is wrong]
                    break
        yield from self._crashes([v for v in unnamed if v.has_stopped])
        yield from self._wrong_answers([v for v in unnamed if not v.has_stopped])

    def _prints_instead(self, printing: Sequence[Verdict]) -> Finding:
        example = shrink(self.inquiry, printing[0], lambda v: prints_its_answer(self.inquiry, v))
        return self._finding(example, Location(None), [], None)._replace(failures=len(printing))

    def _constant(self, wrong: Sequence[Verdict]) -> Finding:
        inquiry = self.inquiry
        example = shrink(inquiry, wrong[0], inquiry.is_logic_failure)
        location = self._locator(example, wrong, self._is_right).locate()
        result = self._finding(example, location if location.lead else Location(None), [], None)
        message = f"{result.message} It gives that same answer in every check."
        result = result._replace(failures=len(wrong), message=message)
        if is_untouched(inquiry):
            return result._replace(title="Not started yet", mistake=None, hint=None)
        return result if result.mistake else result._replace(title="Always the same answer")

    def _is_right(self, verdict: Verdict) -> bool:
        return not self.inquiry.is_logic_failure(verdict)

    def _named(
        self,
        namer: Namer,
        mistakes: Sequence[MistakeForm],
        made: MistakeForm,
        failing: Sequence[Verdict],
    ) -> Finding:
        others = [other for other in mistakes if other is not made]

        def is_mended(verdict: Verdict) -> bool:
            return self._is_right(verdict) or bool(others and namer.predicts(others, verdict))

        own = [v for v in failing if not is_mended(v)] if others else list(failing)
        own = own or list(failing)
        # The clearest example is one that this mistake explains with no help from the others.
        alone = next((v for v in own if not others or namer.predicts([made], v)), None)
        needed = [made] if alone else mistakes

        def shows_it(verdict: Verdict) -> bool:
            is_predicted = namer.predicts(needed, verdict)
            return not is_mended(verdict) and (not others if is_predicted is None else is_predicted)

        example = shrink(self.inquiry, alone or own[0], shows_it)
        location = self._locator(example, own, is_mended).locate(
            made.mistake.look_at, _crash_line(example)
        )
        return self._finding(example, location, own, made.mistake)

    def _crashes(self, crashes: Sequence[Verdict]) -> Iterator[Finding]:
        for site in list(dict.fromkeys(map(crash_site, crashes)))[:MOST_CAUSES]:
            own = [v for v in crashes if crash_site(v) == site]
            example = shrink(self.inquiry, own[0], lambda v, site=site: crash_site(v) == site)  # type: ignore[misc]
            # With no frame of the student's, the call itself failed: the parameters do not fit.
            location = Location(
                _crash_line(example) or (example.call and definition_line(self.inquiry)) or None,
                False,
            )
            # The bound or the condition is at fault, not the line that trips or raises.
            error = example.observation.error
            if error and (
                error.type_name == "IndexError"
                or (example.check.returns and is_raised_on_purpose(self.inquiry, error))
            ):
                location = self._locator(example, own, self._is_right).locate((), location.line)
            yield self._finding(example, location, own, None)

    def _wrong_answers(self, wrong: Sequence[Verdict]) -> Iterator[Finding]:
        """Failures that one edit mends have one cause. Whatever it leaves has another."""
        lines, examples = set(), set()
        for number in range(1, MOST_CAUSES + 1):
            if not wrong:
                return
            first = wrong[0]
            example = shrink(self.inquiry, first, lambda v, f=first: _symptom(v) == _symptom(f))  # type: ignore[misc]
            locator = self._locator(example, wrong, self._is_right)
            location = locator.locate()
            own, rest = list(wrong), []
            if location.lead and location.share < 1 and number < MOST_CAUSES:
                mended = locator.mended([location.lead.patch], self._cases(wrong))[0]
                own = [v for v, gone in zip(wrong, mended, strict=True) if gone] or own
                rest = [v for v, gone in zip(wrong, mended, strict=True) if not gone]
            question = example.case.question
            if location.line not in lines and question not in examples:
                yield self._finding(example, location, own, None)
            lines.add(location.line)
            examples.add(question)
            wrong = rest

    def _locator(self, example: Verdict, own: Sequence[Verdict], is_mended: Test) -> Locator:
        case = self.inquiry.case_of(example)
        return Locator(self.inquiry, case, self._cases(own), self._cases(self.passing), is_mended)

    def _cases(self, verdicts: Sequence[Verdict]) -> list[Case]:
        return list(map(self.inquiry.case_of, verdicts))

    def _finding(
        self, example: Verdict, location: Location, own: Sequence[Verdict], mistake: Mistake | None
    ) -> Finding:
        inquiry = self.inquiry
        # Run alone, so that nothing that it says can come from another input.
        alone = inquiry.again(example, REPLAY)
        if inquiry.is_logic_failure(alone):
            example = alone
        result = describe_failure(inquiry, example)
        # A reason that the code shows has its own line too.
        has_its_own = result.kind in _OWN_LINE or reason_in_the_code(inquiry, example)
        is_placed = result.line and (
            not location.line or (has_its_own and (result.mistake or location.share < 1))
        )
        if mistake or not is_placed:
            is_guess = location.is_guess and bool(location.line)
            edit = location.lead and f"This example goes away on {location.lead.described}."
            result = result._replace(
                line=location.line, line_is_guess=is_guess, for_instructor=edit
            )
        if mistake:
            result = result._replace(mistake=mistake.id, title=mistake.title, hint=mistake.hint)
        elif pattern := own and common_ground(inquiry, [example, *own], self.passing):
            result = result._replace(message=f"{result.message} {pattern}")
        return result._replace(failures=len(own), replay=recording(inquiry, alone))


def gives_one_answer(verdicts: Sequence[Verdict]) -> bool:
    """Of all its calls, hidden ones included."""
    calls = [verdict for verdict in verdicts if verdict.call]
    answers = {answer_given(verdict.check, verdict.observation) for verdict in calls}
    return len(answers) == 1 and not any(v.observation.stop for v in calls)


def _crash_line(verdict: Verdict) -> int | None:
    return (
        verdict.observation.error.line
        if verdict.observation.error and verdict.has_stopped
        else None
    )


def _symptom(verdict: Verdict) -> tuple[Any, ...]:
    return tuple(fault for fault in verdict.faults if fault not in OF_FORM)
