"""Findings for a program that gave no answer: it hung, ran out of something, left, or is absent."""

import ast
from collections.abc import Sequence

from grader.explain.examples import example_of
from grader.explain.failures import describe_failure
from grader.explain.replays import replay_of
from grader.explain.shrinking import shrink
from grader.explain.sides import what_differs
from grader.explain.unknown_names import near_miss
from grader.findings import Finding
from grader.inquiry import LINES, Inquiry
from grader.judge.verdicts import Verdict
from grader.run.observations import Observation
from grader.run.session import Watch
from grader.values import shortened, shown

_STUCK = Watch("stuck", 10_000)
_KEEPS_ASKING = 20


def _watched(inquiry: Inquiry, verdict: Verdict, watch: Watch) -> Observation:
    run = inquiry.watch(verdict, watch)
    return next((seen for seen in run if seen.stop), run[-1])


def _stuck_line(inquiry: Inquiry, observation: Observation) -> int | None:
    """The loop that holds every line still running, found by a count of steps, not by time."""
    lines = observation.trace.lines if observation.trace and observation.stop else ()
    if not lines or observation.stop != "steps":
        return lines[0] if lines else None
    loops = [
        node.lineno
        for node in inquiry.nodes
        if isinstance(node, ast.For | ast.While)
        and node.lineno <= lines[0] <= lines[-1] <= (node.end_lineno or 0)
    ]
    return max(loops, default=lines[0])


def _waits_for_input(inquiry: Inquiry, verdict: Verdict, watched: Observation) -> Finding | None:
    """A loop that catches every error asks again for ever, once the input is used up."""
    if not watched.trace or watched.trace.ends_of_input < _KEEPS_ASKING:
        return None
    asking = (n for n in inquiry.nodes if isinstance(n, ast.Name) and n.id == "input")
    return Finding(
        "timeout",
        "It asks for more input than there is",
        "The input was all used up, and your code called input() again. An except caught the "
        "error that this gives, so it went on asking until it was stopped.",
        hint="Check whether your code should have accepted the input, or stopped, before then.",
        line=next((n.lineno for n in asking if n.lineno in watched.trace.lines), None),
        example=example_of(inquiry, verdict),
    )


def timeout(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    if any(each.observation.used_all_time for each in verdicts):
        return Finding(
            "timeout",
            "The program is too slow",
            f"Your code used up the {inquiry.problem.limits.total_seconds:g} s that it has for all "
            "of this problem's checks together, so only the first of them count.",
            hint="Look for a loop that tries far more than it needs to.",
        )
    verdict = verdicts[0]
    if not verdict.case.name:
        smaller = shrink(inquiry, verdict, lambda v: v.observation.stop == "steps")
        if smaller is not verdict:
            timed = inquiry.again(smaller, None)
            verdict = timed if timed.observation.stop == "timeout" else verdict
    watched = _watched(inquiry, verdict, _STUCK)
    if found := _waits_for_input(inquiry, verdict, watched):
        return found
    seconds = inquiry.problem.limits.cpu_seconds
    return Finding(
        "timeout",
        "The program did not finish",
        "On this input your code was still running when its time ran out, "
        f"at {seconds:g} s for one check.",
        hint="Look for a loop that never ends, or that tries far more than it needs to.",
        line=_stuck_line(inquiry, watched),
        example=example_of(inquiry, verdict),
        replay=replay_of(inquiry, inquiry.case_of(verdict))
        if not verdict.is_summary and watched.stop == "steps"
        else None,
    )


def output_limit(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    verdict = verdicts[0]
    if error := verdict.observation.error:  # Only a turtle's limit comes with one.
        return Finding(
            "wrong_drawing",
            "The drawing has far too many strokes",
            f"Your code was stopped, because {error.message}.",
            hint="Look for a loop, or a function that calls itself, that does not end.",
            line=error.line,
        )
    if found := _waits_for_input(
        inquiry, verdict, watched := _watched(inquiry, verdict, Watch("lines", 2000))
    ):
        return found
    trace = watched.trace
    example = example_of(inquiry, verdict)
    example["actual"] = shortened(verdict.observation.printed, 200) or example["actual"]
    return Finding(
        "output_limit",
        "The program printed far too much",
        f"Your code printed more than {inquiry.problem.limits.output_kb} KB in one check, "
        "so it was stopped.",
        hint="Look for a print inside a loop that does not end.",
        line=trace.printing_lines[0] if trace and trace.printing_lines else None,
        example=example,
    )


def memory(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    error = verdicts[0].observation.error
    return Finding(
        "memory",
        "The program ran out of memory",
        f"Your code asked for more than the {inquiry.problem.limits.memory_mb} MB that it may use.",
        hint="Look for a list or a string that keeps growing.",
        line=error.line if error else None,
        example=example_of(inquiry, verdicts[0]),
    )


def exited_early(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    verdict = verdicts[0]
    error = verdict.observation.error
    if verdict.check.raises:
        message, example = what_differs(verdict), example_of(inquiry, verdict)
        title = f"It should raise {verdict.check.raises}"
        return Finding("wrong_error", title, message, line=error and error.line, example=example)
    line = error.line if error else _stuck_line(inquiry, _watched(inquiry, verdict, _STUCK))
    check, before = verdict.check, inquiry.kind.first_answer
    said = error.message.strip() if error else ""
    if error and error.frames[:1] and error.frames[0][0] != "<module>":
        before = f"{inquiry.function if verdict.call else error.frames[0][0]} returned"
    elif said and said in check.output:
        before = "it printed its answer"
    elif check.written and not check.output:
        before = f"it wrote {min(check.written)}"
    message = f"The program ended before {before}."
    if said:
        message += f" It exited with the error message {shown(said, 120)}."
    example = example_of(inquiry, verdict)
    return Finding(
        "exited_early", "The program ended too soon", message, line=line, example=example
    )


def not_called(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    return Finding(
        "wrong_output",
        "An answer is left out",
        f"On this input the script never calls {inquiry.function}, so it prints no answer.",
        example=example_of(inquiry, verdicts[0]),
    )


def crash(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    """A forbidden call, or an error that only the whole script shows."""
    verdict = verdicts[0]
    watched = _watched(inquiry, verdict, LINES)
    return describe_failure(
        inquiry, verdict._replace(observation=watched) if watched.error else verdict
    )


def missing_function(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    wanted = inquiry.function
    defined = {
        node.name: node.lineno for node in inquiry.nodes if isinstance(node, ast.FunctionDef)
    }
    message, line = f"Your file does not define {wanted}.", None
    if not inquiry.program.text.strip():
        message = "Your file is empty."
    elif wanted in defined:
        message = (
            f"{wanted} has to stand at the top level of the file, "
            "outside any class or other function, and nothing else may take its name."
        )
        line = defined[wanted]
    elif other := near_miss(wanted, set(defined)):
        message += f" It defines {other}, which is spelt a little differently."
        line = defined[other]
    hint = (
        f"The first line should read: def {wanted}({', '.join(inquiry.problem.kind.parameters)}):"
    )
    return Finding("missing_function", f"{wanted} is missing", message, hint=hint, line=line)
