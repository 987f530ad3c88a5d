"""Compiles a problem's spec to plain data, by running its reference on every case."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, repeat

from grader.assignment.fields import mistake_at, suggestion
from grader.assignment.spec import CaseSpec
from grader.cases import Case, Check, Limits, Setting, Step
from grader.errors import UnusableError
from grader.judge.channels.figure import charts_in
from grader.judge.judging import Judge
from grader.kinds.soundness import refuse_if_unsound
from grader.play.holding import HoldsTrial
from grader.play.rehearsing import talk_cases
from grader.play.sampling import may_draw, with_samples
from grader.run.runner import Runner
from grader.source.salvaging import salvaged
from grader.source.steps import compares
from grader.source.usage import date_use
from grader.suite.cases_from import case_from, smallest_first, statement, without_repeats
from grader.suite.generating import unusable_values
from grader.suite.records import GridShape, Problem, Repeat, topic_of, without_file_names
from grader.suite.reference import Reference, with_output_compared
from grader.suite.repeats import ways_to_repeat
from grader.values import shown, untag

_CHART_SECONDS = 4  # A right program may lay its chart out, save it and show it.
_DRAWING_SECONDS = 2  # A right drawing may have far more strokes than the reference's.
_SMALL = re.compile(r"\d(?:\.\d+)?[eE]-\d+")


class Compiler:
    def __init__(self, reference: Reference, runner: Runner, drawn: Sequence[CaseSpec]) -> None:
        self.reference, self.runner, self.drawn = reference, runner, drawn
        self.spec, self.kind = reference.spec, reference.kind

    def blank_problem(self) -> Problem:
        spec = self.spec
        scale = Fraction(spec.points) / sum(Fraction(item.points) for item in spec.rubric)
        manual = [item for item in spec.rubric if item.checks == "manual"]
        rubric = tuple(item for item in spec.rubric if item not in manual)
        points = scale * sum(Fraction(item.points) for item in rubric)
        if not points:  # Scoring shares points out by weight, so its one item needs some.
            rubric = tuple(item._replace(points="1") for item in rubric)
        return Problem(spec.id, spec.title, str(points), self.kind, spec.limits, rubric)._replace(
            compare=spec.compare,
            is_per_case=spec.is_per_case,
            rules=spec.rules,
            date_use=date_use(salvaged(self.reference.source.text)),
            manual=tuple(i._replace(points=str(scale * Fraction(i.points))) for i in manual),
        )

    def problem(self) -> Problem:
        spec = self.spec
        unsolved, named = self._generated(), self.named_cases()
        cases = without_repeats(unsolved, named)
        generated = list(
            map(self.reference.solved, cases, self.reference.observe(self.runner, cases))
        )
        owned = {case.item for case in (*named, *generated)}
        for item in spec.rubric:
            if item.checks == "answer" and item.id not in owned:
                raise self._mistake(f'the rubric item "{item.id}" has no cases. Add some.')
        topics = list(_topics([*named, *generated]))
        printing = tuple(sorted({topic for topic, check in topics if check.printed}))
        returning = {topic for topic, check in topics if check.returns and topic}
        answering = {topic for topic, check in topics if check.returns and check.has_value}
        problem = self.blank_problem()._replace(
            grid=GridShape(self._position(spec.grid[0]), spec.grid[1]) if spec.grid else None,
            named=tuple(with_output_compared(case, printing) for case in named),
            generated=tuple(with_output_compared(case, printing) for case in generated),
            key_order=self._key_order([*generated, *named]),
            printing=printing,
            holds_answers=any(
                compares(step.text)
                for case in (*named, *generated)
                for step in case.steps
                if step.action == "statement"
            ),
            compare=spec.compare._replace(zero=0) if _are_tiny(named + generated) else spec.compare,
            procedures=tuple(sorted(returning - answering)),
        )
        if any(charts_in(case.checks[-1].captured) for case in problem.cases):
            problem = problem._replace(kind=replace(problem.kind, draws_charts=True))
        problem = problem._replace(limits=self._limits(problem), messages=_messages(problem))
        if problem.is_by_hand:
            return problem
        problem = self.played(problem)
        refuse_if_unsound(problem, self.reference, self.runner)
        return problem._replace(repeats=self.repeats(problem))

    def played(self, problem: Problem) -> Problem:
        """With what is needed to judge the cases that have more than one right answer."""
        trial = HoldsTrial(problem, self.reference)
        trial.require_sound(*problem.cases)
        if self.reference.rule or not may_draw(self.reference):  # A rule lists every right answer.
            return problem
        return with_samples(problem, self.reference, self.runner, trial.require_held)

    def _limits(self, problem: Problem) -> Limits:
        """A limit that is not set grows until a copy of the reference is well within it."""
        limits, usual, reference = self.spec.limits, Limits(), self.reference
        for_a_chart = _CHART_SECONDS if problem.kind.draws_charts else 0
        if (seconds := limits.cpu_seconds) == usual.cpu_seconds:
            needed = max(2 * reference.longest, _DRAWING_SECONDS if problem.draws else for_a_chart)
            limits = limits._replace(cpu_seconds=doubled_past(seconds, needed))
        if (seconds := limits.total_seconds) == usual.total_seconds:
            needed = max(2 * reference.spent, for_a_chart / 4 * len(problem.cases))
            limits = limits._replace(total_seconds=doubled_past(seconds, needed))
        return limits

    def repeats(self, problem: Problem) -> tuple[Repeat, ...]:
        ways = [way for way in ways_to_repeat(problem) if not any(c.is_played for c in way)]
        judge = Judge(problem)
        runs = iter(self.reference.observe(self.runner, [case for way in ways for case in way]))
        repeats = []
        for way in ways:
            case, run = way[-1], [next(runs) for _ in way][-1]
            verdicts = map(judge.step, repeat(case), case.checks, run, count())
            repeats.append(Repeat(way, tuple(n for n, v in enumerate(verdicts) if not v.faults)))
        return tuple(each for each in repeats if each.steady)

    def _mistake(self, message: str) -> UnusableError:
        return mistake_at(self.reference.bundle, self.spec.place, f"in {self.spec.id}, {message}")

    def _position(self, parameter: str) -> int:
        if parameter not in self.kind.parameters:
            advice = suggestion(parameter, self.kind.parameters)
            raise self._mistake(f'the reference has no parameter "{parameter}". {advice}')
        return self.kind.parameters.index(parameter)

    def named_cases(self) -> list[Case]:
        specs = [case for case in self.spec.cases if case.item not in self.spec.switched_off]
        cases, uses = [], Counter[int]()
        for spec in specs:
            try:
                case = case_from(spec, self.kind.function)
            except ValueError as error:
                message = f"{shown(spec.args)} is not plain data."
                raise mistake_at(self.reference.bundle, spec.place, message) from error
            seed = case.setting.seed  # Two cases with one input still draw different numbers.
            setting = case.setting._replace(seed=(seed + uses[seed]) % 2**32)
            uses[seed] += 1
            cases.append(case._replace(name=spec.name, hidden=spec.hidden, setting=setting))
        talks = [
            play
            for spec, case in zip(specs, cases, strict=True)
            if spec.talk
            for play in talk_cases(self.reference, self.runner, spec, case)
        ]
        cases = [case for spec, case in zip(specs, cases, strict=True) if not spec.talk]
        specs = [spec for spec in specs if not spec.talk]
        runs = self.reference.observe(self.runner, cases)
        solved = []
        # A case is unrun only because another has failed, which is the one to speak of.
        for spec, case, run in sorted(
            zip(specs, cases, runs, strict=True), key=lambda each: each[2][0].stop == "unrun"
        ):
            try:
                solved.append(self.reference.solved(case, run, spec.worked.get("raises", "")))
            except UnusableError as error:
                message = f'for "{spec.name}", {error}'
                raise mistake_at(self.reference.bundle, spec.place, message) from error
        return solved + talks

    def _generated(self) -> list[Case]:
        render, cases = self.reference.hook("stdin"), []
        for spec in self.drawn:
            try:
                if spec.drawn is None:
                    start = "clean" if spec.steps else self.kind.generated_start
                    cases.append(case_from(spec, self.kind.function, start))
                else:
                    cases.append(self.kind.drawn_case(spec.drawn, spec.item, render))
            except UnusableError:
                raise
            except Exception as error:
                raise unusable_values(self.spec, self.reference.bundle, spec, error) from error
        return smallest_first(cases)

    def _key_order(self, cases: Sequence[Case]) -> tuple[str, ...]:
        """A tagged dict is sorted, so the reference is asked for the order of one."""
        function = self.kind.function
        for case, call in ((each, call) for each in cases for call in each.calls):
            if call.accepted[0].startswith('{"dict"'):
                listing = statement(f"list({function}(*{call.args!r}))")
                steps = (Step("call", function, call.packed), listing)
                setting = Setting() if case.runs_script else case.setting
                (run,) = self.reference.observe(self.runner, [Case("", setting, steps)])
                keys = untag(run[-1].value)
                return (
                    tuple(k for k in keys if isinstance(k, str)) if isinstance(keys, list) else ()
                )
        return ()


def doubled_past(seconds: float, needed: float) -> float:
    """In coarse steps, so that it seldom differs between runs."""
    while seconds < needed:
        seconds *= 2
    return seconds


def _messages(problem: Problem) -> tuple[str, ...] | None:
    """A file that is always the same shows nothing, so the screen is then the answer."""
    writing = [case.checks[-1] for case in problem.cases if case.checks[-1].written]
    if len({tuple(check.written.values()) for check in writing}) < 2:
        return None
    said = ({without_file_names(line, c) for line in c.output.split("\n")} for c in writing)
    return tuple(sorted(set.intersection(*said)))


def _are_tiny(cases: Sequence[Case]) -> bool:
    """Whether most answers hold a number, such as a photon's energy, that could pass for 0."""
    texts = [" ".join(c.printed + "".join(c.accepted[:1]) for c in case.checks) for case in cases]
    # What a subtraction leaves of rounding noise has only a few binary digits.
    tiny = sum(
        any(0 < abs(x) < 1e-9 and x * 2**64 % 1 for x in map(float, _SMALL.findall(text)))
        for text in texts
    )
    return 2 * tiny > len(texts)


def _topics(cases: Sequence[Case]) -> Iterator[tuple[tuple[str, ...], Check]]:
    for case in cases:
        if not (case.runs_script or case.talk):
            yield from zip(map(topic_of, case.steps), case.checks, strict=True)
