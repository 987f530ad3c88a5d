"""What the portable launcher does on Windows alone."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

assert sys.platform == "win32"

EXTENDED_LIMIT_INFORMATION = 9
LIMIT_ACTIVE_PROCESS, LIMIT_PROCESS_MEMORY, LIMIT_KILL_ON_JOB_CLOSE = 0x8, 0x100, 0x2000
PROCESS_TERMINATE, PROCESS_SET_QUOTA = 0x1, 0x100
INTERPRETER_BYTES = 256 << 20
LINGERING_SECONDS = 1.0


class _Basic(ctypes.Structure):
    _fields_ = (
        ("user_times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("active_processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
    )


class _Extended(ctypes.Structure):
    _fields_ = (
        ("basic", _Basic),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory_and_peaks", ctypes.c_size_t * 3),
    )


@contextmanager
def job_object(pid: int, memory_bytes: int) -> Iterator[None]:
    """A limit on memory, no child processes, and death with the grader.

    If Windows refuses any step, the process runs with the portable limits alone.
    """
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    process = ctypes.c_void_p(kernel.OpenProcess(PROCESS_TERMINATE | PROCESS_SET_QUOTA, 0, pid))
    limits = _Extended(process_memory=memory_bytes + INTERPRETER_BYTES)
    limits.basic.flags = LIMIT_ACTIVE_PROCESS | LIMIT_PROCESS_MEMORY | LIMIT_KILL_ON_JOB_CLOSE
    limits.basic.active_processes = 1
    try:
        kernel.SetInformationJobObject(
            job, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        kernel.AssignProcessToJobObject(job, process)
        yield
    finally:
        kernel.CloseHandle(process)
        kernel.CloseHandle(job)


def unless_done(exit_code: Callable[[], int | None], log: str) -> Callable[[], int | None]:
    """A process that has reported all counts as ended. Under Wine, one can hang as it exits."""
    next_look = monotonic() + LINGERING_SECONDS

    def code() -> int | None:
        nonlocal next_look
        if monotonic() > next_look:
            next_look = monotonic() + LINGERING_SECONDS
            # Opened anew, since the launcher's own handle shares its position with the process.
            with open(os.open(log, os.O_BINARY | os.O_TEMPORARY), "rb") as file:
                file.seek(max(0, os.fstat(file.fileno()).st_size - 32))
                if b"\n#done " in file.read():
                    return 0
        return exit_code()

    return code
