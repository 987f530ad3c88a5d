"""Parsing and compiling a program, where every way of failing is a SyntaxError."""

import __future__

import ast
import re
import sys
import threading
import warnings
import weakref
from types import CodeType
from typing import Any, NamedTuple

PROGRAM_FILE = "<program>"
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
# For splitting text that does not compile into statements.
# Closing quotes are optional, so that an unclosed string is passed over once and not retried.
STRING_OR_COMMENT = (
    r"#[^\n]*"
    r'|"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*(?:""")?'
    r"|'''[^'\\]*(?:(?:\\[\s\S]|'(?!''))[^'\\]*)*(?:''')?"
    r'|"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?'
    r"|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?"
)

_DEEPER = threading.Lock()
_BRACKET_OR_END = re.compile(rf"{STRING_OR_COMMENT}|\\\n|[][(){{}}\n]")
# A student's dubious escape or `is 1` is not the instructor's to see on the terminal.
warnings.filterwarnings("ignore", module=r"<(program|box|module .*)>")


class CodeRecipe(NamedTuple):
    source: str | ast.mod
    mode: str
    flags: int


# By each code object's id, for as long as it lives. Equal ones may come from different files.
_recipes: dict[int, CodeRecipe] = {}


def recipe_of(code: CodeType) -> CodeRecipe:
    """For a launcher that runs another version of Python, and has to compile the code again."""
    return _recipes[id(code)]


def compiled(
    source: str | ast.mod | list[ast.stmt],
    flags: int = 0,
    file: str = PROGRAM_FILE,
    mode: str = "exec",
) -> CodeType:
    """All code that is sent to the harness comes from here."""
    whole: Any = ast.Module(source, []) if isinstance(source, list) else source
    try:
        code: CodeType = compile(whole, file, mode, flags, dont_inherit=True, optimize=0)
    except RecursionError:
        # Python follows a text three times as deep as a tree, as a sum of many terms needs.
        with _DEEPER:
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(limit + 2500)
            try:
                code = compile(whole, file, mode, flags, dont_inherit=True, optimize=0)
            finally:
                sys.setrecursionlimit(limit)
    _recipes[id(code)] = CodeRecipe(whole, mode, flags)
    weakref.finalize(code, _recipes.pop, id(code))
    return code


def parse(text: str) -> tuple[list[ast.stmt], int]:
    """The top-level statements, and the flags that `from __future__` has set for them."""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SyntaxError("the file contains a null character", (PROGRAM_FILE, line, 1, ""))
    try:
        statements = ast.parse(text, PROGRAM_FILE).body
        return statements, compiled(statements).co_flags & LAZY_ANNOTATIONS
    except (RecursionError, MemoryError, OverflowError, ValueError) as error:
        message = "the file is nested too deeply, or holds characters that are not text"
        raise SyntaxError(message, (PROGRAM_FILE, 1, 1, "")) from error


def statement_end(source: str, start: int = 0) -> int | None:
    """Where the statement that begins there ends. None if it leaves a bracket open."""
    depth = 0
    for token in _BRACKET_OR_END.finditer(source, start):
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
        elif token[0] == "\n" and depth <= 0:
            return token.end()
    return None
