"""`grader verify`: tests an assignment's tests."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.assignment.spec import ProblemSpec, Rules
from grader.authoring.trials import Trial, try_all
from grader.authoring.worked import disagreements
from grader.kinds.loading import Assignment, compiler_for, load_assignment
from grader.report.wording import counted
from grader.run.policy import PACKAGE, Sandbox
from grader.source.mutants import Mutant, graded_statements, mutants
from grader.store.cache import digest
from grader.suite.records import Problem
from grader.text import text_of

CONSTANTS = 4
SMALL_CASES = 150


class Conclusion(NamedTuple):
    summary: str
    weaknesses: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def cases_digest(folder: str, wasm: bool) -> str:
    """Called in another interpreter too, where sets come out in another order."""
    return _digest_of(load_assignment(folder, sandbox=Sandbox(wasm=wasm)))


def _digest_of(assignment: Assignment) -> str:
    cases = (case for problem in assignment.suite.problems for case in problem.cases)
    return digest([case._replace(seconds=0) for case in cases])


def cases_repeat(assignment: Assignment) -> Conclusion:
    script = (
        "import sys; sys.path[0] = sys.argv[1]; from grader.authoring.verify import cases_digest;"
        f"print(cases_digest(sys.argv[2], {assignment.sandbox.wasm}))"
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
            "The cases and their answers are the same on every run", (), tuple(assignment.doubts)
        )
    advice = (
        "Draw only from the rng that a generator is given, and sort a set before you use its order."
    )
    return Conclusion("The cases or their answers differ from run to run", (advice,))


class Verifier:
    def __init__(self, assignment: Assignment, spec: ProblemSpec, problem: Problem) -> None:
        self.assignment, self.spec, self.problem = assignment, spec, problem
        self.bundle = assignment.bundle
        self.reference = assignment.references[spec.id]

    def _try(self, texts: Sequence[str], problem: Problem | None = None) -> list[Trial]:
        sources = [self.reference.source._replace(file_name="", text=text) for text in texts]
        return try_all(self.assignment, problem or self.problem, sources, self.assignment.sandbox)

    def checks(self) -> Iterator[Conclusion]:
        if self.problem.is_by_hand:
            yield self.own_reference() or Conclusion("The reference runs. A person marks the rest")
            return
        for name in self.problem.kind.verified_by:
            conclusion: Conclusion | None = getattr(self, name)()
            if conclusion:
                yield conclusion
                if name == "own_reference":
                    return  # Nothing else means anything until the reference passes.

    def own_reference(self) -> Conclusion | None:
        (own,) = self._try([self.reference.source.text])
        summary = "The reference fails its own checks in the sandbox"
        if own.faults == ("breaks_rule",):
            summary = 'The reference breaks "forbid" or "require", so a copy of it would fail'
        return Conclusion(summary, (", ".join(own.faults),)) if own.faults else None

    def model_tests(self) -> Conclusion:
        """Only tests that get full marks show that every wrong version can be caught."""
        paths, weaknesses = self._filed_under("right"), []
        texts = [text_of(path.read_bytes()) for path in paths]
        for path, trial in zip(paths, self._try(texts), strict=True):
            if missed := (*trial.missed, *self.problem.uncaught):
                way_out = "Add a test for each, or list a mutant under equivalent_mutants."
                weaknesses.append("\n  ".join([f"{path} misses:", *missed, way_out]))
            elif trial.faults:
                weaknesses.append(f"{path} fails ({', '.join(trial.faults)}).")
        note = (
            f"Put your own tests in solutions/right/{self.spec.id}, "
            "to show that each wrong version can be caught."
        )
        wrong = sum(not case.is_gate for case in self.problem.cases)
        summary = f"Wrong versions: {wrong}. Files of tests that should catch all: {len(paths)}"
        return Conclusion(summary, tuple(weaknesses), () if paths else (note,))

    def worked_examples(self) -> Conclusion:
        cases = {case.name: case for case in self.problem.named}
        worked = [spec for spec in self.spec.cases if spec.worked and spec.name in cases]
        wrong = tuple(
            f'{self.bundle.path(spec.place[0])}:{spec.place[1]}: "{spec.name}": {complaint}'
            for spec in worked
            for complaint in disagreements(spec, cases[spec.name], self.problem.compare)
        )
        notes = []
        # Where a hook judges, it has been held against the reference.
        if not (
            worked or self.problem.compare.holds or all(c.is_played for c in self.problem.cases)
        ):
            notes.append('Give a case "returns" or "prints" to check the reference itself.')
        raised = {check.raises for case in self.problem.cases for check in case.checks}
        if unmeant := sorted(raised - self.reference.raised_on_purpose - {""}):
            notes.append(
                f"On some cases the reference raises {unmeant[0]} without naming it, so students "
                "have to as well. If that is not meant, leave those cases out."
            )
        return Conclusion(
            f"Worked examples held against the reference: {len(worked)}", wrong, tuple(notes)
        )

    def samples(self) -> Conclusion:
        right, wrong = self._filed_under("right"), self._filed_under("wrong")
        paths = right + wrong
        texts = [text_of(path.read_bytes()) for path in paths]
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
        is_alone = len(self.assignment.spec.problems) == 1
        return list(map(self.bundle.path, self.bundle.solutions(verdict, self.spec.id, is_alone)))

    def _is_down_to_a_setting(self, text: str, fails: bool) -> bool:
        whole = self.assignment.spec
        if not (whole.strict_ties if fails else self.spec.switched_off):
            return False
        item = next(item for item in self.spec.rubric if item.checks == "answer")
        rubric = (*self.spec.rubric, *(item._replace(id=off) for off in self.spec.switched_off))
        spec = self.spec if fails else self.spec._replace(switched_off=frozenset(), rubric=rubric)
        compiler = compiler_for(
            spec, whole._replace(strict_ties=False), self.bundle, self.assignment.sandbox
        )
        with compiler.runner:
            lenient = compiler.problem()
        return bool(self._try([text], lenient)[0].faults) != fails

    def empty_answers(self) -> Conclusion:
        problem = self.problem
        programs = {"The starter": self.assignment.starter(problem.id)}
        # Where nothing is asked, as in Hello World, the one answer is the right one.
        if any(
            not case.setting.is_bare or any(c.args for c in case.calls) for case in problem.cases
        ):
            programs.update(islice(problem.kind.constant_answers(problem.cases), CONSTANTS))
        trials = dict(zip(programs, self._try(list(programs.values())), strict=True))
        earning = {
            f"{name} earns {float(trial.points):.2f} points.": trial
            for name, trial in trials.items()
            if trial.points
        }
        if not problem.is_per_case:
            advice = (
                "Add cases with other answers, so that none earns by luck. If the program asks "
                'again until it is content, add one whose input runs out, with "raises: EOFError".'
            )
            way_out = (advice,) * bool(earning)
            return Conclusion(
                "The starter and constant answers should earn 0", tuple(earning), way_out
            )
        passing = tuple(text for text, trial in earning.items() if not trial.faults)
        notes = tuple(text for text in earning if text not in passing)
        return Conclusion("The starter and constant answers should not pass", passing, notes)

    def _surviving(self, made: list[Mutant], problem: Problem) -> list[Mutant]:
        hasty = problem._replace(limits=problem.limits._replace(timeouts=1), rules=Rules())
        # A mutant that only style catches has shown that the cases are weak.
        hasty = hasty._replace(rubric=tuple(item for item in hasty.rubric if not item.style))
        # The smallest cases catch nearly every mutant, so only a few need all of them.
        small = hasty._replace(generated=hasty.generated[:SMALL_CASES], probes=())
        for each in (small, hasty) if len(hasty.generated) > SMALL_CASES else (hasty,):
            trials = self._try([mutant.text for mutant in made], each) if made else []
            made = [mutant for mutant, trial in zip(made, trials, strict=True) if not trial.faults]
        return made

    def mutants(self) -> Conclusion:
        """Only of the code that this problem reaches. Any problem that shares it may catch one."""
        kind, text = self.problem.kind, self.reference.source.text
        made = mutants(text, graded_statements(text, kind.roots(())))
        survivors = self._surviving(made, self.problem)
        equivalents = list(self.spec.equivalents)
        for spec, other in zip(
            self.assignment.spec.problems, self.assignment.suite.problems, strict=True
        ):
            if (
                spec.reference == self.spec.reference
                and spec is not self.spec
                and "mutants" in other.kind.verified_by
            ):
                survivors = self._surviving(survivors, other)
                equivalents += spec.equivalents
        marks = {(" ".join(e.line.split()), " ".join(e.becomes.split())): e for e in equivalents}
        unmarked = [m for m in survivors if (m.line, m.becomes) not in marks]
        idle = marks.keys() - {(m.line, m.becomes) for m in survivors}
        notes = tuple(
            f"{self.bundle.path(e.place[0])}:{e.place[1]}: no surviving mutant matches this mark."
            for key, e in marks.items()
            if key in idle and e in self.spec.equivalents
        )
        summary = (
            f"{counted(len(made), 'mutant')} of the reference: "
            f"{len(made) - len(survivors)} caught, "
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
