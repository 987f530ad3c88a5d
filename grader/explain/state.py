"""Findings for a function that depends on more than its parameters."""

import ast
from collections.abc import Iterator, Sequence
from itertools import takewhile

from grader.cases import spread
from grader.explain.examples import example_of
from grader.explain.returns import graded_function
from grader.explain.sides import what_differs
from grader.findings import Finding
from grader.inquiry import Inquiry
from grader.judge.verdicts import Leak, Verdict
from grader.source.statements import bound_names, changes

MOST_EARLIER_CALLS = 8


def _first_line(nodes: Iterator[ast.AST]) -> int | None:
    return min((getattr(node, "lineno", 0) for node in nodes), default=None)


def uses_box_variable(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    names = inquiry.problem.probes[0].decoy.names
    parameter = next(item.subject for item in inquiry.problem.rubric if item.checks == "parameters")
    function = graded_function(inquiry)
    uses = [n for n in inquiry.nodes if isinstance(n, ast.Name) and n.id in names]
    inside = [
        n for n in uses if function and function.lineno <= n.lineno <= (function.end_lineno or 0)
    ]
    if not uses:
        message = f"{inquiry.function} gave two different answers to the same call."
        return Finding("uses_box_variable", "Depends on more than its parameters", message)
    return Finding(
        "uses_box_variable",
        f"Uses {names[0]} in place of the parameter",
        f"Your function uses the box's {names[0]}, "
        f"so it goes wrong when it is given any other {parameter}.",
        mistake="uses-box-variable",
        hint=f"Inside the function, use only the {parameter} that it receives.",
        line=_first_line(iter(inside or uses)),
    )


def keeps_state_at(inquiry: Inquiry) -> int | None:
    shared = {
        name
        for s in inquiry.program.statements
        if not isinstance(s, ast.FunctionDef)
        for name in bound_names(s)
    }
    functions = [node for node in inquiry.nodes if isinstance(node, ast.FunctionDef)]
    containers = ast.List | ast.Dict | ast.Set | ast.Call
    defaults = (d for f in functions for d in f.args.defaults if isinstance(d, containers))
    declared = (node for node in inquiry.nodes if isinstance(node, ast.Global))
    written = (
        node
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr)
        and changes(node, shared - bound_names(node))
    )
    classes = (node for node in inquiry.nodes if isinstance(node, ast.ClassDef))
    of_classes = (
        s for each in classes for s in each.body if isinstance(getattr(s, "value", 0), containers)
    )
    return next(filter(None, map(_first_line, (defaults, of_classes, declared, written))), None)


def _leak(inquiry: Inquiry, leak: Leak) -> Finding:
    verdict, calls = leak.verdict, [case.checks[0] for case, _ in leak.earlier]
    message = f"{what_differs(verdict)} It is right when it is the only call."
    title = "Remembers something from an earlier call"
    if verdict.run:
        for case, run in leak.earlier:  # They are shown as one session at the console.
            whole = verdict.case._replace(steps=case.steps + verdict.case.steps)
            verdict = verdict._replace(
                case=whole, run=run + verdict.run, step=len(run) + verdict.step
            )
        message = f"{what_differs(verdict)} It is right without the other call or object."
        title = "Calls or objects share something"
    return Finding(
        "kept_state",
        title,
        message,
        mistake="state-between-calls",
        hint="A global variable, a variable of the class, or a default value such as [] lasts from "
        "one call to the next, and every object shares it.",
        line=keeps_state_at(inquiry),
        example=example_of(inquiry, verdict, calls),
    )


def kept_state(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    """Looks for a short run of calls, ending in one that is right when it is made alone."""
    if leaks := [verdict.leak for verdict in verdicts if verdict.leak]:
        return _leak(inquiry, min(leaks, key=lambda each: each.verdict.step))
    verdict, call = verdicts[0], verdicts[0].check
    example, others = None, "other calls"
    if verdict.case.runs_script:
        example = example_of(inquiry, verdict, verdict.case.calls[: verdict.case.calls.index(call)])
    else:
        of_call = {id(case.checks[0]): case for case in inquiry.problem.generated}
        before = list(takewhile(call.__ne__, inquiry.generated_calls))
        runs = [[], [call], *([c] for c in spread(before, 8)), *([c] for c in before[-4:])]
        for place, argument in enumerate(call.args):  # as a cache keyed by one argument needs
            runs += [[c] for c in before if c.args[place] == argument][:2]
        for earlier in (*runs, list(before[-MOST_EARLIER_CALLS:])):
            cases = [
                of_call.get(id(each), verdict.case)._replace(start="as_left")
                for each in (*earlier, call)
            ]
            last = inquiry.judge.step(cases[-1], call, inquiry.session.run(cases)[-1][0])
            if inquiry.is_logic_failure(last):
                example = example_of(inquiry, last, earlier)
                others += "" if earlier else ", such as those that your own file makes as it loads"
                break
    return Finding(
        "kept_state",
        "Remembers something from an earlier call",
        f"{inquiry.function} answers this rightly when it is the only call, "
        f"and wrongly after {others}.",
        mistake="state-between-calls",
        hint=(
            "A global variable, or a default value such as [] or set(), "
            "lasts from one call to the next."
        ),
        line=keeps_state_at(inquiry),
        example=example,
    )
