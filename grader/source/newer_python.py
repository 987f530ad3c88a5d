"""Finds what a program uses of a Python that is newer than the one that grades it."""

import ast
import builtins
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.source.parsing import STRING_OR_COMMENT
from grader.source.salvaging import TooDeepError, tree_or_none
from grader.source.statements import bound_names, nodes_in


class Novelty(NamedTuple):
    minor: int  # the first Python 3 that has it
    what: str


_NAMES = {
    11: """
        tomllib math.cbrt math.exp2 datetime.UTC enum.StrEnum enum.ReprEnum enum.verify enum.member
        enum.nonmember enum.EnumType typing.Self typing.Never typing.LiteralString typing.Required
        typing.NotRequired typing.Unpack typing.TypeVarTuple typing.assert_never typing.assert_type
        typing.reveal_type operator.call contextlib.chdir hashlib.file_digest asyncio.TaskGroup
        asyncio.timeout asyncio.Runner asyncio.Barrier re.NOFLAG
        """,
    12: """
        itertools.batched math.sumprod random.binomialvariate typing.override typing.TypeAliasType
        calendar.Day calendar.Month calendar.JANUARY calendar.FEBRUARY csv.QUOTE_STRINGS
        csv.QUOTE_NOTNULL collections.abc.Buffer os.path.splitroot
        """,
    13: """
        copy.replace math.fma statistics.kde typing.ReadOnly typing.TypeIs warnings.deprecated
        re.PatternError os.process_cpu_count glob.translate queue.ShutDown
        """,
    14: """
        annotationlib compression string.templatelib heapq.heapify_max heapq.heappush_max
        heapq.heappop_max heapq.heapreplace_max heapq.heappushpop_max operator.is_none
        operator.is_not_none functools.Placeholder uuid.uuid6 uuid.uuid7 uuid.uuid8
        """,
}
# What an older Python says of a method, an argument or a notation that a newer one has.
_ERRORS = {
    11: r"name '(Base)?ExceptionGroup' is not|attribute 'add_note'|specifier '[^']*z",
    12: r"'(int|bool|Fraction)' object has no attribute 'is_integer'|Path' .* 'walk'"
    r"|format string passed to Fraction|(attribute|name) 'teleport'",
    13: r"replace\(\) takes no keyword|batched\(\) takes at most|Path' .* 'full_match'",
    14: r"map\(\) takes no keyword|reduce\(\) takes no keyword|attribute 'from_number'"
    r"|'datetime\.(date|time)' has no attribute 'strptime'|Path' .* '(copy|move)(_into)?'"
    r"|(attribute|name) 'no_animation'|(Turtle' object|'turtle') has no attribute '(fill|poly)'",
}
# Each with the older notation that can stand in its place, to see whether the rest compiles.
_BRACKETS = r"\[(?:[^][]|\[[^][]*\])+\]"
_NOTATIONS = (
    (Novelty(11, "except*"), r"(?m)^(\s*except)\s*\*", r"\1 "),
    (Novelty(11, "a * between square brackets"), r"([\w)\]]\[)\s*\*", r"\1"),
    (Novelty(12, "a type statement"), rf"(?m)^(\s*)type +(\w+)(?:{_BRACKETS})?( *=)", r"\1\2\3"),
    (
        Novelty(12, "type parameters"),
        rf"(?m)^(\s*(?:class|(?:async +)?def) +\w+) *{_BRACKETS}",
        r"\1",
    ),
    (
        Novelty(14, "except with no brackets"),
        r"(?m)^(\s*except\s)([\w. ]+(?:,[\w. ]+)+):",
        r"\1(\2):",
    ),
)
_STRING = re.compile(rf"""\b(?i:([ft]r?|r[ft]))('''|\"\"\"|'|")|{STRING_OR_COMMENT}""")
_IN_A_FIELD = re.compile(rf"{_STRING.pattern}|!=|[][(){{}}:!]")


def _newest(novelties: Iterable[Novelty]) -> Novelty | None:
    return max((each for each in novelties if each.minor > sys.version_info.minor), default=None)


def newer_syntax(text: str) -> Novelty | None:
    """For a text that does not compile: the novelty without which it would."""
    found: list[Novelty] = []
    try:
        older = _without_f_strings(text, found)
        for novelty, pattern, replacement in _NOTATIONS:
            older, count = re.subn(pattern, replacement, older)
            found += [novelty] * bool(count)
        if tree_or_none(text) is not None or tree_or_none(older) is None:
            return None
    except (SyntaxError, TooDeepError, RecursionError):
        return None
    return _newest(found)


def _without_f_strings(text: str, found: list[Novelty]) -> str:
    """Each string and comment is emptied. Raises SyntaxError if no Python takes an f-string."""
    parts, at = [], 0
    while token := _STRING.search(text, at):
        parts.append(text[at : token.start()])
        at = token.end()
        if token[1]:
            at = _end_of_text(text, at, token[2], "r" in token[1].lower(), found)
            if "t" in token[1].lower():
                found.append(Novelty(14, "a template string"))
            elif tree_or_none(text[token.start() : at]) is None:
                found.append(Novelty(12, "the same quotes, a \\ or a new line inside an f-string"))
        elif token[0][0] != "#" and tree_or_none("r" + token[0]) is None:
            raise SyntaxError("a string is never closed")
        parts.append('""' if token[0][0] != "#" else "")
    return "".join(parts) + text[at:]


def _end_of_text(text: str, at: int, end: str, is_raw: bool, found: list[Novelty]) -> int:
    """Of an f-string, or of a field's format if `end` is "}". `at` is just inside it."""
    while not text.startswith(end, at):
        pair = text[at : at + 2]
        if not is_raw and text.startswith("\\N{", at):
            at = text.find("}", at) + 1 or len(text)
        elif (pair in ("{{", "}}") and end != "}") or (pair[:1] == "\\" and pair[1:] not in "{}"):
            at += 2
        elif pair[:1] == "{":
            at = _end_of_field(text, at + 1, found)
        elif pair[:1] in "}" or (pair[0] == "\n" and len(end) == 1):
            raise SyntaxError("an f-string is never closed")
        else:
            at += 1
    return at + len(end)


def _end_of_field(text: str, start: int, found: list[Novelty]) -> int:
    at, depth = start, 0
    while token := _IN_A_FIELD.search(text, at):
        at = token.end()
        if token[1]:
            at = _end_of_text(text, at, token[2], "r" in token[1].lower(), found)
        elif token[0] in ("}", ":", "!") and not depth:
            code = _without_f_strings(text[start : token.start()], found).strip().removesuffix("=")
            if not code or tree_or_none(f"({code}\n)") is None:
                break
            return _end_of_text(text, token.start(), "}", True, found)
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
    raise SyntaxError("an f-string holds no expression")


def newer_library(statements: Sequence[ast.stmt], errors: Iterable[str]) -> Novelty | None:
    """Of the standard library's, by the names that the code uses and by the errors that it met."""
    used = set(_dotted_names(statements))
    found = [Novelty(v, name) for v, names in _NAMES.items() for name in used & {*names.split()}]
    found += (
        Novelty(minor, f"something of which this Python says: {error}")
        for error in errors
        for minor, pattern in _ERRORS.items()
        if re.search(pattern, error)
    )
    return _newest(found)


def _dotted_names(statements: Sequence[ast.stmt]) -> Iterator[str]:
    nodes = nodes_in(statements)
    modules, starred = {}, []
    for node in nodes:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            whole = ".".join(filter(None, (getattr(node, "module", ""), alias.name)))
            modules[alias.asname or alias.name] = whole
            starred += [whole[:-1]] * (alias.name == "*")
            yield from (whole, whole.rpartition(".")[0])
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in modules:
            yield f"{modules[ast.unparse(node.value)]}.{node.attr}"
        elif isinstance(node, ast.Name):
            yield from (module + node.id for module in starred)


def has_early_annotation(statements: Sequence[ast.stmt]) -> bool:
    """Whether one names what is not yet defined. From Python 3.14 on, they are not worked out."""
    known = set(vars(builtins))
    for number, top in enumerate(statements):
        for annotation in _annotations(top):
            names = {node.id for node in ast.walk(annotation) if isinstance(node, ast.Name)}
            if names - known:
                known.update(*map(bound_names, statements[:number]))
            is_type = isinstance(annotation, ast.Name | ast.Constant | ast.List)
            if names - known or not (is_type or _is_sure_to_work(annotation)):
                return sys.version_info < (3, 14)
    return False


def _is_sure_to_work(annotation: ast.expr) -> bool:
    """`list[int]` is, and `"Node" | None` and `int[5]` are not."""
    for node in ast.walk(annotation):
        sides = (node.left, node.right) if isinstance(node, ast.BinOp) else ()
        is_scalar = isinstance(node, ast.Subscript) and ast.unparse(node.value) in (
            "int",
            "str",
            "float",
        )
        if (
            is_scalar
            or isinstance(node, ast.Call)
            or any(isinstance(getattr(s, "value", 0), str) for s in sides)
        ):
            return False
    return True


def _annotations(top: ast.stmt) -> Iterator[ast.expr]:
    blocks = [top]
    for statement in blocks:  # It grows as it goes.
        blocks += (*getattr(statement, "body", ()), *getattr(statement, "orelse", ()))
        holders: list[ast.AST] = [statement]
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
            holders += ast.iter_child_nodes(statement.args)
        for holder in holders:
            yield from filter(
                None, (getattr(holder, key, None) for key in ("annotation", "returns"))
            )
