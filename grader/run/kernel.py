"""The two kernel layers, built here and applied by each forked process: Landlock and seccomp."""

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

import landlockpy
import seccompy
from landlockpy import AccessFS

_ALLOWED_CALLS = """
    read write lseek mmap munmap brk ftruncate exit_group exit futex close fstat newfstatat openat
    mprotect mremap madvise readv writev pread64 pwrite64 open stat lstat statx getdents64 getcwd
    access faccessat faccessat2 readlink readlinkat dup dup2 dup3 pipe pipe2 fsync fdatasync
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 chdir umask
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall pause alarm setitimer
    clock_gettime clock_getres gettimeofday time nanosleep clock_nanosleep times getrusage
    poll ppoll select pselect6 sched_yield sched_getaffinity getrandom uname sysinfo flock
    epoll_create1 epoll_ctl epoll_wait epoll_pwait getsockname recvfrom
    getpid getppid gettid getuid geteuid getgid getegid set_robust_list rseq set_tid_address
"""
_SERVER_CALLS = ("clone", "kill", "prctl", "wait4", "rt_sigtimedwait", "landlock_restrict_self")
_CLONE_THREAD = 0x10000
# F_DUPFD, F_GETFD, F_SETFD, F_GETFL, the three for locks that sqlite3 takes, and F_DUPFD_CLOEXEC.
# F_SETOWN could signal another process.
_FCNTL_COMMANDS = (0, 1, 2, 3, 5, 6, 7, 1030)
_IOCTL_REQUESTS = (0x5421, 0x5450, 0x5451)  # not blocking, and closing on exec or not
_AF_UNIX, _SOCK_STREAM, _SOCKET_TYPE = 1, 1, 0xF
_ACCESS_MODE = 3

_READ = AccessFS.READ_FILE | AccessFS.READ_DIR
_SCRATCH = (
    _READ
    | AccessFS.WRITE_FILE
    | AccessFS.TRUNCATE
    | AccessFS.MAKE_REG
    | AccessFS.MAKE_DIR
    | AccessFS.REMOVE_FILE
    | AccessFS.REMOVE_DIR
    | AccessFS.REFER
)


@cache
def seccomp_programs() -> tuple[bytes, bytes] | None:
    """The server's filter, which every fork inherits, and the one that each fork adds to it.

    The kernel takes longer to load the whole allowlist than to fork, so it is loaded only once.
    """
    try:
        return _allowlist().program, _without_the_servers_calls().program
    except OSError:
        return None


def _without_the_servers_calls() -> seccompy.Filter:
    rules = seccompy.Filter(default=seccompy.Action.ALLOW)
    not_a_thread = (0, seccompy.CmpOp.MASKED_EQ, 0, _CLONE_THREAD)
    rules.errno("clone", errno.EPERM, args=[not_a_thread])
    for name in ("kill", "prctl"):
        rules.errno(name, errno.EPERM)
    return rules


def _allowlist() -> seccompy.Filter:
    """Any other call fails with EPERM, which Python raises as usual."""
    rules = seccompy.Filter(default=seccompy.Action.ERRNO | errno.EPERM)
    masked = seccompy.CmpOp.MASKED_EQ
    # Before ABI 3, Landlock lets a file be emptied by opening it read-only with O_TRUNC.
    truncating = (os.O_TRUNC, os.O_TRUNC | _ACCESS_MODE)
    for name, position in (("open", 1), ("openat", 2)):
        for flags in truncating:
            with suppress(ValueError):
                rules.errno(name, errno.EPERM, args=[(position, masked, flags, truncating[1])])
    for name in (*_ALLOWED_CALLS.split(), *_SERVER_CALLS):
        with suppress(ValueError):  # Arm lacks the older calls.
            rules.allow(name)
    rules.errno("clone3", errno.ENOSYS)  # Its flags cannot be read here; libc then uses clone.
    for fcntl_command in _FCNTL_COMMANDS:
        rules.allow("fcntl", args={1: fcntl_command})
    for request in _IOCTL_REQUESTS:
        rules.allow("ioctl", args={1: request})
    rules.errno("ioctl", errno.ENOTTY)
    # A connected pair of streams, for asyncio. A datagram could be sent to any address.
    stream = (1, masked, _SOCK_STREAM, _SOCKET_TYPE)
    rules.allow("socketpair", args=[(0, seccompy.CmpOp.EQ, _AF_UNIX), stream])
    rules.allow("sendto", args={4: 0})
    for name in ("listxattr", "llistxattr"):  # shutil copies files that have no such attributes.
        rules.errno(name, errno.ENOTSUP)
    rules.allow("prlimit64", args={0: 0, 2: 0})  # reading its own limits
    return rules


def _without(path: str, private: Sequence[str]) -> Iterator[str]:
    """Paths that cover `path`, less what is private. Landlock can only allow, never deny."""
    if path in private:
        return
    if not any(hidden.startswith(path + os.sep) for hidden in private):
        yield path
        return
    with suppress(OSError), os.scandir(path) as entries:
        for entry in entries:
            if not entry.is_symlink():
                yield from _without(entry.path, private)


def landlock_ruleset(
    readable: Sequence[str], private: Sequence[str], scratch: str
) -> landlockpy.Ruleset | None:
    try:
        scopes = landlockpy.Scope.SIGNAL | landlockpy.Scope.ABSTRACT_UNIX_SOCKET
        ruleset = landlockpy.Ruleset(scoped=scopes)
    except OSError:
        return None
    for root in readable:
        if os.path.isdir(root):
            ruleset.allow_path(root, AccessFS.READ_DIR)  # The import system lists folders.
        for path in _without(root, private):
            with suppress(OSError):
                ruleset.allow_path(path, AccessFS.READ_FILE)
    ruleset.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
    ruleset.allow_path(scratch, _SCRATCH)
    return ruleset
