"""results.json: its shape, and reading and writing it. Every other output is made from this."""

import json
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, TypedDict, cast

from grader.errors import UnusableError
from grader.files import replacing

FORMAT = 1
FILE_NAME = "results.json"
STARTERS = "starters"  # the folder beside it, of the files that students began from
OWN_WORK = "check"  # the layout of one student's results, where a class has its download's

Status = Literal["passed", "failed", "syntax_error", "missing", "needs_review", "grader_error"]
Containment = Literal["full", "partial", "none"]
Feedback = Literal["score", "examples", "everything"]
Grid = list[list[str]]
Cell = list[int]  # [row, column]


class Picture(TypedDict):
    """An example's grid, for assignments that opt into drawing."""

    grid: Grid
    expected_cells: list[Cell]  # in reading order; may be empty
    actual_cells: list[Cell]  # what the student's answer points at; may leave the grid
    expected_after: Grid | None  # both set only when the grid was left wrong
    actual_after: Grid | None


class ConsoleStep(TypedDict):
    code: str
    shows: str  # what Python's console shows for it with the student's program


class _ExampleExtras(TypedDict, total=False):
    """Each is there only where it applies."""

    command: str  # that runs a script with its arguments
    files: dict[str, str]  # that the program finds in its folder
    console: list[ConsoleStep]  # a case of steps, up to the first step that differs
    compares: str  # what `expected` and `actual` are, such as "out.txt afterwards"
    legend: str  # which of the starter's constants the numbers in the answers stand for
    in_the_script: str  # what to expect of `stdin`, where that makes a script ask `call`
    is_text: bool  # they are output or a file, and are shown as a diff


class Example(_ExampleExtras):
    args: list[Any] | None  # None when the whole script is the example
    call: str | None  # Python that reproduces it; several lines when earlier calls matter
    stdin: str | None  # None unless the script, run on it, shows the fault
    expected: str  # a value's repr, or several lines of output
    actual: str
    also_right: list[str]  # other accepted answers
    picture: Picture | None


class Frame(TypedDict):
    function: str
    line: int


class _StepExtras(TypedDict, total=False):
    number: int  # from 1; the middle of a long run is left out. Absent from older results.


class ReplayStep(_StepExtras):
    """The moment just before a line runs."""

    line: int
    function: str
    depth: int  # 1 in the graded function, 2 in a helper it called, and so on
    variables: dict[str, str]  # the local ones, and the global ones in use, as short reprs
    grid: Grid | None  # set on the first step, and whenever the grid has changed


class _ReplayExtras(TypedDict, total=False):
    ending: str  # what it returns, or how it stops. Absent from older results.


class Replay(_ReplayExtras):
    steps: list[ReplayStep]
    cut_short: bool
    grid_at_end: Grid | None


class _FindingExtras(TypedDict, total=False):
    error: str  # in Python's own words
    lines: list[int]  # those that a proved repair changes for it, `line` first
    gap: Literal["above", "below"]  # where it puts something in, if `line` itself stays


class FindingResult(_FindingExtras):
    kind: str
    mistake: str | None  # a known mistake's id
    costs_points: bool  # False for a note
    title: str  # a few words; names the mistake if there is one
    message: str  # what happened; never names the mistake, never gives a line number
    hint: str | None
    line: int | None  # in `source`
    line_is_guess: bool
    failures: int  # how many checks this stands for
    example: Example | None
    frames: list[Frame]  # the student's own, outermost first
    variables: dict[str, str]  # the values involved in an error
    replay: Replay | None
    for_instructor: str | None  # the edit that mends it, a hidden case's name, a traceback


class _RubricRowExtras(TypedDict, total=False):
    how: str  # a sentence on how the score arose; absent from older results
    manual: bool  # a person marks it, so it is no part of the automatic score
    marked: bool  # a person has marked this manual item


class RubricRow(_RubricRowExtras):
    id: str
    title: str
    score: float
    max_score: float
    passed: int
    total: int


class _RepairExtras(TypedDict, total=False):
    last_line: int  # if it changes more lines than `line`, all in the same way


class Repair(_RepairExtras):
    line: int
    what: str
    before: str
    after: str


class ProvedRepair(TypedDict):
    source: str  # a whole program that gets full marks
    lines: list[int]  # the student's lines that it changes, puts something beside, or makes dead


class Evidence(TypedDict):
    """The checks of a problem that failed in one way."""

    faults: list[str]
    checks: str  # their numbers, from 0, such as "3-5 9"
    answers: str  # for each, four hex digits that stand for what it gave; "----" if it is hidden


class ProgramFile(TypedDict):
    file: str
    source: str


class _ProblemExtras(TypedDict, total=False):
    # What a person made of the automatic mark. "total" means that the student's total was set.
    decision: Literal["accept", "decline", "set", "total"]
    repair: ProvedRepair | None  # for staff. Absent from older results.
    modules: list[ProgramFile]  # the student's own other files that it imports, if any


class ProblemResult(_ProblemExtras):
    id: str
    title: str
    status: Status
    score: float | None  # the automatic mark, unless an adjustment names this problem
    exact_score: str | None  # the automatic mark as an unrounded fraction, such as "53/6"
    max_score: float
    # Set when `repairs` get a file past a syntax error, or put its code where it would work. The
    # rest, less the first finding, then describes the repaired program, with the same line numbers.
    provisional_score: float | None
    exact_provisional_score: str | None
    repairs: list[Repair]
    checks: int
    rubric: list[RubricRow]
    findings: list[FindingResult]  # the most important first; notes last
    evidence: list[Evidence]  # absent from older results, and empty on a student's copy
    behaviour: str | None  # equal for two students whose wrong answers are identical
    file: str | None
    source: str | None
    cells: list[list[int]]  # for a notebook, the [cell, line] of each line of `source`


class _AdjustmentExtras(TypedDict, total=False):
    line: int  # of the problem's `source`, for a comment on one line


class Adjustment(_AdjustmentExtras):
    kind: str  # set, adjust, accept, decline, pick, mark, comment, extend, late
    problem: str | None
    points: float | None  # the change it made to the total, if any
    text: str


class Matching(TypedDict):
    """What a student's files give under one set of picks. StudentResult explains the keys."""

    picks: dict[str, str]  # a file's name, by problem id
    problems: list[ProblemResult]
    submitted_at: str | None
    notes: list[str]
    unmatched: list[ProgramFile]


class Clash(TypedDict):
    """Two people decided one thing differently."""

    problem: str | None
    text: str


class _StudentExtras(TypedDict, total=False):
    """Each is there only where it applies."""

    unmatched: list[ProgramFile]  # programs that answer no problem
    candidates: dict[str, list[ProblemResult]]  # by problem id, each file that may answer it
    matchings: list[Matching]  # the first has no picks
    clashes: list[Clash]


class StudentResult(_StudentExtras):
    id: str
    name: str
    score: float | None  # the final mark; None while any problem is pending
    automatic_score: float | None
    max_score: float
    report: str
    problems: list[ProblemResult]
    adjustments: list[Adjustment]
    fingerprint: str
    submitted_at: str | None
    flagged_late: bool
    identity: dict[str, str]
    notes: list[str]


class Origin(TypedDict):
    """What a class was graded from, so that a file that is picked later can be graded alike."""

    assignment: str  # a shipped name or a folder
    assignment_digest: str
    source: str
    portable: bool


class _ClassExtras(TypedDict, total=False):
    """Absent from `check`'s results and from older ones."""

    origin: Origin
    # Every id ever graded here. Places are never reused, so markers' shares stay as they are.
    seats: list[str]
    # By id, the source and the fingerprint of work that --student took from another source.
    elsewhere: dict[str, list[str]]
    run_warnings: list[str]  # those of `warnings` that no decision can change


class Results(_ClassExtras):
    format: int
    grader_version: str
    assignment: str
    title: str
    containment: Containment
    feedback: Feedback
    public_only: bool  # True from the students' kit, which holds no hidden case
    layout: str
    overrides_file: str | None  # from the results folder; absent from older results
    warnings: list[str]
    students: list[StudentResult]


def is_forfeit(problem: ProblemResult) -> bool:
    """Whether its provisional score is for code that breaks a rule, and not for a repair."""
    breaks_rule = any(finding["kind"] == "breaks_rule" for finding in problem["findings"])
    is_zero = problem["status"] == "failed" and problem["exact_score"] == "0"
    return breaks_rule and is_zero and problem["provisional_score"] is not None


def rounded(points: Fraction, maximum: Fraction) -> float:
    """Two decimals, and never up to full marks."""
    hundredths = int(points * 100 + Fraction(1, 2))
    if points < maximum <= Fraction(hundredths, 100):
        hundredths -= 1
    return hundredths / 100


def save_results(results: Results, folder: Path) -> None:
    """Write one student a line, so that a large class is never held twice."""
    heading = {key: value for key, value in results.items() if key != "students"}
    with replacing(folder / FILE_NAME) as file:
        file.write(json.dumps(heading)[:-1].encode() + b', "students": [')
        for index, student in enumerate(results["students"]):
            file.write((b",\n" if index else b"\n") + json.dumps(student).encode())
        file.write(b"\n]}\n")


def load_results(folder: Path) -> Results:
    path = folder / FILE_NAME
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise UnusableError(
            f"Cannot read {path}: {error.strerror}. Run `grader grade` first, or give --out."
        ) from error
    except ValueError as error:
        raise UnusableError(f"{path} is damaged ({error}). Run `grader grade` again.") from error
    if not isinstance(document, dict) or not {"format", "students"} <= document.keys():
        raise UnusableError(f"{path} was not written by grader. Give another folder with --out.")
    if document["format"] != FORMAT:
        raise UnusableError(
            f"{path} has format {document['format']}, and this grader reads format {FORMAT}. "
            "Upgrade grader."
        )
    return cast(Results, document)
