"""What compiling a boxed script adds: each call's rubric item, other right outputs, and probes."""

from collections.abc import Iterator, Sequence
from typing import Any

from grader.cases import Case, Decoy, Line, call_case, output_lines
from grader.kinds.compiling import Compiler
from grader.suite.records import Probe, Problem, Repeat
from grader.values import pack, untag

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


class BoxedCompiler(Compiler):
    def problem(self) -> Problem:
        problem = super().problem()
        if problem.generated and not self.reference.hook("stdin"):
            raise self._mistake(
                "only the whole script can confirm that a generated call is wrong. Give the "
                "\"stdin\" hook, which turns a call's arguments into the script's input."
            )
        named = tuple(self._with_other_outputs(problem.named))
        return problem._replace(named=named, probes=self._probes(problem.generated))

    def played(self, problem: Problem) -> Problem:
        """The boxes' calls are judged one by one, so their draws have to be the reference's."""
        return problem

    def repeats(self, problem: Problem) -> tuple[Repeat, ...]:
        """Each call stands for a run of its own, and the scripts make several."""
        return ()

    def named_cases(self) -> list[Case]:
        return [case for case in map(self._classified, super().named_cases()) if case]

    def _classified(self, case: Case) -> Case | None:
        """Each call that a script makes may count for a rubric item of its own."""
        classify = self.reference.hook("classify")
        if not classify:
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

    def _with_other_outputs(self, cases: Sequence[Case]) -> Iterator[Case]:
        """Run each script again with each other accepted answer, so that no parser is needed."""
        trials = [
            (case, case._replace(setting=case.setting._replace(argv=(repr((n, untag(other))),))))
            for case in cases
            for n, call in enumerate(case.calls)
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
        decoys: dict[int, Any] = {}
        for some in (slice(3), slice(3, None)):  # One of the first few nearly always serves.
            pairs = [(n, decoy) for n in numbers if n not in decoys for decoy in alike[n][some]]
            for n, decoy in self._that_matter(generated, position, pairs):
                decoys.setdefault(n, decoy)
        probes = []
        for n in numbers:
            if n in decoys:
                probes.append(Probe(n, Decoy(names, pack([decoys[n]]), from_the_start=True)))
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
