"""Runs a problem's reference and rules. They are the instructor's, so they run in this process."""

import ast
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from grader.assignment.bundle import Bundle
from grader.assignment.spec import ProblemSpec
from grader.assignment.suite import Call, Line, output_lines
from grader.errors import UnusableError
from grader.fingerprints import without_bare_text
from grader.tagging import tag
from grader.values import pack, shown, unpack, untag

_STREAMS_LOCK = threading.RLock()


@contextmanager
def _streams(stdin: str) -> Iterator[io.StringIO]:
    with _STREAMS_LOCK:
        before = sys.stdin, sys.stdout
        output = io.StringIO()
        sys.stdin, sys.stdout = io.StringIO(stdin), output
        try:
            yield output
        finally:
            sys.stdin, sys.stdout = before


class Solver:
    def __init__(self, bundle: Bundle, spec: ProblemSpec, strict_ties: bool) -> None:
        self.bundle, self.spec = bundle, spec
        self.rule = self.hook("accept_strict" if strict_ties else "accept")

    def hook(self, name: str) -> Callable[..., Any] | None:
        return self.bundle.function(self.spec.hooks.get(name))

    def fail(self, file: str, message: str) -> UnusableError:
        return UnusableError(f"{self.bundle.path(file)}: {message}")

    def parsed(self, file: str) -> ast.Module:
        try:
            return ast.parse(self.bundle.read(file), file)
        except (SyntaxError, ValueError) as error:
            raise self.bundle.blame(error, file, "does not compile") from error

    def definition(self, file: str) -> tuple[list[ast.stmt], int]:
        """A file's statements, and the place among them of the function's definition."""
        body = self.parsed(file).body
        for index, statement in enumerate(body):
            if isinstance(statement, ast.FunctionDef) and statement.name == self.spec.function:
                return body, index
        raise self.fail(file, f"there is no function called {self.spec.function} at its top level.")

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        if self.spec.function is None:
            return ()
        body, index = self.definition(self.spec.reference)
        arguments = body[index].args  # type: ignore[attr-defined]
        return tuple(argument.arg for argument in (*arguments.posonlyargs, *arguments.args))

    @cached_property
    def function(self) -> Callable[..., Any]:
        with _streams(""):
            module = self.bundle.module(self.spec.reference)
        function: Callable[..., Any] = getattr(module, str(self.spec.function))
        return function

    @cached_property
    def box_statements(self) -> tuple[list[ast.stmt], list[ast.stmt]]:
        body, index = self.definition(str(self.spec.starter))
        head, tail = without_bare_text(body[:index]), without_bare_text(body[index + 1 :])
        if not tail:
            raise self.fail(str(self.spec.starter), "no box follows the function to call it.")
        return head, tail

    def solve(self, args: list[Any], item: str) -> Call:
        try:
            packed = pack(args)
        except ValueError:
            raise self.fail(self.spec.reference, f"{shown(args)} is not plain data.") from None
        return self.solve_packed(packed, item)

    def solve_packed(self, packed: bytes, item: str) -> Call:
        return self._solve(unpack(packed), packed, item)[0]

    def _solve(self, args: list[Any], packed: bytes, item: str) -> tuple[Call, Any]:
        try:
            answer = self.function(*args)
            others = [tag(other) for other in self.rule(*unpack(packed))] if self.rule else None
        except UnusableError:
            raise
        except Exception as error:
            what = f"failed on {self.call_text(packed)}"
            raise self.bundle.blame(error, self.spec.reference, what) from error
        own = tag(answer)
        if '{"object":' in own:
            message = f"{self.call_text(packed)} returns {untag(own)}, which is not plain data."
            raise self.fail(self.spec.reference, message)
        if others is not None and own not in others:
            message = f"the answer rule rejects {shown(answer)} for {self.call_text(packed)}."
            raise self.fail(self.spec.reference, message)
        accepted = tuple(dict.fromkeys([own, *others])) if others else (own,)
        return Call(packed, accepted, None if pack(args) == packed else tag(args), item), answer

    def call_text(self, packed: bytes) -> str:
        return f"{self.spec.function}({', '.join(shown(arg, 200) for arg in unpack(packed))})"

    def script_lines(self, stdin: str) -> tuple[Line, ...]:
        """What a plain script's reference prints."""
        output = self._run(self._script, self.spec.reference, stdin, lambda _: {})
        return tuple(Line((line,)) for line in output_lines(output))

    def boxed_run(self, stdin: str, item: str) -> tuple[tuple[Call, ...], tuple[Line, ...]]:
        """Run the boxes round the reference, then again with each other accepted answer."""
        calls: list[Call] = []
        printed_at: dict[int, int] = {}

        def run(replaced: int = -1, replacement: Any = None) -> list[str]:
            made = 0

            def names(output: io.StringIO) -> dict[str, Any]:
                def stand_in(*args: Any) -> Any:
                    nonlocal made
                    call, answer = self._solve(list(args), pack(args), item)
                    if replaced < 0:
                        printed_at[output.getvalue().count("\n")] = made
                        calls.append(call)
                    made += 1
                    return replacement if made - 1 == replaced else answer

                return {str(self.spec.function): stand_in}

            return output_lines(self._run(self._boxes, str(self.spec.starter), stdin, names))

        accepted = [[line] for line in run()]
        for index, call in enumerate(calls):
            for other in call.accepted[1:]:
                for choices, line in zip(accepted, run(index, untag(other)), strict=False):
                    if line not in choices:
                        choices.append(line)
        lines = (Line(tuple(choices), printed_at.get(n)) for n, choices in enumerate(accepted))
        return tuple(calls), tuple(lines)

    @cached_property
    def _script(self) -> Any:
        return compile(self.parsed(self.spec.reference), self.spec.reference, "exec")

    @cached_property
    def _boxes(self) -> Any:
        head, tail = self.box_statements
        return compile(ast.Module(head + tail, []), str(self.spec.starter), "exec")

    def _run(
        self, code: Any, file: str, stdin: str, names: Callable[[io.StringIO], dict[str, Any]]
    ) -> str:
        with _streams(stdin) as output:
            namespace = {
                "__name__": "__main__",
                "input": lambda prompt="": input(),
                **names(output),
            }
            try:
                exec(code, namespace)
            except SystemExit:
                pass
            except UnusableError:
                raise
            except Exception as error:
                raise self.bundle.blame(error, file, f"failed on the input {stdin!r}") from error
        return output.getvalue()
