"""`grader verify`: tests an assignment's tests."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from grader.assignment.spec import CaseSpec, ProblemSpec
from grader.authoring.mutants import Mutant, mutants
from grader.authoring.trials import Trial, try_all
from grader.cases import Case, exact_lines
from grader.grading.cache import digest
from grader.intake.records import Source
from grader.judge.answers import same
from grader.judge.output import first_difference
from grader.run.policy import PACKAGE, Sandbox
from grader.run.runner import Runner
from grader.source.text import decode
from grader.suite.compiling import Compiler
from grader.suite.loading import Assignment, load_assignment
from grader.suite.records import Problem
from grader.suite.reference import Reference
from grader.values import as_json, shown, untag

CONSTANTS = 4


class Conclusion(NamedTuple):
    summary: str
    weaknesses: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def cases_digest(folder: str) -> str:
    """Called in another interpreter too, where sets come out in another order."""
    return _digest_of(load_assignment(folder))


def _digest_of(assignment: Assignment) -> str:
    return digest([problem.cases for problem in assignment.suite.problems])


def cases_repeat(assignment: Assignment) -> Conclusion:
    script = (
        "import sys; sys.path[0] = sys.argv[1]; from grader.authoring.verify import cases_digest;"
        "print(cases_digest(sys.argv[2]))"
    )
    if assignment.suite.warnings:
        return Conclusion(
            "The cases or their answers differ from run to run", assignment.suite.warnings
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
        return Conclusion(
            "The cases and their answers are the same on every run",
            (),
            tuple(assignment.warnings_for_kits()),
        )
    advice = (
        "Draw only from the rng that a generator is given, and sort a set before you use its order."
    )
    return Conclusion("The cases or their answers differ from run to run", (advice,))


class Verifier:
    def __init__(
        self, assignment: Assignment, spec: ProblemSpec, problem: Problem, sandbox: Sandbox
    ) -> None:
        self.assignment, self.spec, self.problem, self.sandbox = assignment, spec, problem, sandbox
        self.bundle = assignment.bundle
        self.reference = assignment.references[spec.id]

    def _try(self, texts: Sequence[str], problem: Problem | None = None) -> list[Trial]:
        sources = [Source("", text) for text in texts]
        return try_all(self.assignment, problem or self.problem, sources, self.sandbox)

    def checks(self) -> Iterator[Conclusion]:
        yield self.worked_examples()
        (own,) = self._try([self.reference.source.text])
        if own.faults:
            yield Conclusion(
                "The reference fails its own checks in the sandbox", (", ".join(own.faults),)
            )
            return
        yield self.samples()
        yield self.empty_answers()
        yield self.mutants()

    def worked_examples(self) -> Conclusion:
        cases = {case.name: case for case in self.problem.named}
        worked = [spec for spec in self.spec.cases if spec.worked and spec.name in cases]
        wrong = tuple(
            f'{self.bundle.path(spec.place[0])}:{spec.place[1]}: "{spec.name}": {complaint}'
            for spec in worked
            for complaint in _disagreements(spec, cases[spec.name])
        )
        notes = (
            [] if worked else ['Give a case "returns" or "prints" to check the reference itself.']
        )
        if any(call.printed and call.lines is None for call in self.problem.calls):
            notes.append("The reference prints as well as returning. What it prints is not graded.")
        return Conclusion(
            f"Worked examples held against the reference: {len(worked)}", wrong, tuple(notes)
        )

    def samples(self) -> Conclusion:
        right, wrong = self._filed_under("right"), self._filed_under("wrong")
        paths = right + wrong
        texts = [decode(path.read_bytes())[0] for path in paths]
        weaknesses, notes = [], []
        for path, text, trial in zip(paths, texts, self._try(texts), strict=True):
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
        return Conclusion(summary, tuple(weaknesses), tuple(notes))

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
        reference = Reference(self.bundle, spec, self.problem.kind, strict_ties=False)
        with Runner(self.sandbox) as runner:
            lenient = Compiler(reference, runner, whole.seed).problem()
        return bool(self._try([text], lenient)[0].faults) != fails

    def empty_answers(self) -> Conclusion:
        problem = self.problem
        programs = {"The starter": self.reference.starter()}
        programs.update(islice(problem.kind.constant_answers(problem.cases), CONSTANTS))
        trials = self._try(list(programs.values()))
        earning = tuple(
            f"{name} earns {float(trial.points):.2f} points."
            for name, trial in zip(programs, trials, strict=True)
            if trial.points
        )
        return Conclusion("The starter and constant answers should earn 0", earning)

    def mutants(self) -> Conclusion:
        made = mutants(self.reference.source.text)
        hasty = self.problem._replace(limits=self.problem.limits._replace(timeouts=1))
        trials = self._try([mutant.text for mutant in made], hasty)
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
        return Conclusion(summary, tuple(map(self._survivor, unmarked)), notes)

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
        typed = spec.worked["returns"] if case.runs_script else [spec.worked["returns"]]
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
    printed = case.checks[-1].printed
    lines = case.checks[-1].lines or ()
    if "prints" in spec.worked and all(
        first_difference(each, spec.worked["prints"]) for each in (lines, exact_lines(printed))
    ):
        yield (
            f"the reference prints {shown(printed.rstrip())}, "
            f"and the example says {shown(spec.worked['prints'])}."
        )
