"""Findings for right logic in the wrong form: a type, a print, a box's variable, kept state."""

import ast
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from grader.cases import spread
from grader.explain.differences import what_differs
from grader.explain.examples import answer_text, example_of
from grader.explain.inquiry import LINES, Inquiry
from grader.explain.shrinking import shrink
from grader.findings import Finding, note
from grader.judge import verdicts as faults
from grader.judge.verdicts import Verdict
from grader.run.observations import Observation
from grader.source.fingerprints import without_bare_text
from grader.source.statements import bound_names, changes
from grader.values import shortened, untag

MOST_EARLIER_CALLS = 8
_GIVE_NONE = ("print", "append", "extend", "insert", "remove", "reverse", "sort")


def _first_line(nodes: Iterator[ast.AST]) -> int | None:
    return min((getattr(node, "lineno", 0) for node in nodes), default=None)


def _graded_function(inquiry: Inquiry) -> ast.FunctionDef | None:
    named = [
        n for n in inquiry.nodes if isinstance(n, ast.FunctionDef) and n.name == inquiry.function
    ]
    return named[-1] if named else None


def definition_line(inquiry: Inquiry) -> int | None:
    function = _graded_function(inquiry)
    return function.lineno if function else None


def is_untouched(inquiry: Inquiry) -> bool:
    function = _graded_function(inquiry)
    return bool(function and all(isinstance(s, ast.Pass) for s in without_bare_text(function.body)))


def return_taken(inquiry: Inquiry, observation: Observation) -> int | None:
    function = _graded_function(inquiry)
    ran = observation.trace.lines if observation.trace else ()
    nested = {
        id(n)
        for f in ast.walk(function or ast.Pass())
        if isinstance(f, ast.FunctionDef) and f is not function
        for n in ast.walk(f)
    }
    returns = (
        n
        for n in ast.walk(function or ast.Pass())
        if isinstance(n, ast.Return) and id(n) not in nested
    )
    return max((n.lineno for n in returns if n.lineno in ran), default=None)


def ran_off_the_end(inquiry: Inquiry, observation: Observation) -> int | None:
    """The function's last line, if it gave None for want of a return."""
    function = _graded_function(inquiry)
    if (
        function
        and observation.value == "null"
        and observation.trace
        and not return_taken(inquiry, observation)
    ):
        return function.end_lineno
    return None


def nothing_hint(inquiry: Inquiry, line: int | None) -> str | None:
    """For a return that gave None."""
    for node in inquiry.nodes:
        if isinstance(node, ast.Return) and node.lineno == line:
            if node.value is None:
                return "A return with nothing after it gives None."
            called = (
                ast.unparse(node.value.func).rpartition(".")[2]
                if isinstance(node.value, ast.Call)
                else ""
            )
            if called in _GIVE_NONE:
                return f"{called}() does its work and then gives None, so that is what you return."
    return None


def _other_keys(actual: dict[object, object], expected: object) -> str:
    if not isinstance(expected, dict):
        return ""
    extra, missing = (
        [key for key in a if key not in b] for a, b in ((actual, expected), (expected, actual))
    )
    if not extra:
        return ""
    return (
        f"The key {extra[0]!r} should be {missing[0]!r}."
        if len(missing) == len(extra) == 1
        else f"There should be no key {extra[0]!r}."
    )


def _smallest(inquiry: Inquiry, verdict: Verdict, fault: str) -> Verdict:
    """Shrunk, then run alone with its lines recorded."""
    if not verdict.case.name:
        verdict = shrink(inquiry, verdict, lambda v: fault in v.faults and v.stands_for is not None)
    alone = inquiry.again(verdict, LINES) if verdict.call else verdict
    return alone if fault in (*alone.faults, *alone.notes) else verdict


def wrong_type(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    verdict = _smallest(inquiry, verdicts[0], faults.WRONG_TYPE)
    example, observation = example_of(inquiry, verdict), verdict.observation
    if verdict.call is None or verdict.stands_for is None:
        message = "Your answer has the right value, but its type makes it print differently."
        return Finding("wrong_type", "The answer is of the wrong type", message, example=example)
    value, expected = untag(observation.value), answer_text(inquiry.problem, verdict.stands_for)
    line = return_taken(inquiry, observation)
    message = f"{inquiry.function} returned {example['actual']}, but it should return {expected}."
    mistake, title = "wrong-return-type", "The right answer, of the wrong type"
    hint: str | None = (
        "Compare what you return with what the assignment asks for, type and spelling included."
    )
    if isinstance(value, str):
        mistake = "none-as-text" if verdict.stands_for == "null" else "answer-as-text"
        title = f"Returns text in place of {shortened(expected, 30)}"
        message = (
            f"{inquiry.function} returned text. "
            f'The text "{shortened(value, 80)}" is not {expected}, even if the two print alike.'
        )
        hint = "Quotes, or str(), turn a value into text."
        if value != expected:
            message = (
                f"{inquiry.function} returned {example['actual']}, but it should return {expected}."
            )
            hint = "Return None itself, with no quotes." if verdict.stands_for == "null" else hint
        texts = (n for n in inquiry.nodes if isinstance(n, ast.Constant) and n.value == value)
        ran = observation.trace.lines if observation.trace else ()
        lines = [getattr(node, "lineno", 0) for node in texts]
        line = next((n for n in lines if n in ran), line)
    elif end := ran_off_the_end(inquiry, observation):
        mistake, title, line = "missing-return", "A return is missing", end
        message += " It reached its end without a return, and that gives None."
        hint = "Every path through the function has to end in a return."
    elif observation.value == "null":
        mistake, title, hint = "returns-nothing", "Returns nothing", nothing_hint(inquiry, line)
    elif isinstance(value, dict) and (keys := _other_keys(value, untag(verdict.stands_for))):
        mistake, title, hint = "wrong-key", "A key has the wrong name", None
        message += f" {keys}"
    return Finding(
        "wrong_type", title, message, mistake=mistake, hint=hint, line=line, example=example
    )


def extra_output(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    verdict = _smallest(inquiry, verdicts[0], faults.EXTRA_OUTPUT)
    observations = [verdict.observation]
    if verdict.call is None:
        observations = list(inquiry.watch(verdict, LINES))
    lines = [line for o in observations if o.trace for line in o.trace.printing_lines]
    excerpt = shortened(verdict.observation.printed.rstrip(), 300)
    example = example_of(inquiry, verdict)
    example.update({"expected": "", "actual": excerpt, "also_right": [], "picture": None})
    return Finding(
        "extra_output",
        "Prints something of its own",
        f"Your code printed {shortened(excerpt.partition(chr(10))[0], 60)!r}, "
        "and it should print nothing.",
        mistake="leftover-print",
        hint="Remove the prints that you added for debugging.",
        line=lines[0] if lines else None,
        example=example,
    )


def wrong_form(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    first = next((each for each in verdicts if each.faults == (faults.WRONG_FORM,)), verdicts[0])
    verdict = shrink(inquiry, first, lambda v: v.faults == first.faults)
    verdict = verdict._replace(faults=(faults.WRONG_FORM,))
    difference = (
        verdict.file.difference if verdict.file and verdict.shows_file else verdict.difference
    )
    wanted = difference.expected.accepted[0] if difference and difference.expected else ""
    actual = (difference and difference.actual) or ""
    texts = [n for n in inquiry.nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    lines = [(part, n.lineno) for n in texts for part in str(n.value).split("\n")]
    culprits = {
        line
        for part, line in lines
        if part.strip() and part.rstrip() in actual and part.rstrip() not in wanted
    }
    return Finding(
        "wrong_form",
        "Right, but for capitals, spacing or punctuation",
        what_differs(inquiry, verdict),
        "Copy the text from the assignment, character by character.",
        line=min(culprits, default=None),
        line_is_guess=len(culprits) > 1,
        example=example_of(inquiry, verdict),
    )


def changed_arguments(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    first = next((verdict for verdict in verdicts if verdict.stands_for), verdicts[0])
    verdict = _smallest(inquiry, first, faults.CHANGED_ARGUMENTS)
    line = None
    if verdict.call:
        trace = inquiry.again(verdict, ("replay", 2000)).observation.trace
        steps = trace.steps if trace else ()
        line = next((a.line for a, b in pairwise(steps) if a.args != b.args), None)
    return Finding(
        "changed_arguments",
        "Changes what it was given",
        what_differs(inquiry, verdict),
        mistake="changes-its-arguments",
        hint="A list is shared with the caller, so changing it in place changes theirs.",
        line=line,
        example=example_of(inquiry, verdict),
    )


def uses_box_variable(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    names = inquiry.problem.probes[0].decoy.names
    parameter = next(item.subject for item in inquiry.problem.rubric if item.checks == "parameters")
    function = _graded_function(inquiry)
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
    return _first_line(defaults) or _first_line(declared) or _first_line(written)


def kept_state(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Finding:
    """Looks for a short run of calls, ending in one that is right when it is made alone."""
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
            last = inquiry.judge.call(cases[-1], call, inquiry.session.run(cases)[-1][0])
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


def notes_on(inquiry: Inquiry, verdicts: Sequence[Verdict]) -> Iterator[Finding]:
    wording = {
        faults.FLOAT_FOR_INT: (
            "A float for a whole number",
            "returns a float such as 3.0 where an int would do. "
            "/ always gives a float, and // does not.",
        ),
        faults.CHANGED_ARGUMENTS: (
            "Changes what it was given",
            "leaves its arguments changed, which could surprise whoever calls it.",
        ),
        faults.KEPT_STATE: (
            "Relies on more than its parameters",
            "is right inside your script, but not when it is called on its own: "
            "it relies on something that other lines or earlier calls have set up.",
        ),
        faults.EXTRA_OUTPUT: (
            "Prints something of its own",
            "prints where it does not have to.",
        ),
    }
    seen = {each for verdict in verdicts for each in verdict.notes}
    if any(verdict.faults for verdict in verdicts):
        seen.discard(faults.KEPT_STATE)  # It is not right inside the script, then.
    for kind, (title, ending) in wording.items():
        if kind in seen:
            is_in_a_call = any(v.call and kind in v.notes for v in verdicts)
            who = inquiry.function if is_in_a_call else "Your code"
            line = keeps_state_at(inquiry) if kind == faults.KEPT_STATE else None
            yield note(kind, title, f"{who} {ending}", line)
