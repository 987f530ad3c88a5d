"""Reasons to leave a mark to a person, although the program has been run and judged."""

import ast
import sys
from contextlib import suppress
from fractions import Fraction

from grader.cases import TODAY
from grader.findings import Finding, note
from grader.grading.attempt import Attempt
from grader.grading.prying import prying
from grader.judge.verdicts import Verdict
from grader.source.newer_python import Novelty, newer_library, newer_syntax
from grader.source.outline import names_file, outline
from grader.source.parsing import LAZY_ANNOTATIONS, PROGRAM_FILE, parse
from grader.source.usage import date_use
from grader.suite.records import Problem


def _needs(novelty: Novelty) -> str:
    return (
        f"This program uses {novelty.what}, which needs Python 3.{novelty.minor} or later, and it "
        f"was graded on 3.{sys.version_info.minor}. Grade it again on a newer Python."
    )


def only_compiles_elsewhere(text: str) -> str | None:
    """Why a text that the grader cannot compile may be right all the same."""
    if novelty := newer_syntax(text):
        return _needs(novelty)
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError, OverflowError):
        compile(text, PROGRAM_FILE, "exec", dont_inherit=True)
        return "Python compiles this program, but it is nested too deeply for the grader."
    return None


def needs_a_newer_python(done: Attempt, written: str) -> str | None:
    """`written` is the text before any cell that does not compile was skipped."""
    program = done.reading.program
    if not done.faulty:
        return None
    errors = [v.observation.error for v in done.faulty] + [*done.session.passed_over.values()]
    messages = {error.message for error in errors if error}
    statements = list(program.statements)
    for _, text in program.helpers:
        with suppress(SyntaxError):
            statements += parse(text)[0]
    novelties = [*map(newer_syntax, (written, *dict(program.helpers).values()))]
    novelties.append(newer_library(statements, messages))
    # A file that tests import is compiled by Python itself, which works its annotations out.
    is_unloaded = not (program.load or program.script) and any(
        error
        and error.type_name in ("NameError", "TypeError")
        and error.frames[:1]
        and error.frames[0][0] == "<module>"
        for error in errors
    )
    if is_unloaded and program.flags & LAZY_ANNOTATIONS and "__future__" not in program.imports:
        novelties.append(Novelty(14, "an annotation that names what is not yet defined"))
    return _needs(max(found)) if (found := [*filter(None, novelties)]) else None


def reason_to_doubt(problem: Problem, done: Attempt) -> str | None:
    """For the instructor: why the score may not be the true one."""
    if problem.is_by_hand:
        return None
    if unsure := next((v.cannot_tell for v in done.faulty if v.cannot_tell), None):
        return unsure
    if "tkinter" in done.reading.program.imports and problem.draws:
        errors = (verdict.observation.error for verdict in done.faulty)
        if any(error and error.type_name == "TclError" for error in errors):
            return (
                "This program opens a tkinter window of its own, and there is no display. Run it."
            )
    if done.faulty and done.session.has_broken_the_harness:
        return (
            "The grader's own code failed while it ran this program. The program may have "
            "tampered with it, or may be right. Run it yourself, and mark it by hand."
        )
    if path := _wants_a_file_left_behind(problem, done):
        return (
            f"This program may have failed for want of {path}, which was handed in but is past the "
            'limits on data files. If everyone needs it, list it under "supplied".'
        )
    if done.breaches and all(each.is_unsure for each in done.breaches) and done.score.points:
        return (
            f"On line {done.breaches[0].line}, the program works out the name of what it uses as "
            f'it runs, so it may break "forbid". Otherwise it earns {float(done.score.points):.2f}.'
        )
    if problem.holds_answers and done.score.points:
        program = done.reading.program
        if used := next(prying(program, problem.kind.roots(program.statements)), None):
            return f"The program uses {used}, by which it could read or change the tests. Read it."
    if done.score.passed and len(problem.cases) == 1 and _ignores_its_input(problem, done):
        return (
            "This program never looks at its input, and the problem's one case cannot show whether "
            "that matters. Add a case with another answer."
        )
    is_date_named = done.reading.program.today != TODAY
    # Where each check is worth the same, a doubt about some of them moves any partial mark.
    is_near = (
        done.score.points > 0
        if problem.is_per_case
        else 2 * done.score.points >= Fraction(problem.points)
    )
    if problem.doubt and done.faulty and (is_near or all(map(_is_rearranged, done.faulty))):
        return problem.doubt
    if done.faulty and not is_date_named:
        ours, theirs = date_use(done.reading.program.statements), problem.date_use
        years = ours.years * theirs.reads_date + theirs.years * ours.reads_date
        if year := next((each for each in years if each > TODAY.year), None):
            return (
                f"One of this program and the reference reads the date, which was {TODAY}, and the "
                f'other has {year} written in it. Give the assignment "today: {year}-06-15".'
            )
    return None


def _wants_a_file_left_behind(problem: Problem, done: Attempt) -> str | None:
    """It may have caught the error, so to name the file is enough."""
    program = done.reading.program
    if not (done.faulty and program.left_behind):
        return None
    errors = [v.observation.error for v in done.faulty] + [*done.session.passed_over.values()]
    said = {e.message.replace("'", "/") for e in errors if e and e.type_name == "FileNotFoundError"}
    said.update(
        *(outline(text).strings for text in (program.text, *dict(program.helpers).values()))
    )
    laid = dict(program.files)
    for path in program.left_behind:
        is_named = all(names_file(said, part) for part in path.split("/"))
        if is_named and path not in laid and not problem.mentions_file(path):
            return path
    return None


def _ignores_its_input(problem: Problem, done: Attempt) -> bool:
    verdict = done.verdicts[-1]
    if not (verdict.call and verdict.call.args):
        return (
            bool(verdict.check.reads and verdict.case.setting.stdin)
            and not verdict.observation.reads
        )
    statements, name = done.reading.program.statements, verdict.case.steps[0].text
    for function in (s for s in statements if getattr(s, "name", "") == name):
        parameters = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
        if not any(getattr(node, "id", "") in parameters for node in ast.walk(function)):
            return True
    return False


def _is_rearranged(verdict: Verdict) -> bool:
    check, seen = verdict.check, verdict.observation
    expected = "".join(check.accepted[:1]) + check.printed
    return not verdict.has_stopped and sorted(seen.value + seen.compared_output) == sorted(expected)


def note_on_the_date(problem: Problem, done: Attempt) -> list[Finding]:
    """Without it, an example would not come out the same when the student runs it."""
    program = done.reading.program
    if not done.faulty or not (
        problem.date_use.reads_date or date_use(program.statements).reads_date
    ):
        return []
    return [note("date", "The date", f"Every check ran as if it were noon on {program.today}.")]
