"""The one model of a case: a setting, some steps, and a check for each thing that is observed."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar
from zlib import crc32

from grader.tagging import tag
from grader.values import unpack

# What a case may find when it begins:
#   clean      nothing that another case left, as in a new process
#   reloaded   the program's own files loaded again, in a process that other cases have used
#   refreshed  the same, but only its boxes' variables if loading is slow or could change nothing
#   as_left    the program as the case before it left it
#   again      the same, even if that case had files, which are laid afresh
Start = Literal["clean", "reloaded", "refreshed", "as_left", "again"]
# What a step does:
#   script     runs the whole program
#   call       calls the function that its text names
#   statement  runs its text
#   test       runs the test that its text names, under pytest
#   suite      runs every test of the file that its text names, and says whether all passed
Action = Literal["script", "call", "statement", "test", "suite"]
# What the harness's watchers have captured: for each part, "CHANNEL/NAME" and its text.
Captured = tuple[tuple[str, str | None], ...]
Exit = Literal["success", "failure"] | None
T = TypeVar("T")
Files = tuple[tuple[str, bytes], ...]  # each one's path in the program's folder, and its content
TODAY = date(2026, 6, 15)  # for every program, unless the assignment names another day


class Limits(NamedTuple):
    cpu_seconds: float = 0.5  # for one call, one run of a script, or one statement as it loads
    total_seconds: float = 20.0  # for all of one problem's checks
    timeouts: int = 8
    memory_mb: int = 512
    output_kb: int = 1024  # for one call
    file_mb: int = 16


class Compare(NamedTuple):
    """What counts as the same answer."""

    ignored: tuple[str, ...] = ()  # of "case", "spaces", "punctuation" and "order"
    tolerance: float | None = None
    only_numbers: bool = False
    messages: str = ""  # this and the next are as their keys give them; empty if they are absent
    arguments: str = ""
    has_hook: bool = False
    # Like `ignored`, but the grader's own idea, so they leave a drawing made of signs alone.
    slips: tuple[str, ...] = ()
    zero: float = 1e-12  # how far rounding may take an answer that should be 0
    holds: bool = False  # whether a hook says what a right answer is
    exact_draws: bool = False


class Setting(NamedTuple):
    stdin: str = ""
    argv: tuple[str, ...] = ()
    files: Files = ()
    seed: int = 0  # Its bits past the 32nd set the time of day, and what loading draws.

    @property
    def is_bare(self) -> bool:
        return not (self.stdin or self.argv or self.files)


class Decoy(NamedTuple):
    """Another value for some of the program's global variables, while a call is made."""

    names: tuple[str, ...]
    packed: bytes
    # Whether top-level code sees it too. It must not if its size differs from the argument's,
    # because working out a size from a box's variable is right.
    from_the_start: bool


class Guard(NamedTuple):
    """What has to be kept from a program that shares a process with the instructor's tests."""

    files: tuple[str, ...]  # the course's own
    modules: tuple[str, ...]  # that the tests import
    helpers: tuple[str, ...]  # those of them that are the course's, and only for the tests


class Step(NamedTuple):
    action: Action
    text: str = ""
    packed: bytes = b""  # a call's arguments; for a statement, those that it could change
    decoy: Decoy | None = None
    guard: Guard | None = None


class Line(NamedTuple):
    """One line of output."""

    accepted: tuple[str, ...]
    call: int | None = None  # the call whose answer it prints


class Read(NamedTuple):
    """One time that a step read its input."""

    after: int  # how many bytes it had printed by then
    prompt: str  # that it gave to `input`
    place: str  # the program's lines that were running


class Check(NamedTuple):
    """What the reference was seen to do in one step, or in one of a script's calls."""

    item: str  # of the rubric
    packed: bytes = b""  # the call's arguments; empty for a script
    accepted: tuple[str, ...] = ()  # tagged values; the reference's own is first
    after: str | None = None  # the tagged arguments afterwards, or None if they stay as they were
    lines: tuple[Line, ...] | None = None  # None where output is no part of the answer
    printed: str = ""  # what the reference printed all the same, which a program may print too
    exits: Exit = None
    raises: str = ""  # the exception's class
    message: str = ""  # the exception's, or the text that it exited with
    captured: Captured = ()
    reads: tuple[Read, ...] = ()
    doubts: tuple[str, ...] = ()  # that the reference raises too, so that they mean nothing

    @property
    def written(self) -> dict[str, str | None]:
        return written_files(self.captured)

    @property
    def args(self) -> list[Any]:
        return unpack(self.packed)

    @property
    def given(self) -> str:
        """The arguments, tagged as an observation has them."""
        return _tagged_arguments(self.packed)

    @property
    def returns(self) -> bool:
        return not (self.exits or self.raises)

    @property
    def has_value(self) -> bool:
        """Whether the reference gave a value other than None. A script gives none."""
        return self.accepted[:1] not in ((), ("null",))

    @property
    def output(self) -> str:
        return "\n".join(line.accepted[0] for line in self.lines or ())


def written_files(captured: Captured) -> dict[str, str | None]:
    """The text of each file that is not as it was when the case began. None if it was removed."""
    return {key.removeprefix("files/"): text for key, text in captured if key.startswith("files/")}


@lru_cache(maxsize=4096)
def _tagged_arguments(packed: bytes) -> str:
    return tag(unpack(packed))


class Marking(NamedTuple):
    """How a case counts, where it is not simply one check among equals."""

    weight: Fraction = Fraction(1)
    group: str = ""  # Cases with one name here earn their weights only if they all pass.
    message: str = ""  # the instructor's, for a student who fails it
    hides_errors: bool = False  # whether that message is all that the student is told
    is_beyond_the_reference: bool = False  # whether that too earns only a part of its weight


class Sample(NamedTuple):
    """What the reference gave under many seeds, for a case whose answer is random."""

    start: Start
    outcomes: tuple[tuple[Check, ...], ...]
    order: tuple[int, ...]  # which of those each seed gave
    are_few: bool  # whether it holds nearly every outcome, and shows how often each comes


class Talk(NamedTuple):
    """The hook that holds a case's conversation. The case's input is what the reference got."""

    file: str
    function: str
    is_random: bool = False  # whether the reference's screens differ from one run to the next


class Case(NamedTuple):
    item: str
    setting: Setting
    steps: tuple[Step, ...]
    start: Start = "clean"
    name: str = ""  # empty for a generated case
    hidden: bool = False
    # In the order observed: a script's own calls come before its end. They never reach a program.
    checks: tuple[Check, ...] = ()
    drawn: bytes = b""  # the packed values that a generated script's input stands for
    seconds: float = 0.0  # a test's own time limit
    is_gate: bool = False  # whether nothing else counts until it passes
    marking: Marking | None = None
    sample: Sample | None = None
    talk: Talk | None = None

    @property
    def is_played(self) -> bool:
        """Whether it takes more than one run to judge."""
        return bool(self.sample or self.talk)

    @property
    def action(self) -> Action:
        return self.steps[0].action

    @property
    def question(self) -> tuple[object, ...]:
        """Equal for two cases that ask the same thing."""
        stdin, argv, files, _ = self.setting
        return self.steps, stdin, argv, files

    @property
    def size(self) -> int:
        stdin, argv, files, _ = self.setting
        size = len(stdin)
        if argv or files:
            size += sum(map(len, argv)) + sum(len(content) for _, content in files)
        for step in self.steps:
            size += len(step.text) + len(step.packed)
        return size

    @property
    def calls(self) -> tuple[Check, ...]:
        """The checks of the graded function's calls."""
        if self.runs_script:
            return self.checks[:-1]
        return self.checks if self.action == "call" else ()

    @property
    def runs_script(self) -> bool:
        return self.steps[0].action == "script"


def call_case(function: str, packed: bytes, item: str, start: Start) -> Case:
    return Case(item, Setting(seed=crc32(packed)), (Step("call", function, packed),), start)


def script_case(stdin: str, item: str) -> Case:
    seed = crc32(stdin.encode("utf-8", "replace"))
    return Case(item, Setting(stdin, seed=seed), (Step("script"),))


def output_lines(output: str) -> list[str]:
    """Blanks at the ends of lines, and blank lines at the end, never count."""
    return [line.rstrip() for line in output.rstrip().split("\n")] if output.strip() else []


def exact_lines(output: str) -> tuple[Line, ...]:
    return tuple(Line((line,)) for line in output_lines(output))


def spread(items: Sequence[T], count: int) -> list[T]:
    """At most `count` of them, evenly spaced, starting with the first."""
    if len(items) <= count:
        return list(items)
    return [items[index * len(items) // count] for index in range(count)]
