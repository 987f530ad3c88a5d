"""Findings for code that uses what the problem forbids, or lacks what it requires."""

from grader.findings import Finding
from grader.source.rules import OPERATORS, Breach

_WORDS = {
    "for": "a for loop",
    "while": "a while loop",
    "comprehension": "a comprehension",
    "global": "the global statement",
    "lambda": "a lambda",
    "recursion": "recursion",
    "break": "a break statement",
    "continue": "a continue statement",
    "try": "a try statement",
    "docstring": "a docstring",
    **{sign: f"the operator {sign}" for sign in OPERATORS.values()},
}


def breach_finding(breach: Breach) -> Finding:
    rule = breach.rule
    what = _WORDS.get(rule, f"the method {rule}" if rule[0] == "." else rule)
    what = f"the module {rule.removeprefix('import ')}" if " " in rule else what
    if breach.is_forbidden:
        where = f", in {breach.module}.py" if breach.module else ""
        message = f"This problem has to be solved without {what}, and your code uses it{where}."
        return Finding(
            "breaks_rule", f"Uses {what}, which is not allowed", message, line=breach.line
        )
    if rule == "docstring":
        where = "this definition" if breach.line else "your file"
        message = f"This problem asks for docstrings, and {where} does not begin with one."
        hint = 'A docstring is a sentence in triple quotes, such as """Adds two numbers."""'
        return Finding("breaks_rule", "A docstring is missing", message, hint, line=breach.line)
    message = (
        f"This problem has to be solved with {what}, and the code that is graded does not use it."
    )
    if breach.is_idle:
        message = f"This problem has to be solved with {what}, and no check makes that part run."
    advice = (
        "A recursive function calls itself, on a smaller input." if rule == "recursion" else None
    )
    return Finding("breaks_rule", f"Does not use {what}", message, advice, line=breach.line)
