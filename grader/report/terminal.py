"""One student's results as plain text. Our own decoration is ASCII."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from grader.report import wording
from grader.report.console import MAX_LISTED, WIDTH, TextLine, styled, wrapped
from grader.report.difference import DiffRow, Excerpt, compared, diff
from grader.report.disclosure import for_student
from grader.report.drawing import AFTERWARDS, Drawing, drawings
from grader.report.plain import one_line, printable, spelt_out
from grader.results import Example, FindingResult, ProblemResult, Results, StudentResult


def check_summary(heading: Results, student: StudentResult, report: Path | None) -> str:
    """Every problem in a line or a few, then the first thing to fix in full."""
    student = for_student(student, heading["feedback"])
    lines = [TextLine(one_line(heading["title"]), bold=True), TextLine()]
    for problem in student["problems"]:
        lines += _problem_in_brief(problem)
    first = wording.first_to_fix(student)
    if first and (faults := wording.faults(first)):
        lines += [TextLine(), TextLine(f"Fix this first, in {one_line(first['id'])}:", bold=True)]
        title, *details = _finding(first, faults[0])
        lines += [
            TextLine(f"  {title}", "yellow", True),
            *(TextLine(f"  {line}") for line in details),
        ]
        lines += [TextLine(f"  {line}") for line in _repairs(first)]
    lines.append(TextLine())
    for adjustment in student["adjustments"][:MAX_LISTED]:
        lines += map(
            TextLine, wrapped(f"{wording.adjustment_title(adjustment)}: {adjustment['text']}")
        )
    total = f"Score: {wording.out_of(student['score'], student['max_score'])}"
    if unchecked := wording.not_checked(heading, student):
        lines.append(TextLine(f"{total}. {wording.NOT_CHECKED}:", "yellow", True))
        for sentence in unchecked[:MAX_LISTED]:
            lines += map(TextLine, wrapped(sentence, "  - "))
        lines += map(TextLine, _and_more(len(unchecked) - MAX_LISTED, "  "))
    elif student["score"] is not None and student["score"] >= student["max_score"]:
        lines.append(TextLine(f"{total}. Well done!", "green", True))
    else:
        lines.append(TextLine(total, bold=True))
    if heading["public_only"]:
        lines.append(TextLine(wording.PUBLIC_ONLY))
    if report is not None:
        lines.append(TextLine(f"Full report: {report}"))
    return styled(lines)


def problem_text(problem: ProblemResult) -> str:
    """All of a problem's findings. For a student's eyes, pass it through `for_student` first."""
    score = wording.out_of(problem["score"], problem["max_score"])
    lines = [f"{one_line(problem['title'])} ({score}): {wording.status_text(problem)}"]
    lines += wrapped(wording.pending_text(problem) or "")
    for index, finding in enumerate(problem["findings"][:MAX_LISTED]):
        lines += ["", *_finding(problem, finding)]
        if index == 0 and (repairs := list(_repairs(problem))):
            lines += repairs
            if len(problem["findings"]) > 1 and wording.is_repaired(problem):
                lines += ["", "The rest is about the repaired program."]
    lines += _and_more(len(problem["findings"]) - MAX_LISTED)
    return printable("\n".join(lines))


def _and_more(count: int, indent: str = "") -> list[str]:
    return [f"{indent}... and {count:,} more"] if count > 0 else []


def _problem_in_brief(problem: ProblemResult) -> Iterator[TextLine]:
    if problem["score"] is None:
        sign, colour = "[wait]", "cyan"
    elif not wording.lost_points(problem) or problem["status"] == "passed":
        sign, colour = "[ ok ]", "green"
    else:
        sign, colour = "[todo]" if problem["status"] == "missing" else "[fix ]", "yellow"
    score = wording.out_of(problem["score"], problem["max_score"])
    yield TextLine(
        f"{sign} {score:>10}  {one_line(problem['id'])}: {one_line(problem['title'])}", colour
    )
    indent = " " * 7
    if pending := wording.pending_text(problem):
        reasons = [finding["message"] for finding in problem["findings"][:1]]
        yield from map(TextLine, wrapped(" ".join([*reasons, pending]), indent))
        return
    if not problem["findings"] and problem["status"] != "passed":
        yield TextLine(indent + wording.status_text(problem))
    for finding in problem["findings"][:4]:
        text = finding["title"] if finding["costs_points"] else f"Note: {finding['message']}"
        if (line := wording.placed(problem, finding)["line"]) is not None:
            guess = "a guess: " if finding["line_is_guess"] else ""
            text += f" ({guess}{wording.line_name(problem, line)})"
        yield from map(TextLine, wrapped(text, f"{indent}- "))
    yield from map(TextLine, _and_more(len(problem["findings"]) - 4, indent))


def _finding(problem: ProblemResult, finding: FindingResult) -> Iterator[str]:
    is_note = not finding["costs_points"] and problem["score"] is not None
    yield ("Note: " if is_note else "") + one_line(finding["title"])
    yield from wrapped(finding["message"])
    if (line := wording.placed(problem, finding)["line"]) is not None:
        yield f"Look at {wording.place(problem, finding)}:"
        yield f"    {wording.code_at(problem, line)}"
        yield from wrapped(wording.about_the_lines(problem, finding))
    if finding["kind"] == "wrong_drawing" and finding["frames"]:
        drawn_at = finding["frames"][0]["line"]
        yield f"The first wrong ink comes from {wording.line_name(problem, drawn_at)}:"
        yield f"    {wording.code_at(problem, drawn_at)}"
    elif len(finding["frames"]) > 1:
        yield "How it got there:"
        for frame in finding["frames"][-4:]:
            function = one_line(frame["function"], 60)
            yield f"    {function}, {wording.line_name(problem, frame['line'])}"
            yield f"        {wording.code_at(problem, frame['line'])}"
    if finding["variables"]:
        yield "Values at that moment:"
        for name, value in list(finding["variables"].items())[:8]:
            yield f"    {one_line(name, 40)} = {one_line(value, 100)}"
    if finding["example"] and finding["kind"] == "failed_test":
        yield from ("", *_block(f"{finding['example']['compares']}:", finding["example"]["actual"]))
    elif finding["example"]:
        yield from _example(finding["example"], mark=wording.has_answer(finding))
    if finding["hint"]:
        yield from ("", *wrapped(finding["hint"], "Hint: "))


def _repairs(problem: ProblemResult) -> Iterator[str]:
    if provisional := wording.provisional_text(problem):
        yield from ("", *wrapped(provisional))
    for repair in problem["provisional_edits"][:5]:
        yield from wrapped(f"{wording.lines_of_repair(problem, repair)}: {repair['what']}", "  - ")
    yield from _and_more(len(problem["provisional_edits"]) - 5, "  ")


def _block(label: str, text: str) -> Iterator[str]:
    lines = text.removesuffix("\n").split("\n")
    yield label
    yield from (f"    {one_line(line, 400)}" for line in lines[:20])
    yield from _and_more(len(lines) - 20, "    ")


def _question(example: Example) -> Iterator[str]:
    for name, content in list(example["files"].items())[:4]:
        yield from _block(f"With this {one_line(name)}:", content or "(empty)")
    if example["command"]:
        yield from _block("For this command:", example["command"])
    if example["stdin"] and (example["console"] or not example["call"]):
        yield from _block("For this input:", example["stdin"])
    if example["console"]:
        yield "In Python's console, with your code loaded:"
        for step in example["console"][-30:]:
            lines = [">>> " + step["code"].replace("\n", "\n... "), step["shows"]]
            yield from (f"    {one_line(line, 400)}" for line in "\n".join(lines).splitlines()[:20])
        yield "The last step differs."
    elif example["call"]:
        yield from _block("For this call:", example["call"])


def _transcript(example: Example) -> Iterator[str]:
    """It goes wrong at its end, so a long one is cut at its start."""
    turns = (
        turn["shown"] + ("" if turn["typed"] is None else f"[{turn['typed']}]\n")
        for turn in example["transcript"]
    )
    lines = "".join(turns).rstrip().split("\n")
    yield "The conversation, with what was typed in [brackets]:"
    if lines[:-60]:
        yield f"    ({wording.counted(len(lines) - 60, 'earlier line')})"
    yield from (f"    {one_line(line, 400)}" for line in lines[-60:])
    yield from wrapped(example["expected"], "Here: ")


def _diff(example: Example, rows: list[DiffRow]) -> Iterator[str]:
    yield f"{one_line(example.get('compares', 'The output'))} (- expected, + yours):"
    for sign, (before, marked, after) in rows:
        before = spelt_out(before)
        yield f"    {sign} {before}{spelt_out((marked or '') + after)}"
        if sign == "+" and marked is not None:
            yield " " * (6 + len(before)) + "^" * max(1, len(marked))


def _example(example: Example, *, mark: bool) -> Iterator[str]:
    yield from ("", *_question(example))
    if example["transcript"]:
        yield from _transcript(example)
        return
    if example["images"]:
        yield from wrapped(example["expected"], "Expected: ")
        yield from wrapped(example["actual"], "Yours:    ")
        return
    if example["is_text"] and (
        rows := diff(example["expected"], example["actual"], height=14, width=70)
    ):
        yield from _diff(example, rows)
        return
    if example["compares"]:
        yield f"{one_line(example['compares'])}:"
    expected, actual = compared(
        example["expected"], example["actual"], mark=mark, height=6, width=64
    )
    yield from _answer("Expected: ", expected, point=False)
    for other in example["also_right"][:2]:
        yield f"      or: {one_line(other, 64)}"
    yield from _answer("Yours:    ", actual, point=True)
    yield from wrapped(example.get("legend", ""))
    shared, ours, theirs = drawings(example["picture"])
    if shared:
        yield from ("", *_grid(shared, shared.caption))
    for afterwards in False, True:
        blocks = [
            _grid(drawing, f"{whose} afterwards" if afterwards else whose)
            for whose, side in (("Expected", ours), ("Yours", theirs))
            for drawing in side
            if (drawing.caption == AFTERWARDS) == afterwards
        ]
        if blocks:
            yield from ("", *_side_by_side(blocks))
    yield from dict.fromkeys(drawing.remark for drawing in ours + theirs if drawing.remark)


def _side_by_side(blocks: list[list[str]]) -> list[str]:
    width = max(len(line) for block in blocks for line in block) + 4
    if width * len(blocks) > WIDTH:
        return [line for block in blocks for line in block]
    rows = zip_longest(*blocks, fillvalue="")
    return ["".join(line.ljust(width) for line in row).rstrip() for row in rows]


def _answer(label: str, excerpt: Excerpt, *, point: bool) -> Iterator[str]:
    lines = [f"... {wording.counted(excerpt.lines_above, 'line')}"] if excerpt.lines_above else []
    for row in excerpt.rows:
        before, marked = spelt_out(row.before), spelt_out(row.marked or "")
        lines.append(before + marked + spelt_out(row.after))
        if point and row.marked is not None:
            lines.append(" " * len(before) + "^" * max(1, len(marked)))
    if not excerpt.lines_below and not "".join(lines).strip("^"):
        lines = ["(nothing)"]
    for index, line in enumerate(lines + _and_more(excerpt.lines_below)):
        yield (" " * len(label) if index else label) + line


def _grid(drawing: Drawing, caption: str) -> list[str]:
    """Marked cells are in brackets."""
    texts = [square.text or "" for _, squares in drawing.rows for square in squares]
    width = max(map(len, [*texts, *map(str, drawing.columns)]), default=1)
    lines = [f"{caption}:", "    " + "".join(f" {column:>{width}} " for column in drawing.columns)]
    for row, squares in drawing.rows:
        cells = (
            ("[{}]" if square.marked else " {} ").format((square.text or "").rjust(width))
            for square in squares
        )
        lines.append(f"{row:>3} " + "".join(cells))
    return [line.rstrip() for line in lines]
