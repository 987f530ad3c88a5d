"""Sets the search for a repair to work on one program, and proves what it finds by grading it."""

from collections.abc import Sequence
from functools import lru_cache

from grader.analysis.donors import Donors
from grader.cases import Case, Decoy
from grader.explain.inquiry import Lead
from grader.grading.attempt import best_attempts
from grader.intake.records import Source
from grader.judge.evidence import failed_cases
from grader.kinds.kind import Kind
from grader.mending.lines import with_repair
from grader.mending.search import MOST_CHANGED, Search
from grader.mending.trials import Trials, working_part
from grader.results import Evidence, ProblemResult, ProvedRepair
from grader.run.program import Program
from grader.run.runner import Runner
from grader.source.borrowing import Outline
from grader.suite.guide import Guide
from grader.suite.records import Problem

LONGEST_EDITED = 30_000  # characters


class Mender:
    def __init__(self, runner: Runner, problem: Problem, guide: Guide, source: Source) -> None:
        self.runner, self.problem, self.guide, self.source = runner, problem, guide, source
        self.leads: Sequence[Lead] = ()

    def with_lines_from(self, classmates: Sequence[str], result: ProblemResult) -> ProblemResult:
        program = next(self.problem.kind.readings(self.source)).program
        most = len(result["repair"]["lines"]) - 1 if result["repair"] else MOST_CHANGED
        repair = self.repair(program, result["evidence"], classmates, most)
        return with_repair(result, repair, self.source.text) if repair else result

    def repair(
        self,
        program: Program,
        evidence: Sequence[Evidence],
        classmates: Sequence[str] = (),
        most_changed: int = MOST_CHANGED,
    ) -> ProvedRepair | None:
        """With classmates' programs, it goes on from a search that has been made without them."""
        problem = self.problem
        trials = Trials(self.runner, problem, self.guide, program)
        is_failed = failed_cases(problem, evidence)
        failing, passing = (
            self._for_trials(
                [c for c, f in zip(problem.cases, is_failed, strict=True) if f == wanted]
            )
            for wanted in (True, False)
        )
        if any("uses_box_variable" in each["faults"] for each in evidence):
            failing += [_probing(problem.generated[n], decoy) for n, decoy in problem.probes]
        if not (failing and trials.statements) or len(program.text) > LONGEST_EDITED:
            return None
        search = Search(problem.kind, trials, failing, passing, self._failures)
        search.most_changed = most_changed
        texts = classmates or Donors(self.guide.right_programs()).nearest(program.text)[:3]
        donors = [_outline(problem.kind, text, trials.is_run_whole) for text in texts]
        found = search.run([each for each in donors if each], bool(classmates))
        self.leads = list(search.leads())
        return found

    def _for_trials(self, cases: Sequence[Case]) -> list[Case]:
        """The cheapest sort. A test under pytest would take a process for each edit."""
        cases = [case for case in cases if case.action not in ("test", "suite")]
        if self.problem.kind.repeats_its_calls:
            cases = [case for case in cases if not case.runs_script] or cases
        return sorted(cases, key=lambda case: case.size)

    def _failures(self, text: str) -> list[Case] | None:
        problem = self.problem
        hasty = problem._replace(limits=problem.limits._replace(timeouts=1))
        readings = problem.kind.readings(self.source._replace(text=text))
        done, _ = best_attempts(self.runner, hasty, readings, lambda: self.guide)
        if done.score.passed and not done.breaches:
            return None
        return self._for_trials([v.case for v in done.faulty if "unrun" not in v.faults])


def _probing(case: Case, decoy: Decoy) -> Case:
    return case._replace(steps=(case.steps[0]._replace(decoy=decoy),))


@lru_cache(maxsize=128)
def _outline(kind: Kind, text: str, is_run_whole: bool) -> Outline | None:
    try:
        program = next(kind.readings(Source(kind.file_name, text))).program
    except SyntaxError:  # A sample solution may be anything.
        return None
    return Outline(program.text, working_part(kind, program.statements, is_run_whole))
