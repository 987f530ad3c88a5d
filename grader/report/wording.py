"""The words and small judgements that every output shares, so that they all agree."""

from fractions import Fraction

from grader.report.plain import one_line, source_lines
from grader.results import (
    LINES_IN_A_FILE,
    OWN_WORK,
    Adjustment,
    Containment,
    FindingResult,
    LineEdit,
    ProblemResult,
    Results,
    RubricRow,
    StudentResult,
    file_at,
    is_forfeit,
    place_of,
    rounded,
)

CONTAINMENT: dict[Containment, str] = {
    "full": "Landlock and seccomp, or WebAssembly",
    "partial": "one of the two kernel layers, Landlock or seccomp, plus an audit hook",
    "none": "no kernel sandbox; an audit hook and limits only",
}

PUBLIC_ONLY = "This score is for the public checks only. Your instructor may run more."
NOT_CHECKED = "Not everything was checked"

_STATUSES = {
    "passed": "All checks passed",
    "failed": "Needs work",
    "syntax_error": "Python cannot read it yet",
    "missing": "No file found",
    "needs_review": "No mark yet",
    "grader_error": "Not graded yet",
}

_PENDING = {
    "needs_review": "This could not be marked as it stands. That is not a zero.",
    "grader_error": "The grader had a problem of its own. That is not your fault, and not a zero.",
}

_KINDS = {
    "wrong_answer": "A wrong answer",
    "wrong_type": "An answer of the wrong type",
    "extra_output": "Extra output",
    "wrong_output": "The output differs",
    "wrong_form": "The output differs in case, spacing or punctuation",
    "wrong_chart": "The chart is wrong",
    "wrong_drawing": "The drawing is wrong",
    "wrong_file": "A file was written wrongly",
    "wrong_error": "The error or the exit differs",
    "wrong_outcomes": "The random answers are wrong",
    "unmet_rule": "The program does not do what is asked",
    "failed_test": "A test failed",
    "weak_tests": "The tests miss a mistake",
    "style": "A rule of style is broken",
    "breaks_rule": "A rule of the assignment is broken",
    "changed_arguments": "An argument was left wrong",
    "uses_box_variable": "A variable from outside the function is used",
    "kept_state": "One call affects the next",
    "exception": "The program stopped with an error",
    "forbidden": "The program tried something that is not allowed",
    "timeout": "The program ran out of time",
    "memory": "The program ran out of memory",
    "output_limit": "The program printed too much",
    "exited_early": "The program ended early",
    "missing_function": "The function was not found",
    "no_evidence": "Nothing shows that the program works",
    "syntax_error": "A syntax error",
    "missing": "No file was found",
    "needs_review": "It could not be marked",
    "grader_error": "The grader failed",
    "box_edited": "The given code was changed",
    "below_the_box": "Some code stands below the last box",
    "passed_over": "A statement was passed over",
    "manual": "Part of this is marked by hand",
    "encoding": "The file's encoding",
    "notebook": "About the notebook",
    "file": "About the file",
}

# For these an example's `actual` tells what happened in words, so there is nothing to compare.
_NO_ANSWER = frozenset(
    {"exception", "forbidden", "timeout", "memory", "output_limit", "exited_early"}
) | {"wrong_outcomes", "unmet_rule"}

_ADJUSTMENTS = {
    "set": "Mark set",
    "adjust": "Mark adjusted",
    "accept": "Provisional score accepted",
    "decline": "Automatic mark kept",
    "mark": "Marked by hand",
    "pick": "File chosen",
    "comment": "Comment",
    "extend": "Extension",
    "late": "Late",
}


def points(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def out_of(score: float | None, maximum: float) -> str:
    return "pending" if score is None else f"{points(score)} / {points(maximum)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def kind_title(kind: str) -> str:
    return _KINDS.get(kind, "Something to look at")


def has_answer(finding: FindingResult) -> bool:
    return finding["kind"] not in _NO_ANSWER


def status_text(problem: ProblemResult) -> str:
    status = problem["status"]
    if is_in_the_total(problem) and status in _PENDING:
        return "Marked by your instructor"
    if problem["score"] is not None and status != "passed":
        made_up_to_full = automatic_mark(problem) is not None and not lost_points(problem)
        if status in _PENDING or made_up_to_full:
            return "Marked by your instructor"
    return _STATUSES.get(status, status)


def is_in_the_total(problem: ProblemResult) -> bool:
    """Whether it has no mark of its own and needs none, since the student's total was set."""
    return problem["score"] is None and problem["decision"] == "total"


def problem_mark(problem: ProblemResult) -> str:
    if is_in_the_total(problem):
        return "in the total"
    return out_of(problem["score"], problem["max_score"])


def unmarked_items(problem: ProblemResult) -> list[RubricRow]:
    """The rubric items that its mark is waiting for."""
    if problem["decision"] in ("set", "total"):
        return []
    return [row for row in problem["rubric"] if row["manual"] and not row["marked"]]


def pending_text(problem: ProblemResult) -> str | None:
    if problem["score"] is not None or is_in_the_total(problem):
        return None
    waiting = "Your instructor has yet to finish marking this. It is not a zero."
    return _PENDING.get(problem["status"], waiting)


def graders_failures(student: StudentResult) -> list[str]:
    """The last line of each, which says what went wrong."""
    return [
        str(finding["for_instructor"]).strip().splitlines()[-1]
        for problem in student["problems"]
        for finding in problem["findings"]
        if finding["kind"] == "grader_error"
    ]


def awaits_acceptance(problem: ProblemResult) -> bool:
    """Whether it has a provisional score that would raise its mark, and no one has decided."""
    if problem["provisional_score"] is None or problem["decision"]:
        return False
    if problem["score"] is None:
        return problem["provisional_score"] > (automatic_mark(problem) or 0)
    by_hand = sum(row["score"] for row in problem["rubric"] if row["manual"])
    return problem["provisional_score"] > round(problem["score"] - by_hand, 2)


def provisional_text(problem: ProblemResult) -> str | None:
    provisional = problem["provisional_score"]
    if provisional is None:
        return None
    how = "But for the broken rule" if is_forfeit(problem) else "With small repairs"
    text = f"{how} it would score {out_of(provisional, problem['max_score'])}."
    if awaits_acceptance(problem):
        text += " That score is provisional: it counts only if your instructor accepts it."
    return text


def is_repaired(problem: ProblemResult) -> bool:
    """Whether its rubric and its later findings are about a repaired program."""
    return problem["provisional_score"] is not None and not is_forfeit(problem)


def adjustment_title(adjustment: Adjustment) -> str:
    title = _ADJUSTMENTS.get(adjustment["kind"], "Adjustment")
    if adjustment["problem"]:
        title += f" for {adjustment['problem']}"
    if change := adjustment["points"]:
        title += f" ({'+' if change > 0 else ''}{points(change)})"
    return title + ", on earlier work" * adjustment["is_outdated"]


def automatic_mark(problem: ProblemResult) -> float | None:
    """The problem's mark before an adjustment changed it; None if none did."""
    if problem["exact_score"] is None:
        return None
    mark = rounded(Fraction(problem["exact_score"]), Fraction(str(problem["max_score"])))
    return None if mark == problem["score"] else mark


def name_of(student: StudentResult) -> str:
    return one_line(" ".join(student["name"].split()) or student["id"], 120)


def notebook_cell(problem: ProblemResult, line: int) -> list[int] | None:
    return problem["cells"][line - 1] if 0 < line <= len(problem["cells"]) else None


def line_name(problem: ProblemResult, line: int) -> str:
    """A line as the student's editor shows it: "line 7", or "cell 2, line 3". It is a place."""
    if line > LINES_IN_A_FILE:
        return f"line {line % LINES_IN_A_FILE} of {one_line(file_at(problem, line)['file'], 120)}"
    cell = notebook_cell(problem, line)
    return f"cell {cell[0]}, line {cell[1]}" if cell else f"line {line}"


def lines_of_repair(problem: ProblemResult, repair: LineEdit) -> str:
    first, last = repair["line"], repair["last_line"]
    if last and not problem["cells"]:
        return f"lines {first} to {last}"
    return " to ".join(line_name(problem, line) for line in (first, last) if line)


def line_label(problem: ProblemResult, line: int) -> str:
    """The same, short enough for a margin."""
    cell = notebook_cell(problem, line)
    return f"{cell[0]}:{cell[1]}" if cell else str(line % LINES_IN_A_FILE)


def placed(problem: ProblemResult, finding: FindingResult) -> FindingResult:
    """With places for its lines, so that it needs no file."""
    first = place_of(problem, finding["file"], 0)
    line, lines = finding["line"], [first + line for line in finding["lines"]]
    return finding | {"file": None, "line": line and first + line, "lines": lines}


def code_at(problem: ProblemResult, line: int) -> str:
    lines = source_lines(file_at(problem, line)["source"])[line % LINES_IN_A_FILE - 1 :]
    return one_line(lines[0].strip(" "), 160) if lines else ""


def place(problem: ProblemResult, finding: FindingResult) -> str | None:
    if finding["line"] is None:
        return None
    line = place_of(problem, finding["file"], finding["line"])
    text = line_name(problem, line)
    if problem["file"] and line < LINES_IN_A_FILE:
        text += f" of {one_line(problem['file'], 120)}"
    return f"{text} (this line is a guess)" if finding["line_is_guess"] else text


def about_the_lines(problem: ProblemResult, finding: FindingResult) -> str:
    """What a proved repair adds to a finding's line."""
    others = [line_name(problem, line) for line in placed(problem, finding)["lines"][1:]]
    is_ = "may be" if finding["line_is_guess"] else "is"
    gap = f"Something {is_} missing just {finding['gap']} this line. " if finding["gap"] else ""
    return (gap + f"Look at {' and '.join(others)} too." * bool(others)).strip()


def faults(problem: ProblemResult) -> list[FindingResult]:
    return [finding for finding in problem["findings"] if finding["costs_points"]]


def lost_points(problem: ProblemResult) -> bool:
    if problem["score"] is None:  # The rest of its mark may be waiting for a person.
        return problem["status"] in ("failed", "syntax_error")
    return problem["score"] < problem["max_score"]


def not_checked(heading: Results, student: StudentResult) -> list[str]:
    """For a student who checks their own work, a sentence on each thing that was left out.

    The notes on such work are all of this sort.
    """
    if heading["layout"] != OWN_WORK:
        return []
    first = first_to_fix(student)
    return [
        f"{one_line(problem['title'])}: {finding['message']}"
        for problem in student["problems"]
        for finding in problem["findings"]
        if finding["kind"] in (*_PENDING, "manual")
        or (finding["kind"] == "missing" and problem is not first)
    ] + student["notes"]


def first_to_fix(student: StudentResult) -> ProblemResult | None:
    """A file that cannot run comes first, and work not yet begun comes last."""
    urgency = {"syntax_error": 0, "missing": 2}
    unfinished = filter(lost_points, student["problems"])
    return min(
        (problem for problem in unfinished if problem["status"] not in ("passed", *_PENDING)),
        key=lambda problem: urgency.get(problem["status"], 1),
        default=None,
    )
