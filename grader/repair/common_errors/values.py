"""The wrong variable or constant, and a value that needed one more thing done to it."""

import ast
from collections.abc import Iterator

from grader.repair.common_errors.base import CommonErrors
from grader.source.edits import Edit

_OF_AN_ITEM = ("$[0]", "$[1]", "len($)")
_SMALLER = ("$ - 1", "$ // 10", "$ // 2", "$[1:]", "$[:-1]")
_TIDIER = ("$.lower()", "$.upper()", "$.strip()", "sorted($)", "abs($)")


class OfValues(CommonErrors):
    kind = "value"

    def undone(self) -> Iterator[Edit]:
        for function in self.functions:
            yield from self._of_parameters(function)
        for node in self.nodes:
            if isinstance(node, ast.Name):
                yield from self._of_a_variable(node)
            elif isinstance(node, ast.Constant):
                yield from self._of_a_constant(node)
            elif isinstance(node, ast.Subscript):
                yield from self._of_an_item(node)
            elif isinstance(node, ast.Compare):
                yield from self._of_both_sides(node.left, node.comparators[0])
            elif isinstance(node, ast.Call):
                yield from self._of_arguments(node)
            elif isinstance(node, ast.Assign):
                yield from self._of_an_assignment(node)
            if isinstance(node, ast.Assign | ast.AugAssign | ast.Return) and node.value:
                yield from self._of_a_result(node.value)

    def _of_a_variable(self, node: ast.Name) -> Iterator[Edit]:
        if node.id in self.clues.constants:
            yield from self._to(node, *self.clues.constants)
        variables = self._variables(self._scope_at(node.lineno))
        if node.id not in variables:
            is_suspect = node.lineno == self.clues.line and node not in self._called
            yield from self._to(node, *variables * is_suspect)
            return
        is_read, types = isinstance(node.ctx, ast.Load), self._types(node)
        for name in variables:
            others = self._types(ast.Name(name))
            is_alike = not (types and others) or not types.isdisjoint(others)
            if name != node.id and (is_read or is_alike):
                yield self._replace("variable" if is_read and is_alike else "rare", node, name)
            if is_read and int in types and not others.isdisjoint((list, tuple, str)):
                yield self._replace("rare", node, f"{name}[{node.id}]")
        if "self" in variables:
            yield from self._to(node, f"self.{node.id}")
        if is_read:
            yield from self._wrapped(node, _OF_AN_ITEM, "rare")

    def _of_a_constant(self, node: ast.Constant) -> Iterator[Edit]:
        value, others = node.value, [*self.clues.borrowed.constants, *self.clues.args]
        if type(value) in (int, float):
            others = [each for each in others if type(each) in (int, float)]
            if isinstance(value, int | float) and value not in (0, 1):
                others += [0, 1, value * 10, round(value / 10, 9), round(value / 100, 9)]
                others += [value + step for step in (1, -1, 5, -5)]
                yield from self._to(node, *self._variables_of_type(node, int), kind="rare")
            yield from self._to(node, *(repr(n) for n in others if n != value), kind="rare")
        elif isinstance(value, str) and self.source(node)[0] in "'\"" and len(value) < 40:
            texts = [each for each in self.clues.borrowed.constants if isinstance(each, str)]
            answers = [self.clues.answer] * (self.clues.answer[:1] == "'")
            yield from self._to(node, *map(repr, texts), *answers, kind="rare")

    def _of_an_item(self, node: ast.Subscript) -> Iterator[Edit]:
        whole, place = self.source(node.value), self.source(node.slice)
        if isinstance(node.slice, ast.Slice):
            yield from self._to(node.slice, "1:", ":-1", "::-1")
        else:
            yield from self._to(node, whole, *[place] * isinstance(node.slice, ast.Name))
            if isinstance(node.slice, ast.Constant | ast.UnaryOp):
                yield from self._to(node.slice, "0", "-1", f"{place}:", kind="rare")
            yield from self._wrapped(node, _OF_AN_ITEM, "rare")
            if isinstance(node.ctx, ast.Load):
                yield from self._to(
                    node, *self._variables_of_type(node, *self._types(node)), kind="rare"
                )

    def _of_both_sides(self, left: ast.expr, right: ast.expr) -> Iterator[Edit]:
        between = self.text[self.end(left) : self.start(right)]
        items = [f"{name}[$]" for name in self._variables_of_type(left, list, tuple, str)]
        items *= int in self._types(left)
        for wrapper in (*_OF_AN_ITEM, "$.lower()", *items, *self.clues.borrowed.wrappers):
            first, second = (list(self._wrapped(side, [wrapper])) for side in (left, right))
            if first and second and not isinstance(right, ast.Constant):
                both = first[0].replacement + between + second[0].replacement
                yield first[0]._replace(end=second[0].end, replacement=both)
        # An index or a length may have lost its offset.
        if isinstance(left, ast.Name | ast.Call) and between.strip() in ("<", "<=", ">", ">="):
            yield from self._offsets(left)

    def _offsets(self, node: ast.expr) -> Iterator[Edit]:
        return self._wrapped(node, [f"$ + {n}" for n in self._variables_of_type(node, int)], "rare")

    def _variables_of_type(self, near: ast.expr, *types: type) -> list[str]:
        names = self._variables(self._scope_at(near.lineno))
        return [name for name in names if not self._types(ast.Name(name)).isdisjoint(types)]

    def _of_arguments(self, node: ast.Call) -> Iterator[Edit]:
        scope, called = self._scope_at(node.lineno), self.source(node.func).rpartition(".")[2]
        for argument in node.args if scope and scope.name == called else ():
            yield from self._wrapped(argument, _SMALLER)
        given = [self.source(each) for each in node.args if not isinstance(each, ast.Lambda)]
        for function, rest in self.clues.borrowed.arguments:
            if function.removesuffix("ed") == called.removesuffix("ed"):
                kept = given[: isinstance(node.func, ast.Name)]
                yield from self._to(node, f"{self.source(node.func)}({', '.join([*kept, rest])})")

    def _of_an_assignment(self, node: ast.Assign) -> Iterator[Edit]:
        value = node.value
        if isinstance(value, ast.Name | ast.Subscript):
            yield self._swapped(node.targets[0], value)
            yield from self._wrapped(value, ["$[:]"] * (list in self._types(value)))
        if isinstance(value, ast.Constant | ast.List | ast.Dict | ast.Tuple | ast.Subscript):
            firsts = [f"{name}[0]" for name in self._variables_of_type(value, list, tuple, str)]
            alike = self._variables_of_type(value, *self._types(value))
            yield from self._to(value, *firsts, *alike, kind="start")
            yield from self._to(value, "[]", "{}", '""', "0", kind="rare")

    def _of_a_result(self, value: ast.expr) -> Iterator[Edit]:
        if not isinstance(value, ast.Constant | ast.List):
            yield from self._wrapped(value, self.clues.borrowed.wrappers, "rare")
        for node in ast.walk(value):
            if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Name):
                yield from self._offsets(node.slice)

    def _of_parameters(self, function: ast.FunctionDef) -> Iterator[Edit]:
        for name in (each.arg for each in function.args.args):
            for wrapper in (each for each in _TIDIER if self._fits(ast.Name(name), each)):
                line = f"{name} = {wrapper.replace('$', name)}"
                # To tidy what is given may only hide a mistake in what is then done with it.
                yield self._before(self._first(function), line)._replace(kind="making_up")
