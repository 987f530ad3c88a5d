"""Reads as much of a program as can be read, whether it compiles or not."""

import ast
import keyword
import re
from collections.abc import Iterator
from typing import Any

from grader.source.parsing import PROGRAM_FILE, statement_end
from grader.source.syntax_fixes import OLD_PRINT, code_of, indent_of, is_prose

MOST_LINES_JOINED = 200
_TOKEN = re.compile(r"\w+|\S")
_HEADING = re.compile(r"(if|elif|else|for|while|def|class|try|except|finally|with)\b")
_NAMED = re.compile(rf"(?i:(def|class))\s+(?!(?:{'|'.join(keyword.kwlist)})\b)([A-Za-z_]\w*)", re.A)
# What has to stand before and after each clause, for Python to read it alone.
_BEFORE = {"elif": "if 0:0\n", "else": "if 0:0\n", "except": "try:0\n", "finally": "try:0\n"}
_AFTER = {"try": "\nfinally:pass"}
_CLAUSES = {"elif": "orelse", "else": "orelse", "except": "handlers", "finally": "finalbody"}
_QUOTES = str.maketrans("“”‘’\u00a0", "\"\"'' ")


class TooDeepError(Exception):
    """The program is nested too deeply to read."""


def salvaged(text: str) -> list[ast.stmt]:
    """Where Python refuses the whole, each statement is read alone and placed by its indent."""
    whole = tree_or_none(text)
    if whole is not None:
        return whole
    top: list[ast.stmt] = []
    open_blocks = [(-1, top)]
    for number, code in _statements(text.translate(_QUOTES).expandtabs(4)):
        indent, code = indent_of(code), code.strip()
        while indent <= open_blocks[-1][0]:
            open_blocks.pop()
        if (body := _add(code, number, open_blocks[-1][1])) is not None:
            open_blocks.append((indent, body))
    return top


def tree_or_none(text: str) -> list[ast.stmt] | None:
    try:
        return ast.parse(text, PROGRAM_FILE).body
    except (RecursionError, MemoryError) as error:
        raise TooDeepError from error
    except (SyntaxError, ValueError) as error:
        if re.match("too many (nested|levels)", str(error)):
            raise TooDeepError from error
        return None


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each with its first line's number. A bracket that is never closed ends with its line."""
    lines = text.split("\n")
    number = 0
    while number < len(lines):
        length = 1
        if code_of(lines[number]).strip():
            rest = "\n".join(lines[number : number + MOST_LINES_JOINED]) + "\n"
            length = rest.count("\n", 0, statement_end(rest) or 0) or 1
            yield number + 1, "\n".join(lines[number : number + length])
        number += length


def _add(code: str, number: int, block: list[ast.stmt]) -> list[ast.stmt] | None:
    """Add one statement to the block. If it is a heading, return the body that it opens."""
    word = heading[1] if (heading := _HEADING.match(code)) else ""
    before = _BEFORE.get(word, "")
    for attempt in _attempts(code, word):
        if nodes := tree_or_none(before + attempt + _AFTER.get(word, "")):
            for each in nodes:
                ast.increment_lineno(each, number - 1 - before.count("\n"))
            break
    else:
        if named := _NAMED.match(code):  # Its name can be read, whatever is wrong with the rest.
            word = named[1].lower()
            return _add(f"{word} {named[2]}{'()' * (word == 'def')}:", number, block)
        nodes = [] if is_prose(code) and not word else [_unreadable(code, number, bool(word))]
        word = word and "if"
    if not word:
        block += nodes
        return None
    return _attach(nodes[0], word, block)


def _attempts(code: str, word: str) -> Iterator[str]:
    yield code
    if old := OLD_PRINT.fullmatch(code):
        yield f"print({old[2]}\n)"
    start, _, last = code.rpartition("\n")
    bare = (start and start + "\n") + last[: len(code_of(last))].rstrip(":;")
    for ending in ("", ")", "]"):
        yield bare + ending + (": pass" if word else "")
    if word in ("if", "elif", "while"):
        yield re.sub(r"(?<![=!<>])=(?!=)", "==", bare) + ": pass"


def _attach(node: Any, word: str, block: list[ast.stmt]) -> list[ast.stmt]:
    """A clause such as `else` joins the statement before it, if that can take one."""
    previous: Any = block[-1] if block else None
    while isinstance(previous, ast.If) and [type(each) for each in previous.orelse] == [ast.If]:
        previous = previous.orelse[0]
    part = _CLAUSES.get(word, "")
    if hasattr(previous, part):
        getattr(previous, part).extend(getattr(node, part))
        node = previous
    else:
        block.append(node)
    body: Any = getattr(node, part or "body")
    opened: list[ast.stmt] = body[-1].body if word in ("elif", "except") else body
    return opened


def _unreadable(code: str, number: int, is_heading: bool) -> ast.stmt:
    """A call that stands for the line: its names are the arguments, and the rest is the name."""
    tokens = _TOKEN.findall(code_of(code))
    names = [token for token in tokens if token.isidentifier() and not keyword.iskeyword(token)]
    known = set(names)
    pattern = " ".join("_" if token in known else token for token in tokens)
    function = ast.Attribute(ast.Constant(None), pattern, ast.Load())
    call = ast.Call(function, [ast.Name(name, ast.Load()) for name in names], [])
    node = ast.If(call, [], []) if is_heading else ast.Expr(call)
    node.lineno = node.end_lineno = number
    return node
