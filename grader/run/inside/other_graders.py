"""Stands in for the libraries that tests written for Gradescope and Otter import.

Their decorators leave marks on a test's function. The grader takes weights and visibility from the
reference's run alone, so that no program can change them.
"""

from __future__ import annotations

import builtins
import os
import sys

from grader.run.inside.operands import WATCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

STAND_INS = ("gradescope_utils", "otter")
_GRADESCOPES = ("weight", "visibility", "hide_errors", "leaderboard_column")


def marks_of(item: Any) -> dict[str, Any]:
    """Of one of pytest's tests. A course's own decorators may set Gradescope's attributes too."""
    function = getattr(item, "obj", None)
    marks = {name: getattr(function, f"__{name}__", None) for name in _GRADESCOPES}
    if marks["visibility"] is None:
        marks["visibility"] = getattr(getattr(item, "cls", None), "__visibility__", None)
    if hasattr(function, "otter"):
        marks |= {name: getattr(item.module, name, None) for name in ("points", "all_or_nothing")}
    return marks | getattr(function, "otter", {}) | {"scores": getattr(function, "scores", [])}


def _marking(**marks: object) -> Callable[[Any], Any]:
    def decorate(test: Any) -> Any:
        for name, value in marks.items():
            setattr(test, name, value)
        return test

    return decorate


def _passing(test: Any, **given: object) -> Any:
    from functools import wraps

    @wraps(test)
    def with_arguments(*args: Any, **options: Any) -> Any:
        return test(*args, **options | given)

    return with_arguments


def _partial_credit(weight: float) -> Callable[[Any], Any]:
    def decorate(test: Any) -> Any:
        scores: list[float] = []
        scored = _passing(test, set_score=lambda score: scores.append(max(0.0, float(score))))
        return _marking(__weight__=weight, scores=scores)(scored)

    return decorate


def _leaderboard(column_name: str, sort_order: str = "desc") -> Callable[[Any], Any]:
    mark = _marking(__leaderboard_column__=column_name)
    return lambda test: mark(_passing(test, set_leaderboard_value=lambda _: None))


class _Notebook:
    """What a student's notebook makes in its first cell. Its checks are the grader's to run."""

    def __init__(self, *args: object, **options: object) -> None:
        pass

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **options: None


class _Otter:
    """Otter's tests do not import the program. They are given its global variables."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.names: dict[str, Any] = {}
        self.errors: dict[str, BaseException] = {}  # by the names that each has left undefined

    def load(self, question: Iterable[object]) -> None:
        """Up to the notebook's last check of this question, since later cells may reuse a name."""
        import __future__

        import ast

        module = type(sys)("__main__")
        module.__file__, self.names = self.path, vars(module)
        sys.modules[os.path.basename(self.path).removesuffix(".py")] = module
        with open(self.path, "rb") as file:
            body = ast.parse(file.read(), self.path).body
        endings = tuple(f".check({name!r})" for name in question)
        checks = [
            number
            for number, statement in enumerate(body)
            if isinstance(statement, ast.Expr) and ast.unparse(statement).endswith(endings)
        ]
        flags = 0
        for statement in body[: max(checks, default=len(body))]:
            code = compile(ast.Module([statement], []), self.path, "exec", flags, True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            try:
                exec(code, self.names)
            except MemoryError:
                raise
            except (Exception, SystemExit) as error:  # Otter goes on too.
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        self.errors.setdefault(node.id, error)

    def test_case(
        self,
        name: str | None = None,
        points: float | None = None,
        hidden: bool = False,
        success_message: str | None = None,
        failure_message: str | None = None,
    ) -> Callable[[Any], Any]:
        import inspect

        def decorate(function: Any) -> Any:
            if not self.names:
                self.load((function.__globals__.get("name"), function.__module__))
            wanted = list(inspect.signature(function).parameters)

            def test() -> None:
                given = {n: self.names if n == "env" else self.names.get(n) for n in wanted}
                self.using(wanted, lambda: function(**given))

            visibility = "hidden" if hidden else "visible"
            marks = {"weight": points, "visibility": visibility, "message": failure_message}
            # pytest then finds the function's lines, but takes no parameter for a fixture.
            seen_as = _marking(__wrapped__=function, __signature__=inspect.Signature())
            return _marking(__test__=True, otter=marks)(seen_as(test))

        return decorate

    def run_examples(self, text: str) -> None:
        """A case of the OK format. It sees a copy of the program's variables."""
        import ast
        import doctest

        class Checker(doctest.OutputChecker):
            def check_output(self, want: str, got: str, optionflags: int) -> bool:
                """NumPy 2 shows its truth values in its own way, and either is right."""
                plain = {"np.True_\n": "True\n", "np.False_\n": "False\n"}
                return super().check_output(plain.get(want, want), plain.get(got, got), optionflags)

        test = doctest.DocTestParser().get_doctest(text, self.names, "case", None, None)
        nodes = [node for each in test.examples for node in ast.walk(ast.parse(each.source))]
        names = [node for node in nodes if isinstance(node, ast.Name)]
        own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        own |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
        runner = doctest.DebugRunner(Checker(), verbose=False)
        self.using(sorted({node.id for node in names} - own), lambda: runner.run(test))

    def using(self, names: list[str], test: Callable[[], object]) -> None:
        """A test takes even `len` and `np` from the program, which could supply its own."""
        watcher = vars(builtins).get(WATCHER)
        for name in names:
            if watcher and name in self.names and not _is_a_librarys(name, self.names[name]):
                watcher.doubt(f"the program gives {name} a meaning of its own")
        try:
            test()
        except Exception:
            for name in names:
                if name in self.errors and name not in self.names:
                    raise self.errors[name] from None
            raise


def _is_a_librarys(name: str, value: Any) -> bool:
    if type(value) is type(sys):
        return sys.modules.get(value.__name__) is value and value.__spec__ is not None
    return any(getattr(sys.modules.get(each), name, ...) is value for each in ("math", "numpy"))


def stand_in_for_other_graders(folder: str, program_path: str) -> None:
    """Even where the real libraries are installed, so that marks are the same everywhere."""

    def check_submitted_files(paths: Iterable[str], base: str = "") -> list[str]:
        return [path for path in paths if not os.path.isfile(os.path.join(folder, path))]

    otter, utils = _Otter(program_path), "gradescope_utils.autograder_utils"
    modules: dict[str, dict[str, Any]] = {
        "gradescope_utils": {},
        utils: {},
        f"{utils}.decorators": {
            "weight": lambda val: _marking(__weight__=val),
            "visibility": lambda val: _marking(__visibility__=val),
            "hide_errors": lambda val="Test failed": _marking(__hide_errors__=val),
            "number": lambda val: _marking(),
            "tags": lambda *names: _marking(),
            "partial_credit": _partial_credit,
            "leaderboard": _leaderboard,
        },
        f"{utils}.files": {
            "check_submitted_files": check_submitted_files,
            "SUBMISSION_BASE": folder,
        },
        f"{utils}.json_test_runner": {"JSONTestRunner": None},  # Only a test file's main uses it.
        "otter": {"Notebook": _Notebook},
        # A bound method would hand the program its object, whose changes nothing watches.
        "otter.test_files": {
            "test_case": lambda *args, **options: otter.test_case(*args, **options),
            "run_examples": lambda text: otter.run_examples(text),
        },
    }
    for name, contents in modules.items():
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(contents)
        package, _, own_name = name.rpartition(".")
        if package:
            setattr(sys.modules[package], own_name, module)
