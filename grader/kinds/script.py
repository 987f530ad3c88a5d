"""A script: it runs as written, from top to bottom, and its output is its answer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.assignment.spec import CaseSpec
from grader.cases import Case, script_case
from grader.intake.records import Source, Wanted
from grader.kinds.building import Builder
from grader.kinds.kind import Drawn, Kind, Reading, Render
from grader.values import shown


@dataclass(frozen=True)
class Script(Kind):
    def output_hint(self, output: str, expected: str) -> str | None:
        if expected and output.rstrip() != expected and output.rstrip().endswith(expected):
            return (
                "Print only the answer. A prompt belongs inside input(), where it does not count."
            )
        return None

    def wanted(self, problem_id: str) -> Wanted:
        return Wanted(problem_id, "", self.file_name, self.file_name, goes_by_name=True)

    def readings(self, source: Source) -> Iterator[Reading]:
        builder = Builder(self, source, skips_broken_cells=False)
        whole = builder.part("answer", builder.statements, tolerant=False)
        program = builder.program((), [whole], tolerant=False)
        yield Reading(program)
        yield from builder.without_stray_imports(program)
        yield from builder.without_a_last_question(program)

    def named_case(self, spec: CaseSpec) -> Case:
        return script_case(spec.stdin or "", spec.item)

    def generated_cases(self, drawn: Drawn, render: Render) -> list[Case]:
        items = {(render or _as_input)(*values): item for item, values in drawn}
        return [script_case(s, items[s]) for s in sorted(items, key=lambda s: (len(s), s))]

    def without_repeats(self, generated: Sequence[Case], named: Sequence[Case]) -> list[Case]:
        inputs = {case.setting.stdin for case in named}
        return [case for case in generated if case.setting.stdin not in inputs]

    def starter(self, title: str) -> str:
        return f"# {title}\n"

    def constant_answers(self, cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
        for output, _ in Counter(case.checks[-1].output for case in cases).most_common():
            yield f"Always printing {shown(output, 60)}", f"print({output!r})\n"


def _as_input(*values: Any) -> str:
    """A value a line; a list's items with spaces between; a list of lists a row a line."""
    lines = []
    for value in values:
        nested = isinstance(value, list) and value and isinstance(value[0], list)
        for row in value if nested else [value]:
            lines.append(" ".join(map(str, row)) if isinstance(row, list) else str(row))
    return "".join(line + "\n" for line in lines)
