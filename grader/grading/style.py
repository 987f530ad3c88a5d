"""Marks the rubric items with `checks: style`.

This comes after all other scoring, so that the search for a repair never has to mend style.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from grader.assignment.spec import StyleRules
from grader.findings import Finding
from grader.grading.attempt import Attempt
from grader.intake.records import Source
from grader.source.salvaging import salvaged, tree_or_none
from grader.source.statements import bound_names
from grader.suite.records import Problem

if TYPE_CHECKING:  # The linters are slow to import, and few problems need them.
    from grader.source.linting import Lint

RULES_TO_LOSE_ALL = 4
MOST_FINDINGS = 40  # for one item
# A notebook's cells are joined by the grader, so the student did not choose how they meet.
_NOT_FOR_NOTEBOOKS = ("E30", "E402", "W391", "W292")


def with_style(problem: Problem, source: Source, done: Attempt) -> tuple[Attempt, list[Finding]]:
    """Each broken rule costs once, however often it is broken."""
    score, rows, findings = done.score, [], list[Finding]()
    for row in score.items:
        if style := row.item.style:
            from grader.explain.style import style_finding

            found = _first_of_each_rule_first(list(_own_lints(problem, source, done, style)))
            findings += [style_finding(lint, style.line_length) for lint in found[:MOST_FINDINGS]]
            broken, total = len({lint.code for lint in found}), len(style.rules)
            kept = max(Fraction(0), 1 - Fraction(broken, min(total, RULES_TO_LOSE_ALL)))
            points = max(Fraction(0), score.points - row.earned * (1 - kept))
            score = score._replace(points=points, passed=score.passed and not broken)
            row = row._replace(earned=row.earned * kept, share=row.share * kept)
            row = row._replace(passed=total - broken, total=total)
        rows.append(row)
    return done._replace(score=score._replace(items=tuple(rows))), findings


def _first_of_each_rule_first(found: list["Lint"]) -> list["Lint"]:
    """A page shows only so many, and should show each thing that costs."""
    seen, turns = Counter[str](), {}
    for lint in found:
        turns[lint] = seen[lint.code]
        seen[lint.code] += 1
    return sorted(found, key=turns.__getitem__)


def _own_lints(
    problem: Problem, source: Source, done: Attempt, style: StyleRules
) -> Iterator["Lint"]:
    from grader.source.linting import lints

    program, kind = done.reading.program, problem.kind
    # The file as written, unless only the grader's reading of it compiles.
    main = program.text if tree_or_none(source.text) is None else source.text
    files = [(main, 0), *((text, program.numbering.get(n, 0)) for n, text in program.helpers)]
    given = {name for statement in salvaged(kind.prelude) for name in bound_names(statement)}
    given |= {*kind.constants, *kind.settable, "display", "get_ipython"}
    for number, (text, first_place) in enumerate(files):
        if tree_or_none(text) is None:
            continue
        lines, boxes = text.split("\n"), () if number else kind.lines_of_the_course(text)
        for lint in lints(text, style.rules, style.line_length, given):
            is_the_courses = lint.line in boxes or lines[lint.line - 1] in style.starter
            is_of_cells = source.cells and not number and lint.code.startswith(_NOT_FOR_NOTEBOOKS)
            # A file may import what is graded only to pass it on.
            is_passed_on = lint.code == "F401" and lint.name.rpartition(".")[2] in kind.names
            if not (is_the_courses or is_of_cells or is_passed_on):
                yield lint._replace(line=first_place + lint.line)
