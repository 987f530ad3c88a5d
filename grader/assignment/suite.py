"""A compiled assignment. Plain data: no reference, answer rule or generator is in it."""

from typing import Any, Literal, NamedTuple

from grader.results import Feedback
from grader.values import unpack

Aspect = Literal["answer", "key", "changes", "unchanged", "type", "output", "parameters", "state"]


class Limits(NamedTuple):
    cpu_seconds: float = 0.5  # for one call, or one run of a script
    total_seconds: float = 20.0  # for all of one problem's checks
    timeouts: int = 8
    memory_mb: int = 512
    output_kb: int = 1024  # for one call
    file_mb: int = 16


class Item(NamedTuple):
    """A line of the rubric. An "answer" item owns cases; the others look at every case."""

    id: str
    title: str
    points: str  # an exact fraction
    checks: Aspect = "answer"
    subject: str | None = None  # the key or the parameter that `checks` is about


class Call(NamedTuple):
    """One call of the function, and what it should do."""

    packed: bytes
    accepted: tuple[str, ...]  # tagged; the reference's own answer is first
    after: str | None  # the tagged arguments afterwards, or None if they stay as they were
    item: str

    @property
    def args(self) -> list[Any]:
        return unpack(self.packed)


class Line(NamedTuple):
    """One line of a script's output."""

    accepted: tuple[str, ...]
    call: int | None = None  # the call whose answer it prints


class Case(NamedTuple):
    """A named case, which gets a process of its own."""

    name: str
    item: str
    hidden: bool
    calls: tuple[Call, ...]
    stdin: str | None = None
    lines: tuple[Line, ...] = ()

    @property
    def expected_output(self) -> str:
        return "\n".join(line.accepted[0] for line in self.lines)


class Probe(NamedTuple):
    """A generated call, repeated while the boxes' variable holds something else."""

    call: int
    decoy: bytes
    # Whether the student's top-level code sees the decoy too. It must not if the size differs,
    # because working out a size from the box's variable is right.
    from_the_start: bool


class Edition(NamedTuple):
    """One version of the boxes, as a fingerprint for each statement."""

    head: tuple[str, ...]
    tail: tuple[str, ...]


class Boxes(NamedTuple):
    head: str
    tail: str
    editions: tuple[Edition, ...]
    variables: tuple[tuple[str, str], ...]  # (name, an expression over the parameters)
    penalty: str = "0"


class GridShape(NamedTuple):
    argument: int
    square: bool


class Problem(NamedTuple):
    id: str
    title: str
    file_name: str
    points: str
    function: str | None  # None for a plain script
    parameters: tuple[str, ...]
    boxes: Boxes | None
    grid: GridShape | None
    limits: Limits
    rubric: tuple[Item, ...]
    cases: tuple[Case, ...]
    generated: tuple[Call, ...]  # smallest first
    probes: tuple[Probe, ...] = ()
    key_order: tuple[str, ...] = ()  # how the reference orders the keys of a dict answer

    @property
    def calls(self) -> list[Call]:
        """The generated calls, and then those of the named cases."""
        return [*self.generated, *(call for case in self.cases for call in case.calls)]


class Suite(NamedTuple):
    name: str
    title: str
    feedback: Feedback
    problems: tuple[Problem, ...]
    digest: str
    public_only: bool = False


def output_lines(output: str) -> list[str]:
    """Blanks at the ends of lines, and blank lines at the end, never count."""
    return [line.rstrip() for line in output.rstrip().split("\n")] if output.strip() else []
