"""A failing case again, one line at a time."""

from grader.cases import Case
from grader.explain.examples import as_grid
from grader.explain.inquiry import Inquiry
from grader.explain.sides import afterwards
from grader.judge.verdicts import Verdict
from grader.results import Replay, ReplayStep
from grader.values import shown, untag

MOST_STEPS = 150
REPLAY = ("replay", 4 * MOST_STEPS)


def replay_of(inquiry: Inquiry, case: Case) -> Replay | None:
    return recording(inquiry, inquiry.ask([case], REPLAY)[0])


def recording(inquiry: Inquiry, verdict: Verdict) -> Replay | None:
    """Of a verdict whose case was watched with `REPLAY`."""
    seen = verdict.observation
    recorded = [step for trace in verdict.traces for step in trace.steps]
    # In a long case of steps, the last ones matter most.
    recorded = recorded[-max(MOST_STEPS, len(seen.trace.steps) if seen.trace else 0) :]
    if not recorded:
        return None
    problem, last_line = inquiry.problem, inquiry.program.text.count("\n") + 1
    steps: list[ReplayStep] = []
    args = None
    texts: dict[str, str] = {}
    for step in recorded[:MOST_STEPS]:
        for _, value in step.variables:
            if value not in texts:
                texts[value] = shown(untag(value), 120, problem.key_order)
        is_new = verdict.call and step.args != args
        steps.append(
            {
                "line": min(max(step.line, 1), last_line),
                "function": step.function,
                "depth": step.depth,
                "variables": {name: texts[value] for name, value in step.variables},
                "grid": as_grid(untag(step.args), problem) if is_new else None,
            }
        )
        args = step.args
    is_cut = any(trace.cut_short for trace in verdict.traces) or seen.stop == "steps"
    has_end = verdict.call and not seen.stop
    at_end = as_grid(afterwards(verdict.check, seen)[1], problem) if has_end else None
    return {
        "steps": steps,
        "cut_short": is_cut or len(recorded) > MOST_STEPS,
        "grid_at_end": at_end,
    }
