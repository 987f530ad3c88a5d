"""Compiles a problem's spec to plain data, by running its reference on every case."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from grader.assignment.fields import mistake_at, suggestion
from grader.assignment.recipes import draw
from grader.cases import Case, Decoy, Line, Setting, Step, call_case, output_lines
from grader.errors import UnusableError
from grader.run.runner import Runner
from grader.suite.records import GridShape, Probe, Problem
from grader.suite.reference import Reference, with_output_compared
from grader.values import pack, shown, untag

MOST_GENERATED = 20_000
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
    def __init__(self, reference: Reference, runner: Runner, seed: int) -> None:
        """The generator runs now, so that problems that share one draw in their order."""
        self.reference, self.runner = reference, runner
        self.spec, self.kind = reference.spec, reference.kind
        self.unsolved = self._generated(seed)

    def blank_problem(self) -> Problem:
        spec = self.spec
        return Problem(spec.id, spec.title, spec.points, self.kind, spec.limits, spec.rubric)

    def problem(self) -> Problem:
        spec = self.spec
        named = self._named()
        cases = self.kind.without_repeats(self.unsolved, named)
        generated = list(
            map(self.reference.solved, cases, self.reference.observe(self.runner, cases))
        )
        owned = {case.item for case in (*named, *generated)}
        for item in spec.rubric:
            if item.checks == "answer" and item.id not in owned:
                raise self._mistake(f'the rubric item "{item.id}" has no cases. Add some.')
        if _only_prints([*named, *generated]):
            named, generated = (list(map(with_output_compared, c)) for c in (named, generated))
        return self.blank_problem()._replace(
            grid=GridShape(self._position(spec.grid[0]), spec.grid[1]) if spec.grid else None,
            named=tuple(self._with_other_outputs(named)),
            generated=tuple(generated),
            probes=self._probes(generated),
            key_order=self._key_order([*generated, *named]),
        )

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
                case = self.kind.named_case(spec)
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
                solved.append(self.reference.solved(case, run))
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

    def _drawn(self, seed: int) -> Iterator[tuple[str, list[Any]]]:
        """(rubric item, values) from the problem's `random` recipes and its generator."""
        spec = self.spec
        rng = Random(f"{seed} {spec.id}")
        if spec.random:
            for _ in range(spec.random.how_many):
                yield spec.random.item, [draw(recipe, rng) for recipe in spec.random.values]
        generator = self.reference.hook("generator")
        if generator is None:
            return
        owners = {item.id for item in spec.rubric if item.checks == "answer"} | spec.switched_off
        try:
            for count, (item, args) in enumerate(generator(rng)):
                if count >= MOST_GENERATED:
                    raise ValueError(f"it gives more than {MOST_GENERATED:,} cases")
                if item not in owners:
                    raise ValueError(f'"{item}" is not a rubric item that checks answers')
                yield item, [args] if isinstance(args, str) else list(args)
        except Exception as error:
            what = "the generator must yield (rubric item, arguments)"
            raise self.reference.bundle.blame(error, spec.hooks["generator"].file, what) from error

    def _generated(self, seed: int) -> list[Case]:
        valid = self.reference.hook("valid")
        latest: list[Any] = []

        def wanted() -> Iterator[tuple[str, list[Any]]]:
            for item, latest[:] in self._drawn(seed):
                if item not in self.spec.switched_off and (valid is None or valid(*latest)):
                    yield item, latest

        try:
            return self.kind.generated_cases(wanted(), self.reference.hook("stdin"))
        except UnusableError:
            raise
        except Exception as error:
            raise self._mistake(f"the values {shown(latest)} are unusable: {error}") from error

    def _key_order(self, cases: Sequence[Case]) -> tuple[str, ...]:
        """A tagged dict is sorted, so the reference is asked for the order of one."""
        function = self.kind.function
        for call in (call for case in cases for call in case.calls):
            if call.accepted[0].startswith('{"dict"'):
                listing = Step("statement", f"list({function}(*{call.args!r}))")
                steps = (Step("call", function, call.packed), listing)
                (run,) = self.reference.observe(self.runner, [Case("", Setting(), steps)])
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


def _size(value: Any) -> int:
    return len(value) if hasattr(value, "__len__") else 0


def _only_prints(cases: Sequence[Case]) -> bool:
    """Whether a function's output is all that tells one of its answers from another."""
    calls = [call for case in cases for call in case.calls]
    results = {(call.accepted[0], call.after) for call in calls if not call.exits}
    is_constant = len(results) <= 1 and not any(after for _, after in results)
    gives_nothing = len(calls) > 1 or results <= {("null", None)}
    return is_constant and gives_nothing and any(call.printed for call in calls)
