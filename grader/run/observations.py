"""What a job observed, read from the log. A student's program can write anything there."""

import json
import re
from typing import Any, NamedTuple

from grader.cases import Captured, Read, written_files
from grader.run.inside.witness import seal
from grader.tagging import TOO_LARGE
from grader.values import untag

# Stops that cost a process, or real time.
COSTLY_STOPS = frozenset({"timeout", "memory", "output_limit", "died", "steps"})
_STOPS = COSTLY_STOPS | {
    "exception",
    "forbidden",
    "exited_early",
    "missing_function",
    "failed_test",
}
_ADDRESS = re.compile(r"(?<= at )0x[0-9a-fA-F]+(?=>)")
_UNREADABLE = (ValueError, TypeError, AttributeError, OverflowError, RecursionError)

Place = tuple[str, int]  # a top-level statement: its module, or "" for the program, and its number


class Error(NamedTuple):
    type_name: str
    message: str
    frames: tuple[tuple[str, int], ...]  # the program's own (function, line), outermost first
    variables: tuple[tuple[str, str], ...]  # (name, tagged value)
    other_file: str = ""  # the file and line, if it was raised in another of the student's files
    bases: tuple[str, ...] = ()  # the names of the classes that its own is derived from

    @property
    def line(self) -> int | None:
        return self.frames[-1][1] if self.frames else None


class TraceStep(NamedTuple):
    number: int  # from 1. The middle of a long run is left out.
    line: int
    function: str
    depth: int
    variables: tuple[tuple[str, str], ...]
    args: str


class Trace(NamedTuple):
    lines: tuple[int, ...]
    printing_lines: tuple[int, ...] = ()
    steps: tuple[TraceStep, ...] = ()
    ends_of_input: int = 0  # how often it asked for input that was not there


class TestRun(NamedTuple):
    """One test of a file that was run whole. The first, which has no name, is the file's import."""

    name: str
    outcome: str
    seconds: float
    marked_seconds: float  # from its `timeout` marker, or 0
    marks: dict[str, Any]  # what another grader's decorators say of it


class Observation(NamedTuple):
    """One step; or one of the calls that a script makes before it ends."""

    value: str = ""  # tagged
    after: str | None = None  # the tagged arguments, if they changed
    stop: str | None = None  # why it did not finish; "unrun" if it was never tried
    printed: str = ""  # by a call, or by a script's own code round the boxes; why a test failed
    error: Error | None = None
    trace: Trace | None = None
    is_failure: bool = False  # whether the status that it exited with means failure
    given: str = ""  # for a script's call: the tagged arguments beforehand; a failed test's name
    lines_before: int = 0  # and how many lines the boxes had printed by then
    ends_script: bool = False
    output: str = ""  # all that a script printed
    answer: str = ""  # and that, less what the student's own code printed round the boxes
    waits_for_enter: bool = False  # whether all that stopped it is a last "press Enter"
    captured: Captured = ()
    reads: tuple[Read, ...] = ()
    doubts: tuple[str, ...] = ()  # about how it has treated the tests or steps
    used_all_time: bool = False  # whether the limit that stopped it is that on all the checks
    score: float | None = None  # the points that a test gave, if it gave some but has not passed

    @property
    def written(self) -> dict[str, str | None]:
        return written_files(self.captured)

    @property
    def gist(self) -> "Observation":
        """Equal for two runs that did the same, whatever their lines and variables were."""
        if not (self.error or self.trace or self.reads):
            return self
        error = self.error and self.error._replace(variables=())
        return self._replace(error=error, trace=None, reads=())

    @property
    def is_leaving(self) -> bool:
        return self.stop == "exited_early" or self.waits_for_enter

    @property
    def compared_output(self) -> str:
        """What stands against a check's lines: a script's whole output, or a call's own."""
        return self.output if self.ends_script else self.printed

    @property
    def is_costly(self) -> bool:
        return self.stop in COSTLY_STOPS or self.value == TOO_LARGE


Run = tuple[Observation, ...]  # all that one case gave
UNRUN: Run = (Observation(stop="unrun"),)


class JobLog:
    """The lines of one job, up to the first that makes no sense."""

    def __init__(self, written: bytes, scratch: str, key: str = "") -> None:
        """With a `key`, each observation that earns anything has to bear its seal."""
        self.observations: list[Observation] = []
        self.passed_over: dict[Place, Error] = {}
        self.tests: list[TestRun] = []
        self.place: Place | None = None  # the statement that was loading when the lines end
        self.stuck_line: tuple[int, ...] = ()
        self.loading_seconds: float | None = None  # None unless the job ended in good order
        self.longest = 0.0
        self.ran: set[str] = set()  # as `Tracer` reports it
        self.complaint = written[-2000:].decode("utf-8", "replace")
        self.says_it_broke = False
        self._scratch, self._key = scratch, key
        known: dict[str, Observation] = {}
        try:
            for line in written.decode("ascii", "replace").split("\n")[:-1]:
                if line in known and not key:
                    self.observations.append(known[line])
                elif line[:1] == "#":
                    self._note(*line[1:].partition(" ")[::2])
                else:
                    known[line] = self._observation(*line.split("\t"))
                    self.observations.append(known[line])
        except _UNREADABLE:
            self.loading_seconds = None

    def _note(self, word: str, rest: str) -> None:
        if word == "at":
            number, _, module = rest.partition(" ")
            self.place = (module, int(number)) if rest else None
        elif word == "over" and self.place:
            self.passed_over[self.place] = self._error(**untag(rest))
        elif word == "test":
            name, outcome, spent, limit, marks = untag(rest)
            seconds = float(spent), float(limit)
            self.tests.append(TestRun(str(name), str(outcome), *seconds, dict(json.loads(marks))))
        elif word == "line":
            self.stuck_line = (int(rest),)
        elif word == "done":
            self.loading_seconds, self.longest = (max(0, int(n)) / 1000 for n in rest.split())
        elif word == "ran":
            self.ran.add(rest)
        elif word == "broken":
            self.complaint, self.says_it_broke = str(untag(rest)), True

    def _observation(self, value: str, after: str, rest: str) -> Observation:
        details = dict(untag(f"[{rest}]")) if rest else {}
        stop = details.get("stop")
        if stop not in _STOPS and not (stop is None and (value or "end" in details)):
            raise ValueError("not an observation")
        doubts = tuple(str(each)[:200] for each in details.get("doubts", ()))
        score = details.get("score")
        if (
            self._key
            and (score is not None or not stop)
            and details.get("seal") != seal(self._key, len(self.observations), doubts, score)
        ):
            doubts = ("the program has written the result itself",)
        if not (details or doubts):
            return Observation(value, after or None)
        output = self._steady(details.get("output", ""))
        return Observation(
            value,
            after or None,
            stop,
            self._steady(details.get("printed", "")),
            self._error(**details["error"]) if "error" in details else None,
            _trace(*details["trace"]) if "trace" in details else None,
            bool(details.get("failure")),
            str(details.get("given", "")),
            int(details.get("lines_before", 0)),
            "end" in details,
            output,
            self._steady(details.get("answer", output)),
            captured=tuple(
                (key, None if text is None else self._steady(text))
                for key, text in sorted(details.items())
                if "/" in key
            ),
            reads=_reads(details.get("reads")),
            doubts=doubts,
            score=float(score) if score and 0 < score < float("inf") else None,
        )

    def _steady(self, text: Any) -> str:
        """Without what differs from one run to the next."""
        return without_addresses(str(text)).replace(self._scratch, ".")

    def _error(
        self, type_name: Any, message: Any, frames: Any, variables: Any, other_file: Any, bases: Any
    ) -> Error:
        own_frames = tuple((str(function)[:80], int(line)) for function, line in frames[:10])
        message = self._steady(message)[:2000]
        name, place = str(type_name)[:80], str(other_file)[:80]
        return Error(name, message, own_frames, _pairs(variables), place, tuple(map(str, bases)))


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("0x...", text)


def _reads(given: Any) -> tuple[Read, ...]:
    listed = given if isinstance(given, list) else ()  # Its prompts may have been too long to send.
    return tuple(Read(int(after), str(prompt), str(place)) for after, prompt, place in listed)


def _pairs(variables: Any) -> tuple[tuple[str, str], ...]:
    return tuple((str(name)[:80], str(value)) for name, value in list(variables.items())[:100])


def _trace(lines: Any, printing_lines: Any, steps: Any, ends: Any) -> Trace:
    read_steps = tuple(
        TraceStep(int(n), int(line), str(function)[:80], int(depth), _pairs(variables), str(args))
        for n, line, function, depth, variables, args in steps
    )
    return Trace(
        tuple(map(int, lines)),
        tuple(map(int, printing_lines)),
        read_steps,
        int(ends),
    )
