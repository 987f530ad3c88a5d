"""Sets the search for a repair to work on one program, and proves what it finds by grading it."""

import traceback
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.cases import Case
from grader.inquiry import Lead
from grader.intake.records import Source
from grader.judge.evidence import failed_cases
from grader.judge.faults import USES_BOX_VARIABLE
from grader.judge.judging import Judge
from grader.repair.borrowing import TokenizedProgram
from grader.repair.donors import Donors, are_akin
from grader.repair.lines import with_repair
from grader.repair.proving import MOST_CHANGED, Grading
from grader.repair.search import Search
from grader.repair.trials import Trials, working_part
from grader.results import Evidence, ProblemResult, ProvedRepair
from grader.run.program import Program
from grader.run.runner import Runner
from grader.source.changes import is_begun
from grader.suite.guide import Guide
from grader.suite.kind import Kind

SAMPLES_USED = 3  # of the reference and the right samples, those most like the program
LONGEST_EDITED = 30_000  # characters


class Mending(NamedTuple):
    """What came of a search."""

    text: str  # of the program that was searched from
    repair: ProvedRepair | None
    leads: Sequence[Lead] = ()
    failure: str | None = None

    def applied_to(self, result: ProblemResult) -> ProblemResult:
        result = with_repair(result, self.repair, self.text)
        for finding in result["findings"][:1] if self.failure else ():
            finding["for_instructor"] = f"The search for a repair failed.\n{self.failure}"
        return result


class Mender:
    def __init__(self, runner: Runner, judge: Judge, guide: Guide, grading: Grading) -> None:
        self.runner, self.judge, self.guide, self.grading = runner, judge, guide, grading
        self.problem = judge.problem

    def search(
        self,
        program: Program,
        evidence: Sequence[Evidence],
        classmates: Sequence[str] = (),
        to_beat: ProvedRepair | None = None,
    ) -> Mending:
        """With classmates' programs, it goes on from a search that has been made without them."""
        try:
            search = self._prepared(program, evidence)
            if search is None:
                return Mending(program.text, to_beat)
            if to_beat:
                search.prover.most_changed = min(len(to_beat["lines"]) - 1, MOST_CHANGED)
            texts = (
                classmates
                or Donors(self.guide.right_programs()).nearest(program.text)[:SAMPLES_USED]
            )
            kind, trials = self.problem.kind, search.trials
            donors = [each for text in texts if (each := _outline(kind, text, trials.is_run_whole))]
            if classmates:
                own = TokenizedProgram(program.text, trials.statements)
                if not any(are_akin(own, each) for each in donors):
                    return Mending(program.text, to_beat)
            found = search.run(donors, bool(classmates))
            return Mending(program.text, found or to_beat, list(search.leads()))
        except Exception:  # Whatever an edit of ours has done, the student's mark stands.
            return Mending(program.text, to_beat, (), traceback.format_exc())

    def _prepared(self, program: Program, evidence: Sequence[Evidence]) -> Search | None:
        if len(program.text) > LONGEST_EDITED:
            return None
        problem = self.problem
        trials = Trials(self.runner, self.judge, self.guide, program)
        is_failed = failed_cases(problem, evidence)
        failing, passing = (
            self._for_trials(
                [c for c, f in zip(problem.cases, is_failed, strict=True) if f == wanted]
            )
            for wanted in (True, False)
        )
        if any(USES_BOX_VARIABLE in each["faults"] for each in evidence):
            failing += [probe.case(problem.generated) for probe in problem.probes]
        if not (failing and is_begun(trials.statements)):
            return None
        return Search(problem.kind, trials, failing, passing, self._failures)

    def _for_trials(self, cases: Sequence[Case]) -> list[Case]:
        return sorted(self.problem.kind.cheap_cases(cases), key=lambda case: case.size)

    def _failures(self, text: str) -> list[Case] | None:
        failed = self.grading(text)
        return None if failed is None else self._for_trials(failed)


@lru_cache(maxsize=128)
def _outline(kind: Kind, text: str, is_run_whole: bool) -> TokenizedProgram | None:
    try:
        program = next(kind.readings(Source(kind.file_name, text))).program
    except SyntaxError:  # A sample solution may be anything.
        return None
    return TokenizedProgram(program.text, working_part(kind, program.statements, is_run_whole))
