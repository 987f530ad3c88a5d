"""The late policy, and who is late."""

from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

from flask import Blueprint
from flask.typing import ResponseReturnValue

from grader.errors import UnusableError
from grader.marks import values
from grader.marks.actions import POLICY_ACTIONS
from grader.marks.editing import RowEdit
from grader.marks.late import needs_due_time
from grader.marks.records import TypedRow
from grader.review import edits
from grader.review.answering import saved
from grader.review.context import context, require_instructor, require_seen, typed, up_to_date
from grader.review.rendering import render
from grader.store.cache import digest

routes = Blueprint("lateness", __name__)
routes.before_request(require_instructor)

_READERS = {
    "due": values.read_due,
    "grace": values.read_length,
    "penalty": values.read_deduction,
    "cap": values.read_deduction,
}


@cache
def _zones() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name or name == "UTC")


def _policy_rows() -> dict[str, TypedRow]:
    entries = context().workspace.files[None].entries.values()
    return {entry.action: entry for entry in entries if entry.action in POLICY_ACTIONS}


def _due_fields(due: datetime | None) -> tuple[str, str]:
    """As a browser's field for a time wants it, and the zone."""
    return (f"{due:%Y-%m-%dT%H:%M}", str(due.tzinfo)) if due else ("", "")


@routes.get("/late")
@up_to_date
def late() -> ResponseReturnValue:
    workspace, rows = context().workspace, _policy_rows()
    policy = workspace.overrides.late_policy
    return render(
        "late",
        typed={action: entry.value for action, entry in rows.items()},
        seen=digest(rows),
        due=_due_fields(policy.due if policy else None),
        is_timed=needs_due_time(workspace.automatic),
        zones=_zones(),
    )


@routes.post("/late")
@up_to_date
def set_policy() -> ResponseReturnValue:
    rows, policy = _policy_rows(), context().workspace.overrides.late_policy
    require_seen(digest(rows))
    wanted = {action: typed(action) for action in POLICY_ACTIONS}
    if wanted["due"] and policy and (wanted["due"], typed("zone")) == _due_fields(policy.due):
        wanted["due"] = rows["due"].value  # as the instructor spelt it
    elif wanted["due"]:
        wanted["due"] = f"{wanted['due'].replace('T', ' ')} {typed('zone')}".strip()
    if any(wanted.values()) and not wanted["penalty"]:
        raise UnusableError("Give the cost of each day, such as 10%. Use 0 to charge nothing.")
    changes = []
    for action, value in wanted.items():
        try:
            if value:
                _READERS[action](value)
        except ValueError as error:
            raise UnusableError(edits.sentence(error)) from error
        new = rows.get(action, TypedRow(action))._replace(value=value) if value else None
        changes.append(RowEdit(None, rows.get(action), new))
    return saved("Set the late policy", None, changes)
