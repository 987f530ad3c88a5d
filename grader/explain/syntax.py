"""A syntax error in a beginner's words."""

import re
from collections.abc import Sequence

from grader.findings import Finding
from grader.source.syntax_fixes import CURLY, OLD_PRINT, TURNED_ROUND, code_of, indent_of, is_prose


def syntax_finding(text: str, error: SyntaxError, cells: Sequence[Sequence[int]]) -> Finding:
    def in_its_cell(match: re.Match[str]) -> str:
        place = cells[int(match[1]) - 1 :][:1]
        return f"line {place[0][1]} of cell {place[0][0]}" if place else match[0]

    lines = text.split("\n")
    number = min(max(error.lineno or 1, 1), len(lines))
    title, message, hint = _wording(text, lines[number - 1], error)
    message = re.sub(r"\bline (\d+)", in_its_cell, message)
    return Finding("syntax_error", title, message, hint=hint, line=number)


def _wording(text: str, line: str, error: SyntaxError) -> tuple[str, str, str]:
    code, said = code_of(line), error.msg
    python_says = f"Python says: {said}" + ("" if said.endswith("?") else ".")
    has_tab = "\t" in line[: indent_of(line)]
    if line.startswith(">>>"):
        message = "This line starts with >>>, the prompt of Python's console, which is not code."
        return "A prompt was pasted with the code", message, "Remove >>> and ... from each line."
    if any(quote in code for quote in CURLY):
        message = (
            "This line has curly quotes, as pasted from a handout or a word processor. "
            "Python needs straight ones."
        )
        return "Curly quotes", message, "Type the quotes again in your editor."
    if "invalid" in said and "character" in said:
        hint = "It may be invisible, or look like another. Type the line again, without pasting."
        return "A character that Python cannot read", python_says, hint
    if "unterminated" in said:
        return "A string is never closed", python_says, "Each opening quote needs a closing one."
    if isinstance(error, TabError) or (
        isinstance(error, IndentationError) and has_tab and "\n  " in text
    ):
        message = (
            "Some lines are indented with tabs and others with spaces. "
            "They look alike, but Python counts them differently."
        )
        return (
            "Tabs and spaces are mixed",
            message,
            "Have your editor convert the indentation to spaces.",
        )
    if is_prose(line):
        message = f"This line reads like a comment, but has no # in front. {python_says}"
        return "A comment has lost its #", message, "Each line of a comment needs its own #."
    if "expected an indented block" in said:
        hint = "A line that ends in : needs indented code under it, and a comment is not code."
        return "A block is empty", python_says, hint
    if isinstance(error, IndentationError) or "outside function" in said:
        message = f"This line does not start where Python expects. {python_says}"
        hint = (
            "Lines of one block start in exactly the same column, "
            "and only a line ending in : opens a deeper one."
        )
        return "The indentation does not line up", message, hint
    if re.search(r"\belse if\b|&&|\|\|", code):
        message = "This line uses else if, && or ||, which come from another language."
        return "That is not Python", message, "Python has elif, and, and or."
    if turned := TURNED_ROUND.search(code):
        message = f"Python has no {turned[0]}. In a comparison, the = comes last."
        return "A comparison is the wrong way round", message, f"Write {turned[0][::-1]} here."
    if "expected ':'" in said and not code.endswith(":"):
        message = "A line that opens a block has to end in a colon."
        return "A colon is missing", message, "Look at the end of this line."
    left_open = code.endswith(":") and code.count("(") > code.count(")")
    if left_open or any(
        part in said for part in ("never closed", "unmatched", "not match opening")
    ):
        return (
            "The brackets do not pair up",
            python_says,
            "Count the opening and the closing brackets.",
        )
    if OLD_PRINT.match(line):
        return (
            "print needs brackets",
            "In Python 3, print is a function.",
            "Put what you print in round brackets.",
        )
    hint = "Check this line, and the end of the one before it."
    return "Python cannot read this line", python_says, hint
