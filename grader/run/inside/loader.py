"""Runs the top-level statements of a program, and of the student's other files that it imports."""

from __future__ import annotations

import io
import sys

from grader.run.inside.errors import hand_over, programs_error
from grader.tagging import tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from types import CodeType
    from typing import Any

    from grader.run.inside.log import LogWriter
    from grader.run.inside.messages import SentPatch, SentUnit


def module_file(name: str, modules: Iterable[str]) -> str:
    """Where one of a program's modules lies in its folder."""
    is_package = any(other.startswith(f"{name}.") for other in modules)
    return name.replace(".", "/") + ("/__init__.py" if is_package else ".py")


def _moved_down(code: CodeType, lines: int) -> CodeType:
    inner = (_moved_down(c, lines) if type(c) is type(code) else c for c in code.co_consts)
    first = max(1, code.co_firstlineno + lines)
    return code.replace(co_firstlineno=first, co_consts=tuple(inner))


class Loader:
    """It is also the import system's finder and loader for those files."""

    def __init__(self, modules: dict[str, list[SentUnit] | str], log: LogWriter) -> None:
        self.modules, self.log = modules, log
        self.patch: SentPatch | None = None
        self.place = ""  # of the statement that is running, if it may be passed over
        self.reported: set[str] = set()
        if self.modules:
            sys.meta_path.insert(0, self)

    def forget_modules(self) -> None:
        for name in self.modules:
            sys.modules.pop(name, None)

    def run(
        self, module: str, units: Sequence[SentUnit], namespace: dict[str, Any], quiet: bool
    ) -> None:
        guarded, outer, has_passed_over = self.log.guarded, self.place, False
        patch = self.patch if self.patch and self.patch["module"] == module else None
        try:
            for unit in units:
                code, number, passes_over = unit["code"], unit["number"], unit["passes_over"]
                if patch and patch["first"] <= number <= patch["last"]:
                    if number > patch["first"]:
                        continue
                    code = patch["code"]
                elif patch and patch["lines_added"] and number > patch["last"]:
                    code = _moved_down(code, patch["lines_added"])
                place = f"{number} {module}" if passes_over else outer
                if place != self.place:
                    guarded(self.mark, place)
                if not passes_over:
                    exec(code, namespace)
                    continue
                # After a prompt, the statements that use its answer fail too.
                has_passed_over |= self.try_to_run(
                    code, namespace, passes_over == "anything" or has_passed_over
                )
                if quiet:
                    guarded(self.log.collect, "quiet")
        finally:
            if outer != self.place:
                guarded(self.mark, outer)

    def mark(self, place: str) -> None:
        """If the process is stopped before the next mark, the grader leaves this statement out."""
        self.place = place
        self.log.host.emit(f"#at {place}")

    def try_to_run(self, code: CodeType, namespace: dict[str, Any], any_error: bool) -> bool:
        """Returns whether the statement was passed over. It gets none of a case's input."""
        stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO())
        try:
            exec(code, namespace)
        except BaseException as error:
            if not (any_error or isinstance(error, EOFError | SystemExit | AssertionError)):
                raise
            self.log.guarded(self.pass_over, error)
            return True
        finally:
            sys.stdin = stdin
        return False

    def pass_over(self, error: BaseException) -> None:
        if isinstance(error, MemoryError):  # Each further load would fill the memory again.
            self.log.report_stop(programs_error(error, with_variables=False))
        if self.place not in self.reported:
            self.reported.add(self.place)
            self.log.host.emit("#over " + tag(programs_error(error, True)["error"]))

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name not in self.modules:
            return None
        spec_type: Any = type(sys.__spec__)
        return spec_type(name, self, is_package=any(m.startswith(f"{name}.") for m in self.modules))

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        name, units = module.__name__, self.modules[module.__name__]
        path = module_file(name, self.modules)
        module.__file__ = f"{self.log.host.folder}/{path}"
        if isinstance(units, str):  # It does not compile, and this says so as Python would.
            code = hand_over(compile, [units, path, "exec", 0, True])
            units = [{"code": code, "number": 0, "passes_over": ""}]
        self.run(name, units, vars(module), quiet=False)
