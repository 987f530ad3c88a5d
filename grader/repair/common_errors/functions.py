"""Errors in a function as a whole: in what it returns, leaves out, or does several times over."""

import ast
import re
from collections.abc import Iterator

from grader.repair.common_errors.base import CommonErrors
from grader.source.edits import Edit
from grader.source.statements import bound_names, is_print, is_text, run_now

_CONVERSIONS = ("list($)", "tuple($)", "int($)", "str($)")


class OfFunctions(CommonErrors):
    def undone(self) -> Iterator[Edit]:
        yield from self._everywhere()
        for function in self.functions:
            yield from self._returns(function)
        yield from self._guards()
        for node in self.nodes:
            if isinstance(node, ast.Constant | ast.JoinedStr):
                yield from self._of_text(node)

    def _everywhere(self) -> Iterator[Edit]:
        """One error that is made several times over."""
        prints = [n for n in self.nodes if isinstance(n, ast.Expr) and is_print(n.value)]
        yield from self._all(prints, "pass")
        if len(prints) > 1:
            calls = [n.value.func for n in prints if isinstance(n.value, ast.Call)]
            yield from self._all(calls, "return ")
        for variable, parameter in self.clues.aliases:
            yield from self._all(
                [n for n in self._named(variable) if self._scope_at(n.lineno)], parameter
            )
        constants = [node for node in self.nodes if isinstance(node, ast.Constant)]
        keys = [key for n in self.nodes if isinstance(n, ast.Dict) for key in n.keys]
        for text in dict.fromkeys(n.value for n in constants if isinstance(n.value, str)):
            alike = [node for node in constants if node.value == text]
            if text.capitalize() in ("None", "True", "False"):
                yield from self._all(alike, text.capitalize())
            elif text not in self.clues.keys and alike[0] in keys:
                for key in self.clues.keys:
                    yield from self._all(alike, repr(key))
        wanted = self.clues.function
        if wanted and all(function.name != wanted for function in self.functions):
            for function in self.functions:
                start, end = self.start(function), self.end(function)
                renamed = re.sub(rf"\b{function.name}\b", wanted, self.text[start:end])
                yield Edit("common_error", function.lineno, start, end, renamed)

    def _returns(self, function: ast.FunctionDef) -> Iterator[Edit]:
        variables = self._variables(function)
        values = [*variables, *(f"len({each.arg})" for each in function.args.args)]
        values += ["True", "False"] * (self.clues.answer in ("", "True", "False"))
        values += [self.clues.answer] * (0 < len(self.clues.answer) < 3)
        own = [node for statement in function.body for node in run_now(statement)]
        for node in own:
            if isinstance(node, ast.Return):
                yield from self._to(node, *(f"return {value}" for value in (*values, "None")))
                if node.value and not isinstance(node.value, ast.Constant):
                    yield from self._of_an_answer(node.value, function)
            elif (
                isinstance(node, ast.Expr)
                and isinstance(node.value, ast.Call)
                and is_print(node.value)
            ):
                yield from self._to(
                    node, *(f"return {self.source(a)}" for a in node.value.args[-1:])
                )
        last = next((s for s in function.body[::-1] if not is_text(s)), function.body[-1])
        if isinstance(last, ast.Pass):
            yield from self._to(last, *(f"return {value}" for value in values))
        elif not isinstance(last, ast.Return):
            yield from (self._after(last, f"return {value}") for value in values)

    def _of_an_answer(self, value: ast.expr, function: ast.FunctionDef) -> Iterator[Edit]:
        yield from self._wrapped(value, _CONVERSIONS)
        # To adjust a variable as it is returned may only make up for a mistake further up.
        is_worked_out = any(self.source(value) in bound_names(each) for each in function.body)
        kind = (
            "making_up"
            if is_worked_out and value is getattr(function.body[-1], "value", None)
            else ""
        )
        yield from self._wrapped(value, ("$[::-1]", "$ + 1", "$ - 1"), kind)
        if isinstance(value, ast.Name):
            names = self._variables(function)
            sizes = (n if self._may_be(ast.Name(n), int) else f"len({n})" for n in names)
            yield from self._wrapped(value, [f"$ / {size}" for size in sizes], "rare")

    def _guards(self) -> Iterator[Edit]:
        """For an empty argument, or a zero. A guard for any other value would answer by rote."""
        graded = [each for each in self.functions if each.name == self.clues.function]
        for function in graded[-1:]:
            first = self._first(function)
            step = self._margin(first).removeprefix(self._margin(function))
            for parameter, value in zip(function.args.args, self.clues.args, strict=False):
                name = parameter.arg
                if value is not False and not value and self.clues.answer:
                    test = f"{name} == 0" if isinstance(value, int | float) else f"not {name}"
                    yield self._before(first, f"if {test}:", f"{step}return {self.clues.answer}")
                if type(value) is int and value in (0, 1) and self.clues.answer:
                    yield self._before(
                        first, f"if {name} <= 1:", f"{step}return {self.clues.answer}"
                    )
                if isinstance(value, list | str | tuple) and len(value) < 2:
                    yield self._before(first, f"if len({name}) <= 1:", f"{step}return {name}")

    def _of_text(self, node: ast.expr) -> Iterator[Edit]:
        """A text that the output holds, put right as the expected line has it."""
        actual, expected = self.clues.texts
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        for text in (part.value for part in parts if isinstance(part, ast.Constant)):
            if isinstance(text, str) and text.strip() and text.strip() in actual:
                before, _, after = actual.partition(text.strip())
                if expected.startswith(before) and expected.endswith(after):
                    right = expected[len(before) : len(expected) - len(after)]
                    yield from self._to(node, self.source(node).replace(text.strip(), right, 1))
