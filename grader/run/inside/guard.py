"""The audit hook: it turns a forbidden call into a PermissionError that says what was tried.

Under the kernel's sandbox it only supplies the wording. Without one, it stops accidents and
casual snooping, though not a program that sets out to get round it.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from grader.run.inside.messages import Policy

PREFIX = "the grader does not let a program "
_START = "start another program"
_SIGNAL = "signal another process"
_NETWORK = "use the network"
_MODES = "change a file's owner, mode, times or links"
_REFUSED = {
    **dict.fromkeys(("os.system", "os.exec", "os.fork", "os.forkpty", "os.spawn"), _START),
    **dict.fromkeys(("os.posix_spawn", "os.startfile", "subprocess.Popen"), _START),
    **dict.fromkeys(("_winapi.CreateProcess", "_posixsubprocess.fork_exec"), _START),
    **dict.fromkeys(("pty.spawn", "webbrowser.open"), _START),
    **dict.fromkeys(("os.kill", "os.killpg", "_winapi.OpenProcess"), _SIGNAL),
    **dict.fromkeys(("socket.__new__", "socket.getaddrinfo", "socket.gethostbyname"), _NETWORK),
    **dict.fromkeys(("socket.gethostbyaddr", "socket.getnameinfo"), _NETWORK),
    **dict.fromkeys(("socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg"), _NETWORK),
    **dict.fromkeys(("os.chmod", "os.chown", "os.utime", "os.chflags", "os.link"), _MODES),
    **dict.fromkeys(("os.symlink", "os.setxattr", "os.removexattr"), _MODES),
    **dict.fromkeys(("_winapi.CreateFile", "_winapi.CreateJunction"), _MODES),
    **dict.fromkeys(("resource.setrlimit", "resource.prlimit"), "change its own limits"),
    **dict.fromkeys(("winreg.OpenKey", "winreg.CreateKey"), "use the registry"),
}
_NATIVE = dict.fromkeys(("ctypes.dlsym", "ctypes.dlsym/handle"), "call the system directly")
# For each event, how many of its first arguments are paths that it changes.
_WRITES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chdir"), 1),
    **dict.fromkeys(("shutil.rmtree", "sqlite3.connect"), 1),
    **dict.fromkeys(("os.rename", "_winapi.CopyFile2"), 2),
}
MOST_FILES = 256  # that a program has made, and not yet removed
LATEST_FILES = 8
_READS = ("open", "os.listdir", "os.scandir")
# In WebAssembly, O_RDWR includes O_RDONLY.
_WRITE_FLAGS = (os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC) & ~os.O_RDONLY


def _prefixes(paths: Sequence[str]) -> tuple[str, ...]:
    return tuple(os.path.normcase(path).rstrip(os.sep) + os.sep for path in paths)


def _is_making_a_socket_pair() -> bool:
    """asyncio wakes itself through an unnamed pair of sockets, which reach nothing else."""
    frame: Any = sys._getframe(2)
    while frame and frame.f_globals is getattr(sys.modules.get("socket"), "__dict__", None):
        if frame.f_code.co_name.endswith("socketpair"):
            return True
        frame = frame.f_back
    return False


def _file_being_imported() -> str:
    frame: Any = sys._getframe(2)
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return os.path.normcase(frame.f_code.co_filename) if frame else ""


def make_guard(policy: Policy) -> Any:
    # On Windows, `nul` has another name once it has been made absolute.
    nowhere = map(os.path.realpath, (os.devnull, os.path.abspath(os.devnull)))
    writable = _prefixes([policy["scratch"], *nowhere])
    own_folder = policy["scratch"] + "/"
    readable = _prefixes(policy["readable"])
    private = _prefixes([path.lower() for path in policy["private"]])  # A disk may ignore case.
    libraries = _prefixes([folder for folder in sys.path if os.path.isabs(folder)])
    has_both_layers = policy["landlock"] is not None and policy["seccomp"] is not None
    refused = _REFUSED if has_both_layers else _REFUSED | _NATIVE
    watched = frozenset((*refused, *_WRITES, *_READS))

    most_bytes = (policy["limits"][1] if policy["limits"] else 0) << 22  # four of the largest
    made: dict[str, int] = {}

    def is_full(to_measure: list[str]) -> bool:
        for path in to_measure:
            try:
                made[path] = os.lstat(path).st_size
            except OSError:
                del made[path]
        return len(made) >= MOST_FILES or sum(made.values()) > most_bytes

    def count(path: str) -> None:
        if path not in made and not os.path.lexists(path):
            # Measuring them all each time would, on Windows, use up a program's time.
            if is_full(list(made)[-LATEST_FILES:]) and is_full(list(made)):
                raise PermissionError(PREFIX + "write so many files, or such large ones")
            made[path] = 0

    def check(path: Any, writing: bool) -> None:
        if isinstance(path, int) or path == own_folder:  # The harness lists it after each step.
            return
        real = os.path.normcase(os.path.realpath(os.fsdecode(path or "."))) + os.sep
        if real.startswith(writable):
            return count(real[:-1]) if writing else None
        if writing:
            raise PermissionError(PREFIX + "change files outside its own folder")
        # The more exact rule wins: an interpreter may live inside a private folder.
        allowed = max((len(prefix) for prefix in readable if real.startswith(prefix)), default=0)
        denied = max((len(each) for each in private if real.lower().startswith(each)), default=0)
        if allowed <= denied:
            raise PermissionError(PREFIX + "read files outside its own folder")

    def guard(event: str, args: tuple[Any, ...]) -> None:
        if event not in watched:
            return
        if event in refused:
            if event.startswith("socket.") and _is_making_a_socket_pair():
                return
            # On Windows, ctypes and colorama look up the system's functions as they are imported.
            if event in _NATIVE and _file_being_imported().startswith(libraries):
                return
            raise PermissionError(PREFIX + refused[event])
        if event in _WRITES:
            for path in args[: _WRITES[event]]:
                check(path, writing=True)
        else:
            check(args[0], writing=event == "open" and bool(args[2] & _WRITE_FLAGS))

    return guard
