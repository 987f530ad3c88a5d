"""Sets the search for a repair to work on one program, and proves what it finds by grading it."""

import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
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
from grader.repair.proving import MOST_CHANGED
from grader.repair.search import Search
from grader.repair.trials import Trials, working_part
from grader.results import Evidence, ProblemResult, ProvedRepair
from grader.run.inside.loader import module_file
from grader.run.inside.paper import INK
from grader.run.program import Program
from grader.run.runner import Runner
from grader.source.changes import is_begun
from grader.suite.guide import Guide
from grader.suite.kind import Kind

SAMPLES_USED = 3  # of the reference and the right samples, those most like the program
MOST_HELPERS = 3  # files, in each of which a repair is sought
LONGEST_EDITED = 30_000  # characters
MOST_INK = 6000  # characters of a drawing as it is captured, or about 400 strokes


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
    def __init__(
        self,
        runner: Runner,
        judge: Judge,
        guide: Guide,
        source: Source,
        grading: Callable[[Source], Sequence[Case] | None],
    ) -> None:
        """`grading` gives the cases that those files fail, or None if they get full marks."""
        self.runner, self.judge, self.guide = runner, judge, guide
        self.problem, self.source, self.grading = judge.problem, source, grading

    def search(
        self,
        program: Program,
        evidence: Sequence[Evidence],
        classmates: Sequence[str] = (),
        to_beat: ProvedRepair | None = None,
    ) -> Mending:
        """With classmates' programs, it goes on from a search that has been made without them."""
        helpers = [n for n in program.numbering if not isinstance(program.modules.get(n), str)]
        most_changed = min(len(to_beat["lines"]) - 1, MOST_CHANGED) if to_beat else MOST_CHANGED
        try:
            searches = []
            # Classmates' helper files need not be anything like this student's.
            for module in ("", *helpers[: 0 if classmates else MOST_HELPERS]):
                if search := self._prepared(program, evidence, module):
                    donors = [] if module else self._donors(search.trials, classmates)
                    if donors or not classmates:
                        search.prover.most_changed = most_changed
                        search.run(donors, bool(classmates))
                        most_changed = search.prover.most_changed
                        searches.append(search)
            # What a caller does with a helper's answer may only make up for the helper's mistake.
            proved = [(s.prover.found, s) for s in searches[::-1] if s.prover.found]
            proved.sort(key=lambda each: each[0].rank)
            if not proved:
                return Mending(program.text, to_beat, [x for s in searches for x in s.leads()])
            (found, search), module = proved[0], proved[0][1].trials.module
            is_tied = any(other.rank == found.rank for other, _ in proved[1:])
            repair: ProvedRepair = {
                "file": module_file(module, program.numbering) if module else None,
                "source": found.text,
                "is_sure": search.prover.is_sure and not is_tied,
                "lines": search.prover.lines,
            }
            return Mending(program.text, repair, list(search.leads()))
        except Exception:  # Whatever an edit of ours has done, the student's mark stands.
            return Mending(program.text, to_beat, (), traceback.format_exc())

    def _donors(self, trials: Trials, classmates: Sequence[str]) -> list[TokenizedProgram]:
        """None at all, if no classmate's program is much like this one."""
        texts = (
            classmates or Donors(self.guide.right_programs()).nearest(trials.text)[:SAMPLES_USED]
        )
        outlines = (_outline(self.problem.kind, text, trials.is_run_whole) for text in texts)
        donors = [each for each in outlines if each]
        own = classmates and TokenizedProgram(trials.text, trials.statements)
        return donors if not own or any(are_akin(own, each) for each in donors) else []

    def _prepared(
        self, program: Program, evidence: Sequence[Evidence], module: str
    ) -> Search | None:
        if len(dict(program.helpers).get(module, program.text)) > LONGEST_EDITED:
            return None
        problem = self.problem
        trials = Trials(self.runner, self.judge, self.guide, program, module)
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
        grading = partial(self._failures, program, module)
        return Search(problem.kind, trials, failing, passing, grading)

    def _for_trials(self, cases: Sequence[Case]) -> list[Case]:
        cheap = self.problem.kind.cheap_cases(cases)
        return sorted(filter(_draws_little, cheap), key=lambda case: case.size)

    def _failures(self, program: Program, module: str, text: str) -> list[Case] | None:
        texts = {"": program.text, **dict(self.source.modules), module: text}
        failed = self.grading(self.source._replace(text=texts.pop(""), modules=(*texts.items(),)))
        return None if failed is None else self._for_trials(failed)


def _draws_little(case: Case) -> bool:
    """To compare a large drawing takes a second, and a search compares hundreds."""
    return all(len(dict(check.captured).get(INK) or "") <= MOST_INK for check in case.checks)


@lru_cache(maxsize=128)
def _outline(kind: Kind, text: str, is_run_whole: bool) -> TokenizedProgram | None:
    try:
        program = next(kind.readings(Source(kind.file_name, text))).program
    except SyntaxError:  # A sample solution may be anything.
        return None
    return TokenizedProgram(program.text, working_part(kind, program.statements, is_run_whole))
