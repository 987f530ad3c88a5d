"""A failing case again, one line at a time."""

from grader.cases import Case
from grader.inquiry import Inquiry
from grader.judge.channels.arguments import afterwards, as_grid
from grader.judge.channels.value import answer_text
from grader.judge.verdicts import Verdict
from grader.results import Replay, ReplayStep
from grader.run.inside.tracer import FIRST_STEPS, LAST_STEPS
from grader.run.session import Watch
from grader.values import shortened, shown, untag

REPLAY = Watch("replay", 4000)


def replay_of(inquiry: Inquiry, case: Case) -> Replay | None:
    return recording(inquiry, inquiry.ask([case], REPLAY)[0])


def recording(inquiry: Inquiry, verdict: Verdict) -> Replay | None:
    """Of a verdict whose case was watched with `REPLAY`."""
    seen, recorded, before = verdict.observation, [], 0
    for trace in verdict.traces:
        recorded += [step._replace(number=before + step.number) for step in trace.steps]
        before = recorded[-1].number if recorded else 0
    if not recorded:
        return None
    problem = inquiry.problem
    steps: list[ReplayStep] = []
    args = None
    texts: dict[str, str] = {}
    # In a long case of steps, the last ones matter most.
    for step in recorded[-(FIRST_STEPS + LAST_STEPS) :]:
        for _, value in step.variables:
            if value not in texts:
                texts[value] = shown(untag(value), 120, problem.key_order)
        is_new = verdict.call and step.args != args
        steps.append(
            {
                "number": step.number,
                "line": step.line,
                "function": step.function,
                "depth": step.depth,
                "variables": {name: texts[value] for name, value in step.variables},
                "grid": as_grid(untag(step.args), problem) if is_new else None,
            }
        )
        args = step.args
    has_end = verdict.call and not seen.stop
    return {
        "steps": steps,
        "cut_short": seen.stop == "steps",
        "grid_at_end": as_grid(afterwards(verdict.check, seen)[1], problem) if has_end else None,
        "ending": _ending(inquiry, verdict),
    }


def _ending(inquiry: Inquiry, verdict: Verdict) -> str:
    seen = verdict.observation
    if seen.error and seen.stop != "exited_early":
        said = f"{seen.error.type_name}: {shortened(seen.error.message, 200)}"
        return f"It stops with {said.removesuffix(': ')}"
    if seen.stop or seen.ends_script or not (verdict.call or verdict.run):
        return "The run ends here."
    value = answer_text(inquiry.problem, seen.value, 200)
    if verdict.call:
        return f"{inquiry.function} returns {value}"
    return "The step is done." if seen.value == "null" else f"The step gives {value}"
