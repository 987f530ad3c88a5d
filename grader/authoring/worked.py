"""Holds the results that an author typed into a case against what the reference gave."""

from collections.abc import Iterator
from typing import Any

from grader.assignment.spec import CaseSpec
from grader.cases import Case, Check, Compare, exact_lines
from grader.judge.lines import first_difference
from grader.judge.sameness import same
from grader.values import as_json, as_plain_data, shown, untag


def disagreements(spec: CaseSpec, case: Case, compare: Compare) -> Iterator[str]:
    """In a case of steps, `returns` and `after` are about the last step, and the others all."""
    worked, last = spec.worked, case.checks[-1]

    def differ(typed: Any, given: Any) -> bool:
        # YAML has no tuples or sets, so both sides are compared as JSON would hold them.
        return not same(as_json(typed), as_json(given), compare=compare)

    if "returns" in worked:
        answers = list(map(_value, case.calls if case.runs_script else [last]))
        if differ(worked["returns"], answers if case.runs_script else answers[0]):
            given = ", ".join(map(shown, answers)) or "nothing"
            does = f"raises {last.raises}" if last.raises else f"returns {given}"
            yield f"the reference {does}, and the example says {shown(worked['returns'])}."
    if "after" in worked:
        left = untag(last.after) if last.after else last.args if last.packed else []
        if differ(worked["after"], left):
            yield f"the reference leaves its arguments as {shown(left)}."
    raised = last.raises or ("SystemExit" if last.exits else "nothing")
    if worked.get("raises", raised) not in (raised, *(check.raises for check in case.checks)):
        yield f"the reference raises {raised}, and the example says {worked['raises']}."
    printed = last.printed if case.runs_script else "".join(check.printed for check in case.checks)
    accepted = (exact_lines(printed), *[last.lines or ()] * case.runs_script)
    if "prints" in worked and all(
        first_difference(each, worked["prints"], compare) for each in accepted
    ):
        yield (
            f"the reference prints {shown(printed.rstrip())}, "
            f"and the example says {shown(worked['prints'])}."
        )


def _value(check: Check) -> Any:
    return as_plain_data(untag(check.accepted[0]))
