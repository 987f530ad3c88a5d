"""A file that does not compile: what is wrong in plain words, and small repairs to get past it."""

import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.explain.findings import finding
from grader.results import Finding, Repair
from grader.run.program import parse

MOST_REPAIRS = 20
MOST_TRIES = 150
MOST_CHARACTERS = 50_000
_CURLY = "“”„‘’"
_LOOK_ALIKES = str.maketrans(_CURLY + "–—−\u00a0（），：；", '"""\'\'--- (),:;', "\u200b\ufeff")
_WORD_PAIR = re.compile(r"\b([A-Za-z]\w*)[,.]? +(?=([A-Za-z]\w*))")
_OPENS_BLOCK = re.compile(r"\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b")
_OLD_PRINT = re.compile(r"(\s*)print\s+([^(=\s].*)")
_TEXT_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*""")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Repaired(NamedTuple):
    text: str
    repairs: tuple[Repair, ...]


def _code_of(line: str) -> str:
    """The line without its comment, and with the insides of strings blanked out."""
    return _TEXT_OR_COMMENT.sub(lambda m: "" if m[0][0] == "#" else '"' * len(m[0]), line).rstrip()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_prose(line: str) -> bool:
    pairs = _WORD_PAIR.findall(_code_of(line))
    plain = [pair for pair in pairs if not any(map(keyword.iskeyword, pair)) and pair[0] != "print"]
    return bool(plain) and not re.search(r"[=\[\]]|:$", _code_of(line))


def syntax_finding(text: str, error: SyntaxError) -> Finding:
    lines = text.split("\n")
    number = min(max(error.lineno or 1, 1), len(lines))
    line, said = lines[number - 1], error.msg
    title, message, hint = (
        "Python cannot read this line",
        f"Python says: {said}.",
        "Check this line, and the end of the one before it.",
    )
    if any(quote in _code_of(line) for quote in _CURLY):
        title, message = (
            "Curly quotes",
            "This line has curly quotes, as pasted from a handout or a word processor. "
            "Python needs straight ones.",
        )
        hint = "Type the quotes again in your editor."
    elif isinstance(error, TabError) or (
        isinstance(error, IndentationError) and "\t" in line[: _indent(line)] and "\n  " in text
    ):
        title, message = (
            "Tabs and spaces are mixed",
            "Some lines are indented with tabs and others with spaces. "
            "They look alike, but Python counts them differently.",
        )
        hint = "Have your editor convert the indentation to spaces."
    elif _is_prose(line):
        title, message = (
            "A comment has lost its #",
            f"This line reads like a comment, but has no # in front. Python says: {said}.",
        )
        hint = "Each line of a comment needs its own #."
    elif isinstance(error, IndentationError):
        title, message = (
            "The indentation does not line up",
            f"This line does not start where Python expects. Python says: {said}.",
        )
        hint = (
            "Lines of one block start in exactly the same column, "
            "and only a line ending in : opens a deeper one."
        )
    elif "expected ':'" in said:
        title, message, hint = (
            "A colon is missing",
            "A line that opens a block has to end in a colon.",
            "Look at the end of this line.",
        )
    elif "never closed" in said or "unmatched" in said or "does not match opening" in said:
        title, hint = "The brackets do not pair up", "Count the opening and the closing brackets."
    elif _OLD_PRINT.match(line):
        title, message, hint = (
            "print needs brackets",
            "In Python 3, print is a function.",
            "Put what you print in round brackets.",
        )
    return finding("syntax_error", title, message, hint=hint, line=number)


def _error_in(lines: list[str]) -> SyntaxError | None:
    try:
        parse("\n".join(lines))
    except SyntaxError as error:
        return error
    return None


def repair(text: str) -> Repaired | None:
    """Keeps every line's number. A repair is kept only if the next error then lies further on."""
    tries = 0

    def search(lines: list[str], error: SyntaxError, made: tuple[Repair, ...]) -> Repaired | None:
        nonlocal tries
        at = min(max(error.lineno or 1, 1), len(lines)) - 1
        options = []
        for what, index, changed in _candidates(lines, at, error):
            tries += 1
            if tries > MOST_TRIES or len(made) >= MOST_REPAIRS:
                return None
            if changed == lines:
                continue
            step: Repair = {
                "line": index + 1,
                "what": what,
                "before": lines[index],
                "after": changed[index],
            }
            later = _error_in(changed)
            if later is None:
                return Repaired("\n".join(changed), (*made, step))
            # The tokenizer's errors are reported ahead of the parser's, even from further down.
            if (later.lineno, later.msg) != (error.lineno, error.msg):
                options.append((changed, later, (*made, step)))
        options.sort(key=lambda option: (option[1].lineno or 0) <= at + 1)
        return next(filter(None, (search(*option) for option in options)), None)

    lines = text.split("\n")
    first = _error_in(lines) if len(text) <= MOST_CHARACTERS else None
    return search(lines, first, ()) if first else None


def _candidates(
    lines: list[str], at: int, error: SyntaxError
) -> Iterator[tuple[str, int, list[str]]]:
    def replaced(index: int, line: str) -> list[str]:
        return [*lines[:index], line, *lines[index + 1 :]]

    line = lines[at]
    yield (
        "Replaced curly quotes or other look-alike characters",
        at,
        replaced(at, line.translate(_LOOK_ALIKES)),
    )
    if _is_prose(line):
        yield (
            "Made this line a comment",
            at,
            replaced(at, f"{line[: _indent(line)]}# {line.lstrip()}"),
        )
        return
    if isinstance(error, IndentationError):
        for width in (4, 8, 2):
            spaced = [
                x[: _indent(x)].expandtabs(width) + x.lstrip() if x.strip() else x for x in lines
            ]
            first = next(
                (n for n, x in enumerate(lines) if "\t" in x[: _indent(x)] and x.strip()), None
            )
            if first is not None:
                yield "Turned the tabs that indent the file into spaces", first, spaced
        yield from _reindented(lines, at, error.msg)
        return
    above = [n for n in range(at, -1, -1) if _code_of(lines[n])][:2]
    for index in above:
        for what, new in _completed(lines[index]):
            yield what, index, replaced(index, new)


def _completed(line: str) -> Iterator[tuple[str, str]]:
    masked = _code_of(line)
    code, comment = line[: len(masked)], line[len(masked) :]
    opens_block = bool(_OPENS_BLOCK.match(code))
    if old_print := _OLD_PRINT.fullmatch(code):
        yield "Added the brackets that print needs", f"{old_print[1]}print({old_print[2]}){comment}"
    unclosed, spare = [], None
    for place, character in enumerate(masked):
        if character in _CLOSERS:
            unclosed.append(_CLOSERS[character])
        elif character in _CLOSERS.values():
            if unclosed and unclosed[-1] == character:
                unclosed.pop()
            elif spare is None:
                spare = place
    if spare is not None and unclosed:
        yield "Added a missing bracket", code[:spare] + unclosed[-1] + code[spare:] + comment
    elif spare is not None:
        yield "Removed a spare bracket", code[:spare] + code[spare + 1 :] + comment
    elif unclosed:
        colon = ":" if opens_block else ""
        yield (
            "Added a missing bracket",
            code.removesuffix(colon) + "".join(unclosed[::-1]) + colon + comment,
        )
    elif opens_block and not masked.endswith(":"):
        yield "Added a missing colon", f"{code.rstrip(';')}:{comment}"
    if opens_block and (lone := re.search(r"(?<![=!<>])=(?!=)", masked)) and "def " not in masked:
        yield (
            "Compared with == in place of =",
            f"{code[: lone.start()]}={code[lone.start() :]}{comment}",
        )


def _reindented(lines: list[str], at: int, complaint: str) -> Iterator[tuple[str, int, list[str]]]:
    """Move the line, with the block that it starts or alone, to the nearest level that is open."""
    levels, opener = [0], None
    for line in lines[:at]:
        if _code_of(line):
            levels = [level for level in levels if level < _indent(line)] + [_indent(line)]
            opener = _indent(line) if _code_of(line).endswith(":") else None
    here = _indent(lines[at])
    targets = sorted(levels, key=lambda level: (abs(level - here), -level))[:2]
    if "expected an indented block" in complaint and opener is not None:
        targets = [opener + 4]
    end = next(
        (
            n
            for n in range(at + 1, len(lines))
            if _code_of(lines[n]) and _indent(lines[n]) < max(here, 1)
        ),
        len(lines),
    )
    for target in targets:
        for stop in dict.fromkeys((at + 1, end) if target > here else (end, at + 1)):
            moved = [
                " " * max(0, _indent(line) + target - here) + line.lstrip()
                if _code_of(line)
                else line
                for line in lines[at:stop]
            ]
            what = "Lined up this line" if stop == at + 1 else "Lined up this line and its block"
            yield what, at, [*lines[:at], *moved, *lines[stop:]]
