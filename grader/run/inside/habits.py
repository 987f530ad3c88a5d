"""Makes beginners' harmless habits work where there is no screen, no shell and no time to wait."""

from __future__ import annotations

import builtins
import io
import os
import sys
import time
from _weakref import ref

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
# How long a sleeper really waits, so that other threads can take their turns first.
_TURN_SECONDS, _LONGEST_TURN_SECONDS = 0.01, 0.2


def _replace(owner: Any, name: str, make: Callable[[Any], Callable[..., Any]]) -> None:
    """A static method, like a built-in function, stays unbound when a class keeps it."""
    setattr(owner, name, staticmethod(make(getattr(owner, name))))


def allow_habits() -> None:
    """Call this once, after the modules that the program needs have been imported."""
    _replace(builtins, "input", _without_prompt)
    # A program may recurse as deeply as under plain Python, which has no harness beneath it.
    _replace(
        sys,
        "setrecursionlimit",
        lambda real: lambda n: real(max(n + 10, 60) if 0 < n < 2**30 else n),
    )
    _allow_screen_commands()
    _Clock()


def _without_prompt(real: Any) -> Callable[..., Any]:
    """A prompt is not part of the answer. A call that Python would refuse is still refused."""
    return lambda *args, **options: real(*args, **options) if args[1:] or options else real()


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

    _replace(os, "system", doing_nothing(lambda _: 0))
    if subprocess := sys.modules.get("subprocess"):
        _replace(subprocess, "call", doing_nothing(lambda _: 0))
        _replace(subprocess, "run", doing_nothing(lambda c: subprocess.CompletedProcess(c, 0)))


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
        _replace(owner, "open", opening)
    for name in ("chmod", "utime"):
        _replace(os, name, only_outside)


class _Clock:
    """Sleeping takes no time, and every clock then reads that much later."""

    def __init__(self) -> None:
        self.ahead = 0.0
        self.wakes: list[float] = []
        self.real_sleep = time.sleep
        _replace(time, "sleep", lambda _: self.sleep)
        for name in ("time", "monotonic", "perf_counter"):
            _replace(time, name, lambda real: lambda: real() + self.ahead)
            _replace(time, f"{name}_ns", lambda real: lambda: real() + int(self.ahead * 1e9))
        if threading := sys.modules.get("threading"):  # where a Timer sleeps
            threading.Event.wait = self.waiting(threading.Event.wait)
        if asyncio := sys.modules.get("asyncio"):  # It sleeps by waiting for its sockets.
            waiter = getattr(asyncio, "IocpProactor", sys.modules["selectors"].DefaultSelector)
            waiter.select = self.selecting(waiter.select)

    def sleep(self, *args: Any, **options: Any) -> None:
        seconds = args[0] if len(args) == 1 and not options else None
        if not (isinstance(seconds, int | float) and 0 < seconds < 1e9):
            self.real_sleep(*args, **options)  # It returns at once, or raises as usual.
            return
        wake = self.ahead + seconds
        if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
            self.wakes.append(wake)
            self.real_sleep(min(seconds, _TURN_SECONDS))
            for _ in range(int(min(seconds, _LONGEST_TURN_SECONDS) / _TURN_SECONDS)):
                if self.is_anyone_busy():
                    self.real_sleep(_TURN_SECONDS)
            while min(self.wakes) < wake:
                self.real_sleep(_TURN_SECONDS)
            self.wakes.remove(wake)
        self.ahead = max(self.ahead, wake)
        if "datetime" in sys.modules:
            self.move_datetime(sys.modules["datetime"], sys._getframe(1).f_globals)

    def is_anyone_busy(self) -> bool:
        """Whether some thread is neither asleep nor waiting for another, and so should go first."""
        threads = sys.modules["threading"].enumerate()
        frames = sys._current_frames()
        for frame in filter(None, (frames.get(thread.ident) for thread in threads)):
            calls = []
            while frame.f_back and frame.f_globals.get("__name__") in (__name__, "threading"):
                calls.append(frame.f_code.co_name)
                frame = frame.f_back
            if not calls or "start" in calls:
                return True
        return False

    def waiting(self, real: Any) -> Callable[..., Any]:
        def wait(event: Any, timeout: float | None = None) -> Any:
            if timeout and timeout > 0 and not real(event, 0):
                self.sleep(timeout)
            return real(event, timeout and 0)

        return wait

    def selecting(self, real: Any) -> Callable[..., Any]:
        def select(selector: Any, timeout: float | None = None) -> Any:
            ready = real(selector, timeout and 0)
            if timeout and timeout > 0 and not ready:
                self.sleep(timeout)
            return ready

        return select

    def move_datetime(self, module: Any, sleepers_names: dict[str, Any]) -> None:
        """`datetime.now` reads the clock in C, so a program that has slept gets a subclass."""
        real = getattr(module.datetime, "real", module.datetime)
        if real is module.datetime:

            def now(cls: Any, tz: Any = None) -> Any:
                return real.now(tz) + module.timedelta(seconds=self.ahead)

            alike = type("Alike", (type,), {"__instancecheck__": lambda _, x: isinstance(x, real)})
            members = {"real": real, "now": classmethod(now), "today": classmethod(now)}
            module.datetime = alike("datetime.datetime", (real,), members)
        sleepers_names.update({k: module.datetime for k, v in sleepers_names.items() if v is real})
