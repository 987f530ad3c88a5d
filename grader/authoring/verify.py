"""`grader verify`: tests an assignment's tests."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from grader.assignment.compiling import compile_problem
from grader.assignment.loading import Assignment, load_assignment
from grader.assignment.solver import Solver
from grader.assignment.spec import CaseSpec, ProblemSpec
from grader.assignment.suite import Case, Problem
from grader.authoring.mutants import Mutant, mutants
from grader.authoring.trials import try_all
from grader.grading.cache import digest
from grader.intake.text import decode
from grader.judge.answers import same
from grader.judge.output import first_difference
from grader.kit.starter import starter_text
from grader.run.policy import PACKAGE, Sandbox
from grader.values import as_json, shown, untag

CONSTANTS = 4


class Check(NamedTuple):
    summary: str
    weaknesses: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def cases_digest(folder: str) -> str:
    """Called in another interpreter too, where sets come out in another order."""
    return _digest_of(load_assignment(folder))


def _digest_of(assignment: Assignment) -> str:
    return digest([(problem.generated, problem.cases) for problem in assignment.suite.problems])


def cases_repeat(assignment: Assignment) -> Check:
    script = (
        "import sys; sys.path[0] = sys.argv[1]; from grader.authoring.verify import cases_digest;"
        "print(cases_digest(sys.argv[2]))"
    )
    digests = {_digest_of(assignment)}
    for hash_seed in ("1", "2"):
        again = subprocess.run(
            [sys.executable, "-c", script, str(PACKAGE.parent), assignment.bundle.label],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        digests.add(again.stdout.strip().rpartition("\n")[2])
    if len(digests) == 1:
        return Check("The cases and their answers are the same on every run")
    advice = (
        "Draw only from the rng that a generator is given, and sort a set before you use its order."
    )
    return Check("The cases or their answers differ from run to run", (advice,))


class Verifier:
    def __init__(
        self, assignment: Assignment, spec: ProblemSpec, problem: Problem, sandbox: Sandbox
    ) -> None:
        self.assignment, self.spec, self.problem, self.sandbox = assignment, spec, problem, sandbox
        self.bundle = assignment.bundle
        self.reference = self.bundle.read(spec.reference)

    def checks(self) -> Iterator[Check]:
        yield self.worked_examples()
        (own,) = try_all(self.problem, [self.reference], self.sandbox)
        if own.faults:
            yield Check(
                "The reference fails its own checks in the sandbox", (", ".join(own.faults),)
            )
            return
        yield self.samples()
        yield self.empty_answers()
        yield self.mutants()

    def worked_examples(self) -> Check:
        cases = {case.name: case for case in self.problem.cases}
        worked = [spec for spec in self.spec.cases if spec.worked and spec.name in cases]
        wrong = tuple(
            f'{self.bundle.path(spec.place[0])}:{spec.place[1]}: "{spec.name}": {complaint}'
            for spec in worked
            for complaint in _disagreements(spec, cases[spec.name])
        )
        notes = (
            () if worked else ('Give a case "returns" or "prints" to check the reference itself.',)
        )
        return Check(f"Worked examples held against the reference: {len(worked)}", wrong, notes)

    def samples(self) -> Check:
        right, wrong = self._filed_under("right"), self._filed_under("wrong")
        paths = right + wrong
        texts = [decode(path.read_bytes())[0] for path in paths]
        weaknesses, notes = [], []
        for path, text, trial in zip(
            paths, texts, try_all(self.problem, texts, self.sandbox), strict=True
        ):
            if trial.missing_module:
                notes.append(f"{path} was skipped: {trial.missing_module}.")
            elif bool(trial.faults) == (path in right):
                verdict = (
                    f"fails ({', '.join(trial.faults)})" if trial.faults else "gets full marks"
                )
                if self._is_down_to_a_setting(text, bool(trial.faults)):
                    notes.append(
                        f"{path} {verdict} only because of ties, or an item that is switched off."
                    )
                else:
                    weaknesses.append(f"{path} {verdict}.")
        if not paths:
            notes.append(
                "There are none to try. "
                f"Put some in solutions/right/{self.problem.id} "
                f"and solutions/wrong/{self.problem.id}."
            )
        summary = f"Sample solutions: {len(right)} right, {len(wrong)} wrong"
        return Check(summary, tuple(weaknesses), tuple(notes))

    def _filed_under(self, verdict: str) -> list[Path]:
        folder = self.bundle.path(f"solutions/{verdict}")
        loose = folder.glob("*.py") if len(self.assignment.spec.problems) == 1 else ()
        return sorted([*loose, *(folder / self.problem.id).glob("*.py")])

    def _is_down_to_a_setting(self, text: str, fails: bool) -> bool:
        whole = self.assignment.spec
        if not (whole.strict_ties if fails else self.spec.switched_off):
            return False
        item = next(item for item in self.spec.rubric if item.checks == "answer")
        rubric = (*self.spec.rubric, *(item._replace(id=off) for off in self.spec.switched_off))
        spec = self.spec if fails else self.spec._replace(switched_off=frozenset(), rubric=rubric)
        lenient = compile_problem(Solver(self.bundle, spec, strict_ties=False), whole.seed)
        return bool(try_all(lenient, [text], self.sandbox)[0].faults) != fails

    def empty_answers(self) -> Check:
        problem = self.problem
        programs = {"The starter": starter_text(self.assignment, self.spec)}
        if problem.function:
            for answer, _ in Counter(call.accepted[0] for call in problem.calls).most_common(
                CONSTANTS
            ):
                value = untag(answer)
                programs[f"Always returning {shown(value, 60)}"] = (
                    f"def {problem.function}(*_):\n    return {value!r}\n"
                )
        else:
            for output, _ in Counter(case.expected_output for case in problem.cases).most_common(
                CONSTANTS
            ):
                programs[f"Always printing {shown(output, 60)}"] = f"print({output!r})\n"
        trials = try_all(problem, list(programs.values()), self.sandbox)
        earning = tuple(
            f"{name} earns {float(trial.points):.2f} points."
            for name, trial in zip(programs, trials, strict=True)
            if trial.points
        )
        return Check("The starter and constant answers should earn 0", earning)

    def mutants(self) -> Check:
        made = mutants(self.reference)
        hasty = self.problem._replace(limits=self.problem.limits._replace(timeouts=1))
        trials = try_all(hasty, [mutant.text for mutant in made], self.sandbox)
        survivors = [mutant for mutant, trial in zip(made, trials, strict=True) if not trial.faults]
        marks = {
            (" ".join(e.line.split()), " ".join(e.becomes.split())): e
            for e in self.spec.equivalents
        }
        unmarked = [m for m in survivors if (m.line, m.becomes) not in marks]
        idle = marks.keys() - {(m.line, m.becomes) for m in survivors}
        notes = tuple(
            f"{self.bundle.path(e.place[0])}:{e.place[1]}: no surviving mutant matches this mark."
            for key, e in marks.items()
            if key in idle
        )
        summary = (
            f"{len(made)} mutants of the reference: {len(made) - len(survivors)} caught, "
            f"{len(survivors) - len(unmarked)} marked as equivalent"
        )
        return Check(summary, tuple(map(self._survivor, unmarked)), notes)

    def _survivor(self, mutant: Mutant) -> str:
        line, becomes = json.dumps(mutant.line), json.dumps(mutant.becomes)
        return (
            f"{self.bundle.path(self.spec.reference)}:{mutant.number}: this mutant survives.\n"
            f"  - {mutant.line}\n  + {mutant.becomes}\n"
            "Add a case that catches it. If none can, list it under equivalent_mutants:\n"
            f"  - {{line: {line}, becomes: {becomes}, reason: ...}}"
        )


def _disagreements(spec: CaseSpec, case: Case) -> Iterator[str]:
    def differ(tagged: list[str], typed: Any) -> bool:
        # YAML has no tuples or sets, so both sides are compared as JSON would hold them.
        return not same(as_json(typed), as_json(list(map(untag, tagged))))

    if "returns" in spec.worked:
        typed = spec.worked["returns"] if case.stdin is not None else [spec.worked["returns"]]
        answers = [call.accepted[0] for call in case.calls]
        if differ(answers, typed):
            given = ", ".join(shown(untag(answer)) for answer in answers)
            yield (
                f"the reference returns {given}, "
                f"and the example says {shown(spec.worked['returns'])}."
            )
    if "after" in spec.worked:
        call = case.calls[0]
        left = untag(call.after) if call.after else call.args
        if not same(as_json(spec.worked["after"]), as_json(left)):
            yield f"the reference leaves its arguments as {shown(left)}."
    if "prints" in spec.worked and first_difference(case.lines, spec.worked["prints"]):
        yield (
            f"the reference prints {shown(case.expected_output)}, "
            f"and the example says {shown(spec.worked['prints'])}."
        )
