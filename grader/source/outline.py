"""What a Python text defines and imports, found without compiling it: it may not compile."""

import re
from collections.abc import Mapping
from typing import NamedTuple

# Closing quotes are optional, so that an unclosed string is passed over once and not retried.
STRING_OR_COMMENT = (
    r"#[^\n]*"
    r'|"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*(?:""")?'
    r"|'''[^'\\]*(?:(?:\\[\s\S]|'(?!''))[^'\\]*)*(?:''')?"
    r'|"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?'
    r"|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?"
)
_DEFINITION = re.compile(
    r"(?i:(?:async\s+)?def)\s+(?P<function>\w+)"
    r"|(?P<variable>\w+)\s*(?::[^=]+)?=(?!=)\s*(?P<value>\w*)"
)
_PLACEHOLDER = re.compile(
    r'pass|\.\.\.|[rRuU]?"\w*"|return(?: None)?|raise NotImplementedError(?:\(.*\))?'
)
_IMPORT = re.compile(
    r"(?:^|[;:])[^\S\n]*(?:from +\.?(\w+)[\w.]* +import\b|import +([^;\n]+))", re.M
)


class Outline(NamedTuple):
    # The text less comments and blank lines: equal for copies that cannot behave differently.
    code: str
    # The code of each top-level def or lambda that has a body of its own.
    functions: Mapping[str, str]
    # Functions whose body only holds the place, as in a starter.
    stubs: frozenset[str]
    # Names that may be functions: methods, indented defs, and results of other assignments.
    bound: frozenset[str]
    imports: frozenset[str]

    def mentions(self, name: str) -> bool:
        return re.search(rf"\b{re.escape(name)}\b", self.code) is not None


def outline(text: str) -> Outline:
    lines = [line.rstrip() for line in _without_prose(text).split("\n") if line.strip()]
    functions: dict[str, str] = {}
    stubs, bound = set(), set()
    for number, line in enumerate(lines):
        found = _DEFINITION.match(line.lstrip()[:300])
        if not found:
            continue
        name = found["function"] or found["variable"]
        if line[0].isspace():
            if found["function"] or found["value"] == "lambda":
                bound.add(name)
        elif found["function"] or found["value"] == "lambda":
            block = _block(lines, number)
            if found["function"] and _is_stub(block):
                stubs.add(name)
            else:
                functions[name] = block
        elif found["value"].isidentifier() and found["value"] not in ("True", "False", "None"):
            bound.add(name)
    code = "\n".join(lines)
    imports = {
        clause.split()[0].partition(".")[0]
        for source, names in _IMPORT.findall(code)
        for clause in (source or names).split(",")
        if clause.strip()
    }
    return Outline(
        code, functions, frozenset(stubs - functions.keys()), frozenset(bound), frozenset(imports)
    )


def _without_prose(text: str) -> str:
    """Drop comments, and spell each string as one word, which still tells strings apart."""
    unclosed = False

    def replace(found: re.Match[str]) -> str:
        nonlocal unclosed
        token = found[0]
        if token.startswith(('"""', "'''")) and not token[3:].endswith(token[:3]):
            unclosed = True
        return "" if token[0] == "#" else f'"{token.encode("utf-8", "replace").hex()}"'

    masked = re.sub(STRING_OR_COMMENT, replace, text)
    # After a stray triple quote, there is no telling code from string.
    return re.sub(r"(?m)^[ \t]*#.*", "", text) if unclosed else masked


def _block(lines: list[str], start: int) -> str:
    end = start + 1
    while end < len(lines) and (lines[end][0].isspace() or lines[end][0] in ")]}"):
        end += 1
    return "\n".join(lines[start:end])


def _is_stub(block: str) -> bool:
    depth = 0
    for mark in re.finditer(r"[][(){}:]", block):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if mark[0] == ":" and depth == 0:
            body = [line.strip() for line in block[mark.end() :].split("\n") if line.strip()]
            return bool(body) and all(_PLACEHOLDER.fullmatch(line) for line in body)
    return False
