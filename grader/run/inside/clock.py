"""Every case begins at the same moment, and sleeping takes no time but moves the clock on."""

from __future__ import annotations

import _datetime  # type: ignore[import-not-found]
import gc
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# How long a sleeper really waits, so that other threads can take their turns first.
_TURN_SECONDS, _LONGEST_TURN_SECONDS = 0.01, 0.2


def replace(owner: Any, name: str, make: Callable[[Any], Callable[..., Any]]) -> None:
    """A static method, like a built-in function, stays unbound when a class keeps it."""
    setattr(owner, name, staticmethod(make(getattr(owner, name))))


class Clock:
    def __init__(self) -> None:
        self.start = 0  # of every case, in seconds since 1970
        self.ahead = 0.0  # of that start
        # Time passes only as the clock is read, so a program that times itself repeats too.
        self.tick = 0.0
        self.computing: Callable[[], float] = float  # the seconds of real work that count too
        self.wakes: list[float] = []
        self.real_sleep = time.sleep

    def elapsed(self) -> float:
        self.ahead += self.tick
        return self.ahead + self.computing()

    def now(self) -> float:
        return self.start + self.elapsed()

    def take_over(self) -> None:
        """Call this once, after the modules that the program needs have been imported."""
        replace(time, "sleep", lambda _: self.sleep)
        self._read_by("time", self.now)
        for name in ("monotonic", "perf_counter", "process_time"):
            self._read_by(name, self.elapsed)
        if hasattr(time, "clock_gettime"):  # Its clock 0 tells the date, and the others do not.
            real, real_ns = time.clock_gettime, time.clock_gettime_ns
            replace(time, "clock_gettime", lambda _: lambda n: real(n) if n else self.now())
            replace(
                time, "clock_gettime_ns", lambda _: lambda n: real_ns(n) if n else time.time_ns()
            )
        for name in ("gmtime", "localtime", "ctime"):
            replace(time, name, lambda real: lambda at=None: real(self.now() if at is None else at))
        replace(time, "asctime", lambda real: lambda at=None: real(at or time.localtime()))
        replace(
            time, "strftime", lambda real: lambda form, at=None: real(form, at or time.localtime())
        )
        self._take_over_datetime()
        if threading := sys.modules.get("threading"):  # where a Timer sleeps
            threading.Event.wait = self.waiting(threading.Event.wait)
        if asyncio := sys.modules.get("asyncio"):  # It sleeps by waiting for its sockets.
            waiter = getattr(asyncio, "IocpProactor", sys.modules["selectors"].DefaultSelector)
            waiter.select = self.selecting(waiter.select)

    @staticmethod
    def _read_by(name: str, clock: Callable[[], float]) -> None:
        replace(time, name, lambda _: clock)
        replace(time, f"{name}_ns", lambda _: lambda: int(clock() * 1e9))

    def _take_over_datetime(self) -> None:
        """Its classes read the clock in C and cannot be assigned to, so their dicts are changed.

        A subclass in their place would show, in `type(x)` and in what a date prints as.
        """

        def now(cls: Any, tz: Any = None) -> Any:
            return cls.fromtimestamp(self.now(), tz)

        def utcnow(cls: Any) -> Any:
            return now(cls, _datetime.timezone.utc).replace(tzinfo=None)

        of_dates, of_times = gc.get_referents(vars(_datetime.date), vars(_datetime.datetime))
        of_dates["today"] = classmethod(lambda cls: cls.fromtimestamp(self.now()))
        of_times.update(now=classmethod(now), utcnow=classmethod(utcnow))
        getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()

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


CLOCK = Clock()
