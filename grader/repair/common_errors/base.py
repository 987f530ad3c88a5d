"""What each family of errors works from, and with."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.source.edits import Edit, Editor
from grader.source.statements import bound_names


class Clues(NamedTuple):
    """What a failing case has shown."""

    function: str = ""  # the graded one
    args: Sequence[Any] = ()
    answer: str = ""  # as Python, if it is short
    keys: tuple[str, ...] = ()  # of the answer
    error: str = ""  # its class and its message
    line: int | None = None  # of the error
    texts: tuple[str, str] = ("", "")  # a line of output as it is, and as it should be
    aliases: tuple[tuple[str, str], ...] = ()  # a box's variable, and the parameter that it holds


class CommonErrors(Editor, ABC):
    def __init__(self, text: str, statements: Sequence[ast.stmt], clues: Clues) -> None:
        super().__init__(text)
        self.statements, self.clues = statements, clues
        self.nodes = [node for statement in statements for node in ast.walk(statement)]
        self.functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]

    @abstractmethod
    def undone(self) -> Iterator[Edit]: ...

    def _to(self, node: ast.AST, *texts: str) -> Iterator[Edit]:
        return (self._replace("common_error", node, text) for text in texts)

    def _all(self, nodes: Sequence[Any], replacement: str) -> Iterator[Edit]:
        """One edit that puts the same text in the place of each node."""
        if ordered := sorted(nodes, key=self.start):
            ends, starts = map(self.end, ordered), map(self.start, ordered[1:])
            gaps = (self.text[end:start] for end, start in zip(ends, starts, strict=False))
            whole = replacement.join(["", *gaps, ""])
            first = ordered[0]
            yield Edit(
                "common_error", first.lineno, self.start(first), self.end(ordered[-1]), whole
            )

    def _before(self, node: ast.stmt, *lines: str) -> Edit:
        start, margin = self.start(node), self._margin(node)
        return Edit(
            "common_error", node.lineno, start, start, "".join(f"{x}\n{margin}" for x in lines)
        )

    def _after(self, node: ast.stmt, line: str) -> Edit:
        last = node.end_lineno or node.lineno
        end = self.line_starts[last] - 1
        return Edit("common_error", last, end, end, f"\n{self._margin(node)}{line}")

    def _named(self, name: str) -> list[ast.Name]:
        return [node for node in self.nodes if isinstance(node, ast.Name) and node.id == name]

    def _scope_at(self, line: int) -> ast.FunctionDef | None:
        around = [f for f in self.functions if f.lineno <= line <= (f.end_lineno or 0)]
        return max(around, key=lambda function: function.lineno, default=None)

    def _variables(self, function: ast.FunctionDef | None) -> list[str]:
        own = {n for s in (function.body if function else self.statements) for n in bound_names(s)}
        return [*(each.arg for each in (function.args.args if function else ())), *sorted(own)]
