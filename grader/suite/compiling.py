"""Compiles a problem's spec to plain data, by running its reference on every case."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from grader.assignment.fields import mistake_at, suggestion
from grader.assignment.spec import CaseSpec
from grader.cases import Case, Check, Decoy, Line, Setting, Step, call_case, output_lines
from grader.errors import UnusableError
from grader.kinds.cases_from import case_from, smallest_first, statement, without_repeats
from grader.run.runner import Runner
from grader.suite.drawing import unusable_values
from grader.suite.records import GridShape, Probe, Problem, topic_of
from grader.suite.reference import Reference, with_output_compared
from grader.suite.soundness import refuse_if_unsound
from grader.suite.under_pytest import compile_under_pytest
from grader.values import pack, shown, untag

PROBES = 40
# Added to the reference, to see what the boxes print when one call gives another right answer.
_OTHER_ANSWER = """
import sys as _sys, ast as _ast
def _replacing(function, left, answer):
    def replaced(*args):
        nonlocal left
        globals()[function.__name__] = function
        value, left = function(*args), left - 1
        return answer if left == -1 else value
    return replaced
{0} = _replacing({0}, *_ast.literal_eval(_sys.argv[1]))
"""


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
        return Problem(spec.id, spec.title, str(points), self.kind, spec.limits, rubric)._replace(
            compare=spec.compare,
            is_per_case=spec.is_per_case,
            rules=spec.rules,
            manual=tuple(i._replace(points=str(scale * Fraction(i.points))) for i in manual),
        )

    def problem(self) -> Problem:
        spec = self.spec
        if spec.tests or spec.tests_for:
            return compile_under_pytest(self.blank_problem(), self.reference, self.runner)
        unsolved, named = self._generated(), self._named()
        cases = without_repeats(unsolved, named)
        generated = list(
            map(self.reference.solved, cases, self.reference.observe(self.runner, cases))
        )
        owned = {case.item for case in (*named, *generated)}
        for item in spec.rubric:
            if item.checks == "answer" and item.id not in owned:
                raise self._mistake(f'the rubric item "{item.id}" has no cases. Add some.')
        printing = self._printing([*named, *generated])
        named, generated = (
            [with_output_compared(case, printing) for case in each] for each in (named, generated)
        )
        problem = self.blank_problem()._replace(
            grid=GridShape(self._position(spec.grid[0]), spec.grid[1]) if spec.grid else None,
            named=tuple(self._with_other_outputs(named)),
            generated=tuple(generated),
            probes=self._probes(generated),
            key_order=self._key_order([*generated, *named]),
            printing=printing,
            procedures=self._procedures([*named, *generated]),
        )
        refuse_if_unsound(problem, self.reference)
        return problem

    def _printing(self, cases: Sequence[Case]) -> tuple[tuple[str, ...], ...]:
        if not self.kind.is_thorough:
            return ((self.kind.function,),) if _only_prints(cases) else ()
        return tuple(sorted({topic for topic, check in _topics(cases) if check.printed}))

    def _procedures(self, cases: Sequence[Case]) -> tuple[tuple[str, ...], ...]:
        topics = [
            pair for pair in _topics(cases if self.kind.is_thorough else ()) if pair[1].returns
        ]
        answering = {topic for topic, check in topics if check.accepted != ("null",)}
        return tuple(sorted({topic for topic, _ in topics if topic} - answering))

    def _mistake(self, message: str) -> UnusableError:
        return mistake_at(self.reference.bundle, self.spec.place, f"in {self.spec.id}, {message}")

    def _position(self, parameter: str) -> int:
        if parameter not in self.kind.parameters:
            advice = suggestion(parameter, self.kind.parameters)
            raise self._mistake(f'the reference has no parameter "{parameter}". {advice}')
        return self.kind.parameters.index(parameter)

    def _named(self) -> list[Case]:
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
        return [case for case in map(self._classified, solved) if case]

    def _classified(self, case: Case) -> Case | None:
        """Each call that a script makes may count for a rubric item of its own."""
        classify = self.reference.hook("classify")
        if not (classify and case.runs_script):
            return case
        calls = [call._replace(item=classify(*call.args)) for call in case.calls]
        items = {call.item for call in calls}
        if items & self.spec.switched_off:
            return None
        if unknown := items - {item.id for item in self.spec.rubric if item.checks == "answer"}:
            raise self._mistake(
                f'"classify" gives {min(map(str, unknown))}, which is no rubric item.'
            )
        return case._replace(checks=(*calls, *case.checks[len(calls) :]))

    def _with_other_outputs(self, cases: list[Case]) -> Iterator[Case]:
        """Run each script again with each other accepted answer, so that no parser is needed."""
        trials = [
            (case, case._replace(setting=case.setting._replace(argv=(repr((n, untag(other))),))))
            for case in cases
            for n, call in enumerate(case.calls if case.runs_script else ())
            for other in call.accepted[1:]
        ]
        outputs: dict[str, list[list[str]]] = {}
        if trials:
            program = self.reference.program_with(_OTHER_ANSWER.format(self.kind.function))
            program = program._replace(is_self_contained=self.reference.program.is_self_contained)
            runs = self.reference.observe(self.runner, [trial for _, trial in trials], program)
            for (case, _), run in zip(trials, runs, strict=True):
                outputs.setdefault(case.name, []).append(output_lines(run[-1].answer))
        for case in cases:
            if case.name in outputs and (own := case.checks[-1].lines):
                lines = []
                for n, line in enumerate(own):
                    others = (output[n] for output in outputs[case.name] if n < len(output))
                    lines.append(Line(tuple(dict.fromkeys([*line.accepted, *others])), line.call))
                case = case._replace(
                    checks=(*case.calls, case.checks[-1]._replace(lines=tuple(lines)))
                )
            yield case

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

    def _probes(self, generated: Sequence[Case]) -> tuple[Probe, ...]:
        """Pair calls with a decoy on which the reference would answer, or act, differently."""
        item = next((item for item in self.spec.rubric if item.checks == "parameters"), None)
        if item is None:
            return ()
        position = self._position(str(item.subject))
        names = self.kind.variables_holding(str(item.subject))
        if not names:
            raise self._mistake(f'no variable of the boxes is set to "{item.subject}".')
        values = [case.checks[0].args[position] for case in generated]
        numbers = range(0, len(generated), max(1, len(generated) // PROBES))
        alike = {
            n: [value for value in values[n + 1 : n + 30] if _size(value) == _size(values[n])]
            for n in numbers
        }
        telling: dict[int, Any] = {}
        for some in (slice(3), slice(3, None)):  # One of the first few nearly always serves.
            pairs = [(n, decoy) for n in numbers if n not in telling for decoy in alike[n][some]]
            for n, decoy in self._that_matter(generated, position, pairs):
                telling.setdefault(n, decoy)
        probes = []
        for n in numbers:
            if n in telling:
                probes.append(Probe(n, Decoy(names, pack([telling[n]]), from_the_start=True)))
            if _size(values[0]) != _size(values[n]):
                probes.append(Probe(n, Decoy(names, pack(values[:1]), from_the_start=False)))
        return tuple(probes)

    def _that_matter(
        self, generated: Sequence[Case], position: int, pairs: Sequence[tuple[int, Any]]
    ) -> Iterator[tuple[int, Any]]:
        cases = []
        for number, decoy in pairs:
            args = generated[number].checks[0].args
            args[position] = decoy
            cases.append(call_case(self.kind.function, pack(args), "", "reloaded"))
        for pair, (seen,) in zip(pairs, self.reference.observe(self.runner, cases), strict=True):
            (call,) = generated[pair[0]].checks
            if call.after or not (seen.stop or seen.value in call.accepted):
                yield pair


def _topics(cases: Sequence[Case]) -> Iterator[tuple[tuple[str, ...], Check]]:
    for case in cases:
        if not case.runs_script:
            yield from zip(map(topic_of, case.steps), case.checks, strict=True)


def _size(value: Any) -> int:
    return len(value) if hasattr(value, "__len__") else 0


def _only_prints(cases: Sequence[Case]) -> bool:
    """Whether a function's output is all that tells one of its answers from another."""
    calls = [call for case in cases for call in case.calls]
    results = {(call.accepted[0], call.after) for call in calls if call.returns}
    is_constant = len(results) <= 1 and not any(after for _, after in results)
    gives_nothing = len(calls) > 1 or results <= {("null", None)}
    return is_constant and gives_nothing and any(call.printed for call in calls)
