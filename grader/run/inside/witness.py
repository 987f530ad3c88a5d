"""An instructor's tests share a process with the program. This sees what it does to them.

Each passing test is reported with these doubts and a seal, which the program cannot work out.
"""

from __future__ import annotations

import builtins
import os
import sys
from _operator import is_

from grader.run.inside.operands import WATCHER, Operands, watch_operands
from grader.run.inside.other_graders import marks_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from grader.run.inside.messages import Details, SentGuard

_FRAMEWORKS = ("pytest", "_pytest", "pluggy", "unittest", "doctest", "builtins")
_LOOKS_BEHIND = frozenset(
    """
    sys._getframe sys._current_frames sys.settrace sys.setprofile sys.addaudithook code.__new__
    sys.monitoring.register_callback gc.get_objects gc.get_referrers gc.get_referents
    """.split()  # noqa: SIM905
)
_WATCHED = _LOOKS_BEHIND | {
    "open",
    "os.rename",
    "compile",
    "object.__getattr__",
    "object.__setattr__",
}
# These only pass on what their caller asks for.
_GO_BETWEENS = tuple(f"{os.sep}{name}.py" for name in ("inspect", "traceback", "bdb", "pdb"))


def seal(key: str, number: int, doubts: Sequence[str], score: float | None = None) -> str:
    from hashlib import sha256

    return sha256(ascii([key, number, score, *doubts]).encode()).hexdigest()


class Witness:
    def __init__(self, guard: SentGuard, key: str, folder: str, file: str) -> None:
        self.key, self.folder, self.guard = key, os.path.normcase(folder), guard
        self.tests = {os.path.basename(file).casefold(), "conftest.py"}
        inner = os.path.dirname(file)  # the tests' own folder, if they have one
        self.beside = inner and os.path.normcase(os.path.join(folder, inner, ""))
        self.courses = {os.path.normcase(os.path.join(folder, n)) for n in (file, *guard["files"])}
        self.compiled: set[str] = set()  # the names that the program has given to code of its own
        self.operands = Operands([])
        self.spaces: list[tuple[str, Any, dict[str, Any]]] = []  # each with its name, and a copy
        self.is_looking = False
        self.start = sys._getframe(1)  # Whatever lies beneath this is the launcher's.

    def watch_comparisons(self) -> None:
        import doctest

        from _pytest import runner
        from _pytest.assertion import register_assert_rewrite, rewrite

        real, witness = rewrite.rewrite_asserts, self

        class TestModule(type(sys)):  # type: ignore[misc]
            def __getattribute__(self, name: str) -> Any:
                if name[:2] != "__" or name in ("__dict__", "__test__", "__loader__"):
                    witness.if_it_is_the_program("reads the tests' own variables")
                return super().__getattribute__(name)

            def __setattr__(self, name: str, value: Any) -> None:
                witness.if_it_is_the_program("changes the tests' own variables")
                super().__setattr__(name, value)

        def rewrite_asserts(tree: Any, source: bytes, path: str, *rest: Any) -> None:
            real(tree, source, path, *rest)
            watch_operands(tree)
            for module in list(sys.modules.values()) if self.spaces else ():
                if type(module) is type(sys) and vars(module).get("__file__") == path:
                    module.__class__ = TestModule

        def compile_example(text: str, name: str, mode: str, flags: int = 0, *rest: Any) -> Any:
            import ast

            return compile(watch_operands(ast.parse(text, name, mode)), name, mode, flags, *rest)

        vars(rewrite)["rewrite_asserts"], vars(doctest)["compile"] = (
            rewrite_asserts,
            compile_example,
        )
        # It would put the test's parameters, and so its answer, in the environment.
        vars(runner)["_update_current_test_var"] = lambda *_: None
        vars(builtins)[WATCHER] = self.operands
        register_assert_rewrite(*self.guard["helpers"])

    def watch_the_rest(self, *harness: object) -> None:
        """Once pytest has set itself up, and before the program is imported."""
        watched = {*_FRAMEWORKS, *self.guard["modules"]} - {"sys"}
        owners = [m for name, m in sys.modules.items() if name.partition(".")[0] in watched]
        for owner in (*_with_their_classes(owners), Witness, Operands, *map(type, harness)):
            self.spaces.append((owner.__name__, vars(owner), dict(vars(owner))))
        for function in (seal, watch_operands, marks_of):
            self.spaces.append(("the grader", function.__globals__, dict(function.__globals__)))
        sys.addaudithook(self.audit)

    def is_the_programs(self, file: str) -> bool:
        if file in self.compiled or not os.path.isabs(file):
            return not file.startswith(("<frozen ", "<doctest ", "<box>")) or file in self.compiled
        return (
            os.path.normcase(file).startswith(self.folder)
            and os.path.normcase(file) not in self.courses
        )

    def if_it_is_the_program(self, what: str, through: tuple[str, ...] = _GO_BETWEENS) -> bool:
        """Doubts it, if it has asked for what is happening, directly or `through` these files."""
        if self.is_looking:
            return False
        self.is_looking = True
        try:
            frame: Any = sys._getframe(2)
            while frame and not self.is_the_programs(file := frame.f_code.co_filename):
                if not file.endswith(through) or frame is self.start:
                    return False
                frame = frame.f_back
        finally:
            self.is_looking = False
        # A thread has no frame of the program's beneath it, but may well be doing its bidding.
        is_the_program = bool(frame) or through == ("",)
        if is_the_program and what:
            self.operands.doubt(f"the program {what}")
        return is_the_program

    def audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event not in _WATCHED or self.is_looking:
            return
        if event in ("open", "os.rename"):
            path = "" if isinstance(args[0], int) else os.fsdecode(args[0])
            if os.path.basename(path).casefold() in self.tests or path.endswith("/mem"):
                self.if_it_is_the_program("reads the tests", through=("",))
            elif self.beside and os.path.normcase(os.path.abspath(path)).startswith(self.beside):
                self.if_it_is_the_program(f"opens {os.path.basename(path)}", through=("",))
        elif event == "compile":
            if self.if_it_is_the_program("", through=()):
                self.compiled.add(str(args[1]))
        elif event in _LOOKS_BEHIND:
            self.if_it_is_the_program("looks at the code that calls it")
        elif args[1] == "__code__" and event == "object.__setattr__":
            self.if_it_is_the_program("replaces a function's code")
        elif args[1].endswith("_frame"):  # To print a traceback is no prying.
            self.if_it_is_the_program("looks at the code that calls it", through=())

    def look_for_changes(self) -> None:
        for owner, space, copy in self.spaces:
            if len(space) == len(copy) and all(map(is_, space.values(), copy.values())):
                continue
            for name, value in list(space.items()):
                old = copy.get(
                    name, value if owner == "builtins" or isinstance(value, type) else None
                )
                if old is not value and any(
                    callable(each) or hasattr(each, "__get__") for each in (old, value)
                ):
                    self.operands.doubt(f"the program changes {owner}.{name}")
        if linecache := self.spaces and sys.modules.get("linecache"):
            linecache.clearcache()  # It keeps the tests' lines once one has failed.

    def vouch(self, number: int, score: float | None = None) -> Details:
        """For the job's report of that number."""
        self.look_for_changes()
        doubts = self.operands.doubts
        return {"doubts": doubts, "seal": seal(self.key, number, doubts, score)}


def _with_their_classes(modules: Sequence[Any]) -> Iterator[Any]:
    for module in modules:
        yield module
        for each in vars(module).values():
            if isinstance(each, type) and each.__module__ == module.__name__ != "builtins":
                yield each
