"""Makes beginners' harmless habits work where there is no screen, no shell and no time to wait."""

from __future__ import annotations

import builtins
import io
import os
import sys
from _weakref import ref

from grader.run.inside.clock import CLOCK, replace
from grader.run.inside.console import CONSOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PYTHONS_INPUT = input
_WRITING: list[Any] = []  # weak references to the files that a program has opened to write
_SCREEN_COMMANDS = frozenset({"cls", "clear", "color", "title", "mode", "pause", "nul"})
_STANDARD_STREAMS = {
    f"{folder}{name}": descriptor
    for descriptor, word in enumerate(("stdin", "stdout", "stderr"))
    for folder, name in (("/dev/", word), ("/dev/fd/", descriptor), ("/proc/self/fd/", descriptor))
}


def allow_habits() -> None:
    """Call this once, after the modules that the program needs have been imported."""
    replace(builtins, "input", _without_prompt)
    # A program may recurse as deeply as under plain Python, which has no harness beneath it.
    replace(
        sys,
        "setrecursionlimit",
        lambda real: lambda n: real(max(n + 10, 60) if 0 < n < 2**30 else n),
    )
    _allow_screen_commands()
    CLOCK.take_over()


def _without_prompt(real: Any) -> Callable[..., Any]:
    """A prompt is not part of the answer. A call that Python would refuse is still refused."""

    def input(*args: Any, **options: Any) -> Any:
        if args[1:] or options:
            return real(*args, **options)
        CONSOLE.prompt = str(*args)
        return real()

    return input


def _is_screen_command(command: Any) -> bool:
    text = " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)
    commands = text.lower().translate({ord(mark): "\n" for mark in "|&;>"}).split("\n")
    return all(each.split()[0] in _SCREEN_COMMANDS for each in commands if each.strip())


def _allow_screen_commands() -> None:
    def doing_nothing(result: Callable[[Any], Any]) -> Callable[[Any], Callable[..., Any]]:
        return lambda real: (
            lambda command, *rest, **options: (
                result(command) if _is_screen_command(command) else real(command, *rest, **options)
            )
        )

    replace(os, "system", doing_nothing(lambda _: 0))
    if subprocess := sys.modules.get("subprocess"):
        replace(subprocess, "call", doing_nothing(lambda _: 0))
        replace(subprocess, "run", doing_nothing(lambda c: subprocess.CompletedProcess(c, 0)))


def flush_open_files() -> None:
    """As Python does when it exits."""
    for reference in _WRITING:
        try:  # noqa: SIM105
            reference().flush()
        except (AttributeError, OSError, ValueError):
            pass  # It has been closed.


def allow_files(folder: str) -> None:
    """Call this before any import, since a module may keep `open` for itself."""

    def opening(real: Any) -> Callable[..., Any]:
        def open(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
            name = os.fsdecode(file) if isinstance(file, str | os.PathLike) else ""
            if (descriptor := _STANDARD_STREAMS.get(name.replace(os.sep, "/"))) is not None:
                file = os.dup(descriptor)
            if descriptor == 0 or (type(file) is int and file == 0):
                CONSOLE.note_read()
            opened = real(file, mode, *rest, **options)
            if not set(mode) <= set("rbt"):
                _WRITING[:] = [*(each for each in _WRITING if each()), ref(opened)]
            return opened

        return open

    def only_outside(real: Any) -> Callable[..., Any]:
        """The kernel cannot allow these in one folder alone. There, they have no effect."""

        def change(path: Any, *rest: Any, **options: Any) -> None:
            place = "" if isinstance(path, int) else os.path.realpath(os.fsdecode(path))
            if not place.startswith(folder + os.sep):
                real(path, *rest, **options)
            os.stat(path)

        return change

    for owner in (builtins, io):
        replace(owner, "open", opening)
    for name in ("chmod", "utime", "chflags"):  # On macOS, `shutil.copy2` calls the last.
        if hasattr(os, name):
            replace(os, name, only_outside)
