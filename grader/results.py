"""The records of results.json, from which every page and table is made.

Each always has all of its keys. One that does not apply is empty, false or None.
"""

from fractions import Fraction
from typing import Any, Literal, TypedDict

OWN_WORK = "check"  # the layout of one student's results, where a class has its download's
# A *place* is a line in any of a student's files. In the program it is the line's number, and
# in the nth of its `modules` it is that and n times this.
LINES_IN_A_FILE = 1_000_000
ANY_WORK = "*"  # in the place of a fingerprint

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


class Image(TypedDict):
    """A drawing or a chart. Pages show it in an `img`, where nothing in it can run or load."""

    format: Literal["svg", "png"]
    content: str  # an SVG's text, or a PNG in base64
    alt: str  # what it shows, for someone who cannot see it


class ConsoleStep(TypedDict):
    code: str
    shows: str  # what Python's console shows for it with the student's program


class Exchange(TypedDict):
    """One turn of a conversation."""

    shown: str
    typed: str | None  # None after the last screen


class Example(TypedDict):
    args: list[Any] | None  # None when the whole script is the example
    call: str | None  # Python that reproduces it; several lines when earlier calls matter
    stdin: str | None  # None unless the script, run on it, shows the fault
    expected: str  # a value's repr, or several lines of output
    actual: str
    also_right: list[str]  # other accepted answers
    picture: Picture | None
    command: str  # that runs a script with its arguments
    files: dict[str, str]  # that the program finds in its folder
    console: list[ConsoleStep]  # a case of steps, up to the first step that differs
    transcript: list[Exchange]  # of a conversation; `expected` then says what went wrong in it
    compares: str  # what `expected` and `actual` are, such as "out.txt afterwards"
    legend: str  # which of the starter's constants the numbers in the answers stand for
    in_the_script: str  # what to expect of `stdin`, where that makes a script ask `call`
    is_text: bool  # they are output or a file, and are shown as a diff
    images: list[Image]  # none, or one for each of `expected` and `actual`, which caption them


def blank_example() -> Example:
    return {
        "args": None,
        "call": None,
        "stdin": None,
        "expected": "",
        "actual": "",
        "also_right": [],
        "picture": None,
        "command": "",
        "files": {},
        "console": [],
        "transcript": [],
        "compares": "",
        "legend": "",
        "in_the_script": "",
        "is_text": False,
        "images": [],
    }


class Frame(TypedDict):
    function: str
    line: int  # a place


class ReplayStep(TypedDict):
    """The moment just before a line runs."""

    line: int  # a place
    function: str
    depth: int  # 1 in the graded function, 2 in a helper it called, and so on
    variables: dict[str, str]  # the local ones, and the global ones in use, as short reprs
    grid: Grid | None  # set on the first step, and whenever the grid has changed
    number: int  # from 1; the middle of a long run is left out


class Replay(TypedDict):
    steps: list[ReplayStep]
    cut_short: bool
    grid_at_end: Grid | None
    ending: str  # what it returns, or how it stops


class FindingResult(TypedDict):
    kind: str
    mistake: str | None  # a known mistake's id
    costs_points: bool  # False for a note
    title: str  # a few words; names the mistake if there is one
    message: str  # what happened; never names the mistake, never gives a line number
    hint: str | None
    file: str | None  # which of the problem's `modules` its lines are in, if not in `source`
    line: int | None
    line_is_guess: bool
    failures: int  # how many checks this stands for
    example: Example | None
    frames: list[Frame]  # the student's own, outermost first
    variables: dict[str, str]  # the values involved in an error
    replay: Replay | None
    for_instructor: str | None  # the edit that mends it, a hidden case's name, a traceback
    error: str | None  # in Python's own words
    lines: list[int]  # those that a proved repair changes for it, `line` first
    gap: Literal["above", "below"] | None  # where it puts something in, if `line` itself stays


class RubricRow(TypedDict):
    id: str
    title: str
    score: float
    max_score: float
    passed: int
    total: int
    how: str  # a sentence on how the score arose
    manual: bool  # a person marks it, so it is no part of the automatic score
    marked: bool  # a person has marked this manual item


class LineEdit(TypedDict):
    line: int
    what: str
    before: str
    after: str
    last_line: int | None  # if it changes more lines than `line`, all in the same way


class ProvedRepair(TypedDict):
    file: str | None  # as a finding has it
    source: str  # that file, changed so that the program gets full marks
    is_sure: bool  # False if it may only make up for the mistake, or another line does as well
    lines: list[int]  # the student's lines that it changes, puts something beside, or makes dead


class Evidence(TypedDict):
    """The checks of a problem that failed in one way."""

    faults: list[str]
    checks: str  # their numbers, from 0, such as "3-5 9"
    answers: str  # for each, four hex digits that stand for what it gave; "----" if it is hidden


class ProgramFile(TypedDict):
    file: str
    source: str


class ProblemResult(TypedDict):
    id: str
    title: str
    status: Status
    score: float | None  # the automatic mark, unless an adjustment names this problem
    exact_score: str | None  # the automatic mark as an unrounded fraction, such as "53/6"
    max_score: float
    # Set when `provisional_edits` get a file past a syntax error, or put its code where it would
    # work. The rest, less the first finding, then describes the edited program, line for line.
    provisional_score: float | None
    exact_provisional_score: str | None
    provisional_edits: list[LineEdit]
    checks: int
    rubric: list[RubricRow]
    findings: list[FindingResult]  # the most important first; notes last
    evidence: list[Evidence]  # empty on a student's copy
    behaviour: str | None  # equal for two students whose wrong answers are identical
    file: str | None
    source: str | None
    cells: list[list[int]]  # for a notebook, the [cell, line] of each line of `source`
    # What a person made of the automatic mark. "total" means that the student's total was set.
    decision: Literal["accept", "decline", "set", "total"] | None
    repair: ProvedRepair | None  # for staff
    modules: list[ProgramFile]  # the student's own other files that it imports, if any
    is_starter: bool  # the file is the starter, with nothing written; set only in a class
    images: list[Image]  # what the program draws, where a person marks one of the items


class Adjustment(TypedDict):
    kind: str  # set, adjust, accept, decline, pick, mark, comment, extend, late
    problem: str | None
    points: float | None  # the change it made to the total, if any
    text: str
    line: int | None  # of the problem's `source`, for a comment on one line
    is_outdated: bool  # it was decided about other work than counts now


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


class Terms(TypedDict):
    """What a course sets for one student and one assignment. The overrides outrank it."""

    policy: dict[str, str]  # "due", "grace", "penalty" and "cap", spelt as in the overrides file
    extension: str  # a length of time
    counts_best: bool  # of the student's attempts, and not the last
    slip_days: int  # for the whole term
    slip_days_left: int  # before this assignment


class StudentResult(TypedDict):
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
    unmatched: list[ProgramFile]  # programs that answer no problem
    candidates: dict[str, list[ProblemResult]]  # by problem id, each file that may answer it
    matchings: list[Matching]  # one for each set of picks that has been graded
    clashes: list[Clash]
    attempts: list[Matching]  # the earlier ones, oldest first, where a course counts the best
    terms: Terms | None  # None outside a course
    slip_days_spent: int


class Origin(TypedDict):
    """What a class was graded from, so that a file that is picked later can be graded alike."""

    assignment: str  # a shipped name or a folder
    assignment_digest: str
    source: str
    portable: bool
    wasm: bool


class Provenance(TypedDict):
    """Where the work behind one student's mark came from."""

    source: str
    is_apart: bool  # --student took it from another source than the class's download
    order: float | None  # as in a Submission; for work that is apart, that of what it replaced
    replaced: list[str]  # the fingerprints of the student's work that was graded before it
    assignment_digest: str  # of the assignment that graded it; empty if that is not known


class Enrolled(TypedDict):
    """Someone on the roster."""

    id: str  # of the sort that the download uses, if the roster has those
    name: str
    ids: dict[str, str]  # all that the roster gives, keyed as a student's `identity` is
    student: str | None  # the id of their submission
    doubt: str  # with no submission, why one of the others may yet be theirs


class Results(TypedDict):
    grader_version: str
    assignment: str
    title: str
    containment: Containment
    feedback: Feedback
    public_only: bool  # True from the students' kit, which holds no hidden case
    layout: str
    overrides_file: str | None  # from the results folder; None in one student's own results
    warnings: list[str]
    students: list[StudentResult]
    origin: Origin | None  # None if it is not known, as in one student's own results
    # Every id ever graded here. Places are never reused, so markers' shares stay as they are.
    student_order: list[str]
    provenance: dict[str, Provenance]  # by id
    enrolled: list[Enrolled]  # empty with no roster
    run_warnings: list[str]  # those of `warnings` that no decision can change


def place_of(problem: ProblemResult, file: str | None, line: int) -> int:
    files = [None, *(each["file"] for each in problem["modules"])]
    return files.index(file) * LINES_IN_A_FILE + line


def file_at(problem: ProblemResult, place: int) -> ProgramFile:
    main: ProgramFile = {"file": problem["file"] or "", "source": problem["source"] or ""}
    return [main, *problem["modules"]][place // LINES_IN_A_FILE]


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
