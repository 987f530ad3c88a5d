"""Errors that an error's message points to."""

import ast
import builtins
import difflib
import re
import sys
from collections.abc import Iterator, Sequence

from grader.repair.common_errors.base import METHODS, CommonErrors
from grader.source.edits import Edit

_CONVERSIONS = ("str($)", "int($)", "float($)", "list($)", "len($)", "[$]", "range(len($))")


class OfTheError(CommonErrors):
    kind = "error"

    def undone(self) -> Iterator[Edit]:
        error, line = self.clues.error, self.clues.line or 0
        here = [node for node in self.nodes if getattr(node, "lineno", None) == line]
        names = re.findall(r"'(\w+)'", error)
        if error.startswith(("NameError", "UnboundLocalError")) and names:
            yield from self._unknown_name(names[0], line)
        elif error.startswith("AttributeError"):
            known = METHODS + [n.attr for n in self.nodes if isinstance(n, ast.Attribute)]
            for node in here:
                if isinstance(node, ast.Attribute) and node.attr in names[-1:]:
                    others = sorted(set(known) - {node.attr})
                    for other in (*difflib.get_close_matches(node.attr, others, 2), "append"):
                        yield from self._to(node, f"{self.source(node.value)}.{other}")
        if error.startswith(("TypeError", "AttributeError", "ValueError")):
            for node in here:
                if isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.BinOp):
                    is_function = any(node is getattr(each, "func", None) for each in here)
                    if not (is_function or isinstance(getattr(node, "ctx", None), ast.Store)):
                        yield from self._wrapped(node, _CONVERSIONS, "conversion")
                if isinstance(node, ast.Call) and node.args:
                    given = ", ".join(map(self.source, node.args))
                    called = self.source(node.func)
                    yield from self._to(node, f"{called}[{given}]", f"{called}()")
                elif isinstance(node, ast.Subscript):
                    whole, place = self.source(node.value), self.source(node.slice)
                    yield from self._to(node, f"{whole}({place})", whole, place)
        missing = names[-1:] if error.startswith("AttributeError") else []
        yield from self._misspelt_methods([*missing, "__init__", "__str__"])
        for function in self.functions:
            if f"{function.name}() takes" in error:
                start = self.text.index("(", self.start(function)) + 1
                yield Edit(
                    self.kind,
                    function.lineno,
                    start,
                    start,
                    "self" + ", " * bool(function.args.args),
                )

    def _misspelt_methods(self, wanted: Sequence[str]) -> Iterator[Edit]:
        for owner in (node for node in self.nodes if isinstance(node, ast.ClassDef)):
            own = {f.name: f for f in owner.body if isinstance(f, ast.FunctionDef)}
            by_letters = {name.strip("_").lower(): function for name, function in own.items()}
            for name in (each for each in wanted if each not in own):
                for close in difflib.get_close_matches(name.strip("_").lower(), by_letters, 1):
                    function = by_letters[close]
                    start = self.text.index(function.name, self.start(function) + len("def"))
                    yield Edit(self.kind, function.lineno, start, start + len(function.name), name)

    def _unknown_name(self, name: str, line: int) -> Iterator[Edit]:
        scope = self._scope_at(line)
        uses = [n for n in self._named(name) if self._scope_at(n.lineno) is scope]
        known = [*(function.name for function in self.functions), *vars(builtins)]
        others = [*self._variables(scope), *difflib.get_close_matches(name, known, 2)]
        others += [f"self.{name}", repr(name), "True", "False", f"math.{name}"]
        for other in dict.fromkeys(others):
            yield from self._all(uses, other)
        for node in self.nodes:
            # `name == value` and `name - value` were meant to set it, or else it is misspelt there.
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare | ast.BinOp):
                yield from self._to(node, re.sub("==|-", "=", self.source(node), count=1))
            elif isinstance(node, ast.Assign) and node.lineno < line:
                yield from self._to(node.targets[0], name, f"self.{name}", kind="rare")
        body = scope.body if scope else self.statements
        first = next((s for s in body if s.lineno <= line <= (s.end_lineno or 0)), None)
        if first:
            starts = [f"{name} = {value}" for value in ("0", "[]", '""', "False", "-1", "1")]
            starts += [f"import {name}"] * (name in sys.stdlib_module_names)
            for start in (*starts, f"from math import {name}", f"global {name}"):
                yield self._before(first, start)
