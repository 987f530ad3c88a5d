"""The shapes of what crosses into a program's process, which imports this for its types alone."""

from types import CodeType
from typing import Any, Protocol, TypedDict

SentFiles = tuple[tuple[str, bytes], ...]  # each one's path and content
SentEnding = tuple[str, int, float]  # the fields of the launcher's `Ending`
Details = dict[str, Any]  # the parts of an observation that most do not have


# Each of these is the grader's record of the same name, as a dict, which `marshal` can carry.
class SentUnit(TypedDict):
    code: CodeType
    number: int
    passes_over: str


class SentPart(TypedDict):
    role: str
    units: list[SentUnit]


class SentDecoy(TypedDict):
    names: tuple[str, ...]
    packed: bytes
    from_the_start: bool


class SentGuard(TypedDict):
    files: tuple[str, ...]
    modules: tuple[str, ...]
    helpers: tuple[str, ...]


class SentPatch(TypedDict):
    first: int
    last: int
    code: CodeType
    module: str
    text: str
    lines_added: int


class SentWatch(TypedDict):
    mode: str
    most_steps: int


class SentStep(TypedDict):
    action: str
    text: str
    packed: bytes
    decoy: SentDecoy | None
    guard: SentGuard | None
    code: CodeType | None  # a statement, compiled
    binds: tuple[str, ...]  # the names that it assigns to


class SentCase(TypedDict):
    start: str
    stdin: str
    argv: tuple[str, ...]
    files: SentFiles
    seed: int
    steps: list[SentStep]
    patch: SentPatch | None
    seconds: float
    talks: bool  # whether the end of its input is a person who has not typed yet
    more: list[tuple[bytes, int]]  # the arguments and seeds of the next calls, which are like it


class Job(TypedDict):
    file_name: str
    function: str
    load: list[SentPart]
    script: list[SentPart]
    modules: dict[str, list[SentUnit] | str]
    numbering: dict[str, int]
    only_defines: bool
    key: str  # with which each passing test is sealed; empty if none is
    watches_folder: bool
    watches_figures: bool
    settable: tuple[str, ...]
    alias: str
    now: int  # when each case begins, in seconds since 1970
    tick: float
    cases: list[SentCase]
    watch: SentWatch | None
    most_characters: int  # after reporting this much, stop, and leave the other cases for later


class Watcher(Protocol):
    """Captures a channel that leaves its mark outside a step's value and output, as files do."""

    channel: str

    def captured(self, is_last_step: bool) -> dict[str, str | None]:
        """The text of each of the channel's parts, by name. None stands for one that has gone."""


class Policy(TypedDict):
    scratch: str
    readable: tuple[str, ...]
    private: tuple[str, ...]
    packages: tuple[str, ...]
    preload: tuple[str, ...]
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
