"""Gives each finding the lines that a proved repair changes, and calls any other line a guess."""

from collections.abc import Sequence
from operator import itemgetter

from grader.results import FindingResult, ProblemResult, ProvedRepair, file_at, place_of
from grader.source.changes import Changes

# For these the line is where the program stopped, unless it is already called a guess.
_CRASHES = frozenset(
    {"exception", "forbidden", "memory", "exited_early", "wrong_error", "failed_test"}
)
_SEEN = _CRASHES | {"wrong_drawing"}  # Its line is the one that drew the first wrong stroke.
# These are about the file or the rubric, and not about what the program does.
_NOT_OF_BEHAVIOUR = {"box_edited", "breaks_rule", "missing_function", "no_evidence", "weak_tests"}
_NOT_OF_BEHAVIOUR |= {"syntax_error", "below_the_box", "style"}


def with_repair(result: ProblemResult, repair: ProvedRepair | None, text: str) -> ProblemResult:
    """`text` is the program that the findings are about."""
    findings = [finding.copy() for finding in result["findings"]]
    own = [
        each for each in findings if each["costs_points"] and each["kind"] not in _NOT_OF_BEHAVIOUR
    ]
    # What fails only on hidden cases gets no line, or a program could be made to spell one out.
    own = [each for each in own if each["line"] or each["example"]]
    for finding in own:
        finding["lines"], finding["gap"] = [], None
        finding["line_is_guess"] |= bool(finding["line"]) and finding["kind"] not in _SEEN
    if repair and own:
        if repair["file"]:
            text = file_at(result, place_of(result, repair["file"], 0))["source"]
        changes = Changes(text.split("\n"), repair["source"].split("\n"))
        for finding in own:
            if finding["file"] != repair["file"]:
                finding["file"], finding["line"] = repair["file"], None
        _share_out(own, changes.lines)  # A line that is only made dead is no place to look.
        for finding in own:
            finding["line_is_guess"] = not repair["is_sure"]
            finding["gap"] = changes.gaps().get(finding["line"] or 0)
        own[0]["for_instructor"] = f"It gets full marks on {changes.described()}."
        findings = [each for each in findings if not _repeats_another(each, own)]
    return {**result, "findings": findings, "repair": repair}


def _repeats_another(finding: FindingResult, own: Sequence[FindingResult]) -> bool:
    """Two failures of one sort that one line mends are one mistake."""
    told = itemgetter("title", "mistake", "line")
    return next((each for each in own if told(each) == told(finding)), finding) is not finding


def _share_out(findings: Sequence[FindingResult], lines: Sequence[int]) -> None:
    """A line that a finding has already pointed at stays its own."""
    free = [line for line in lines if all(line != finding["line"] for finding in findings)]
    for finding in findings:
        near = finding["line"] or 0
        if near not in lines:
            line = min(free or lines, key=lambda n: abs(n - near))
            finding["line"], free = line, [n for n in free if n != line]
        finding["lines"] = [finding["line"] or 0]
    findings[0]["lines"] += free
