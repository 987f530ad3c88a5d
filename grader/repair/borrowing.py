"""Edits that borrow lines from a right program, with its variables renamed to fit."""

import ast
import builtins
import keyword
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import combinations, product, zip_longest
from typing import Any, NamedTuple

from grader.source.statements import is_text, nodes_in
from grader.source.syntax_fixes import indent_of

MOST_DIFFERENCES = 7  # with more, a program is too unlike for its lines to be tried together
_TOKEN = re.compile(r"""#.*|f?"(?:\\.|[^"\\])*"|f?'(?:\\.|[^'\\])*'|\.?\w+|\S""")
_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*")
_FIXED = frozenset({*keyword.kwlist, *vars(builtins), "key", "reverse", "self"})
_TESTS = ("if", "elif", "while")


class TokenizedLine(NamedTuple):
    number: int  # from 0
    depth: int
    code: str
    tokens: tuple[str, ...]


def tokens_of(line: str) -> tuple[str, ...]:
    return tuple(token.replace('"', "'") for token in _TOKEN.findall(line) if token[0] != "#")


def shape_of(tokens: Sequence[str]) -> str:
    """The same for two lines that differ only in their variables' names."""
    return " ".join("v" if each.isidentifier() and each not in _FIXED else each for each in tokens)


class TokenizedProgram:
    """The lines of code of some statements."""

    def __init__(self, text: str, statements: Sequence[ast.stmt]) -> None:
        self.text_lines = text.split("\n")
        self.nodes = nodes = nodes_in(statements)
        self.has_a_loop = any(isinstance(node, ast.For | ast.While) for node in nodes)
        self.parameters = {
            node.name: [each.arg for each in node.args.args]
            for node in nodes
            if isinstance(node, ast.FunctionDef)
        }
        stored = (n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        given = (node.arg for node in nodes if isinstance(node, ast.arg))
        self.variables = list(dict.fromkeys([*given, *stored, *self.parameters]))
        numbers = {n for each in statements for n in _span(each)}
        numbers -= {n for node in nodes if is_text(node) for n in _span(node)}
        self.lines: list[TokenizedLine] = []
        self.margins: dict[int, str] = {}
        open_margins = [""]
        for number in sorted(numbers):
            line = self.text_lines[number]
            if tokens := tokens_of(line):
                margin = line[: indent_of(line)]
                open_margins = [m for m in open_margins if len(m) < len(margin)] + [margin]
                self.margins[number] = margin
                self.lines.append(
                    TokenizedLine(number, len(open_margins) - 1, line.strip(), tokens)
                )

    def margin_for(self, depth: int, near: int) -> str:
        """As this program indents to that depth, at about that line."""
        alike = [line for line in self.lines if line.depth == depth]
        if not alike:
            return self.margin_for(depth - 1, near) + "    " if depth else ""
        return self.margins[min(alike, key=lambda line: abs(line.number - near + 0.1)).number]


def _span(node: Any) -> range:
    return range(node.lineno - 1, node.end_lineno or node.lineno)


class _Change(NamedTuple):
    number: int  # of the line that it replaces, or that it goes above
    is_insertion: bool
    line: str | None  # None removes the line


def _changed(own: TokenizedProgram, changes: Sequence[_Change]) -> str:
    lines = list(own.text_lines)
    for number, is_insertion, line in reversed(changes):
        lines[number : number + (not is_insertion)] = [] if line is None else [line]
    return "\n".join(lines)


def _names_for(donor: TokenizedProgram, own: TokenizedProgram) -> dict[str, str]:
    """Parameters go by their places, and other variables by the lines in which they stand."""
    names = {
        theirs: ours
        for function, parameters in donor.parameters.items()
        for theirs, ours in zip(parameters, own.parameters.get(function, ()), strict=False)
    } | {function: function for function in donor.parameters.keys() & own.parameters.keys()}
    votes: Counter[tuple[str, str]] = Counter()
    for theirs, ours in product(donor.lines, own.lines):
        alike = []
        for a, b in zip(theirs.tokens, ours.tokens, strict=False):
            if a in donor.variables and b in own.variables:
                alike.append((a, b))
            elif a != b:
                break
        else:
            alike *= 3
        votes.update(alike * (1 + (theirs.depth == ours.depth)))
    for (their_name, our_name), _ in votes.most_common():
        if their_name not in names and our_name not in names.values():
            names[their_name] = our_name
    taken = set(names.values())
    return {name: name + "_" * (name in taken) for name in donor.variables} | names


def _renamed(line: TokenizedLine, names: Mapping[str, str]) -> TokenizedLine:
    def token(match: re.Match[str]) -> str:
        text = match[0]
        if text[:2] in ('f"', "f'"):
            return re.sub(r"\{[^{}]*\}", lambda field: _WORD.sub(token, field[0]), text)
        return "" if text[0] == "#" else names.get(text, text)

    code = _TOKEN.sub(token, line.code).rstrip()
    return line._replace(code=code, tokens=tokens_of(code))


def borrowed(own: TokenizedProgram, donors: Sequence[TokenizedProgram]) -> Iterator[str]:
    """Whole programs. Those that line up with a donor come first."""
    fitted = []
    # A program that needs no loop has no line that fits into one, and its answer would replace it.
    for donor in (each for each in donors if each.has_a_loop or not own.has_a_loop):
        names = _names_for(donor, own)
        fitted.append([_renamed(line, names) for line in donor.lines])
    differences = [_differences(own, lines) for lines in fitted]
    for count in (1, 2, 3, 4):
        for changes in differences:
            if count == 1 or len(changes) <= MOST_DIFFERENCES + 2 - count:
                yield from (_changed(own, some) for some in combinations(changes, count))
    known = {*own.variables, *_FIXED, *(token for line in own.lines for token in line.tokens)}
    lent = {line.tokens: line for lines in fitted for line in lines if _free_names(line) <= known}
    for theirs, ours in product(lent.values(), own.lines):
        if _role(theirs) == _role(ours) and theirs.tokens != ours.tokens:
            is_test = ours.tokens[0] in _TESTS
            code = ours.tokens[0] + theirs.code[len(theirs.tokens[0]) :] if is_test else theirs.code
            yield _changed(own, [_Change(ours.number, False, own.margins[ours.number] + code)])


def _free_names(line: TokenizedLine) -> set[str]:
    bound = re.findall(r"\b(?:for|lambda) +([\w, ]+?) *(?::|\bin\b)", line.code)
    return {token for token in line.tokens if token.isidentifier()} - {
        *_WORD.findall(" ".join(bound))
    }


def _role(line: TokenizedLine) -> str:
    """Lines of one role can stand in each other's place."""
    first = line.tokens[0]
    if first in _TESTS:
        return "if"
    return first if keyword.iskeyword(first) else f"changes {first}"


def _differences(own: TokenizedProgram, theirs: Sequence[TokenizedLine]) -> list[_Change]:
    """The changes, a line each, that together turn the one into the other."""
    ours, changes = own.lines, []
    before, after = ([(line.depth, line.tokens) for line in lines] for lines in (ours, theirs))
    for tag, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        place = ours[a - 1].number + 1 if a else ours[0].number
        for old, new in _paired(ours[a:b], theirs[c:d]) if tag != "equal" else ():
            place = old.number if old else place
            is_level = old and new and old.depth == new.depth
            line = (
                new
                and (own.margins[place] if is_level else own.margin_for(new.depth, place))
                + new.code
            )
            changes.append(_Change(place, old is None, line))
            place += old is not None
    return changes


def _paired(
    ours: Sequence[TokenizedLine], theirs: Sequence[TokenizedLine]
) -> Iterator[tuple[TokenizedLine | None, TokenizedLine | None]]:
    before, after = (list(map(_role, lines)) for lines in (ours, theirs))
    for _, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        yield from zip_longest(ours[a:b], theirs[c:d])
