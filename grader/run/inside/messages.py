"""The shapes of what crosses into a program's process, which imports this for its types alone."""

from types import CodeType
from typing import Any, Protocol, TypedDict

# These are records of the grader's, sent as plain tuples.
SentUnit = tuple[CodeType, int, str]
SentPart = tuple[str, list[SentUnit]]
SentDecoy = tuple[tuple[str, ...], bytes, bool]
SentStatement = tuple[CodeType, tuple[str, ...]]  # and the names that it binds
SentStep = tuple[str, str, bytes, SentDecoy | None, SentStatement | None]
SentPatch = tuple[int, int, CodeType]
SentFiles = tuple[tuple[str, bytes], ...]
SentCase = tuple[str, str, tuple[str, ...], int, list[SentStep], SentPatch | None, SentFiles, float]
SentEnding = tuple[str, int, float]
Details = dict[str, Any]  # the parts of an observation that most do not have


class Job(TypedDict):
    file_name: str
    function: str
    load: list[SentPart]
    script: list[SentPart]
    modules: dict[str, list[SentUnit] | str]
    only_defines: bool
    is_thorough: bool
    watches_folder: bool
    settable: tuple[str, ...]
    alias: str
    cases: list[SentCase]  # each one's start, input, arguments, seed, steps, patch, files, seconds
    watch: tuple[str, int] | None
    most_characters: int  # after reporting this much, stop, and leave the other cases for later


class Policy(TypedDict):
    scratch: str
    readable: tuple[str, ...]
    private: tuple[str, ...]
    packages: tuple[str, ...]
    preload: tuple[str, ...]
    read_from: tuple[str, ...]
    audit_hook: bool
    landlock: int | None  # a ruleset's descriptor
    seccomp: tuple[bytes, bytes] | None
    limits: tuple[int, int, float] | None  # megabytes of memory and of one file, and seconds


class Host(Protocol):
    """All that the harness asks of the world. Each launcher hands one in."""

    folder: str

    def emit(self, line: str) -> None:
        """Pass a line to the grader at once. Each line restarts the clock for one step."""

    def leave(self) -> None:
        """End the job, in a way that the program cannot catch. It does not return."""

    def begin(self, stdin: str) -> None:
        """Give the program its standard streams, with this input."""

    def printed_bytes(self) -> int:
        """How much has been printed since the job began."""

    def take_output(self) -> tuple[str, bool]:
        """What was printed since the last time, and whether that is over the limit."""

    def finish_script(self) -> None:
        """Do what Python does after a script's last line."""

    def cpu_seconds(self) -> float: ...
