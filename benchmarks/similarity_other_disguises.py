"""A second set of disguises, which shares no code with the first."""

import ast
import builtins
import random
import re
import string
from collections.abc import Callable
from functools import partial
from typing import Any

_NEGATED: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Lt: ast.GtE,
    ast.LtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.In: ast.NotIn,
    ast.Is: ast.IsNot,
}
_NEGATED |= {opposite: kind for kind, opposite in _NEGATED.items()}
_FILLERS = (
    "{0} = str({1}).zfill(2)",
    "{0} = [k for k in range({1})]",
    "{0} = {1}\nif {0} > 100:\n    print({0})",
    "{0} = True\nwhile {0}:\n    {0} = False",
    "{0} = {{}}\n{0}[{1}] = None",
    "assert {1} >= 0",
    "try:\n    {0} = {1}\nexcept Exception:\n    pass",
)
_SPARE_FUNCTION = """
def {0}(values):
    best = None
    for value in values:
        if best is None or value % 7 > best % 7:
            best = value
    return best
"""


class _Rewriter(ast.NodeTransformer):
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance

    def name(self) -> str:
        return "".join(self.chance.sample(string.ascii_lowercase, 3)) + "_"


class Names(_Rewriter):
    def visit_Module(self, node: ast.Module) -> ast.AST:
        text = ast.unparse(node)
        bound = {
            n.id
            for n in ast.walk(node)
            if isinstance(getattr(n, "ctx", 0), ast.Store) and isinstance(n, ast.Name)
        }
        bound |= {n.arg for n in ast.walk(node) if isinstance(n, ast.arg)}
        kept = {
            "self",
            *dir(builtins),
            *re.findall(r"(\w+)=", text),
            *re.findall(r"(?:global|nonlocal) (\w+)", text),
        }
        self.new = {name: self.name() for name in sorted(bound - kept)}
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(self.new.get(node.id, node.id), node.ctx)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(self.new.get(node.arg, node.arg))


def _opposite(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.BoolOp):
        other = ast.Or() if isinstance(test.op, ast.And) else ast.And()
        return ast.BoolOp(other, [_opposite(value) for value in test.values])
    if isinstance(test, ast.Compare) and len(test.ops) == 1:
        return ast.Compare(test.left, [_NEGATED[type(test.ops[0])]()], test.comparators)
    return ast.UnaryOp(ast.Not(), test)


class Conditions(_Rewriter):
    """Turns an `if` round, or splits its `and` or `or` into two."""

    def visit_If(self, node: ast.If) -> Any:
        self.generic_visit(node)
        test = node.test
        if isinstance(test, ast.BoolOp) and not node.orelse:
            first, rest = test.values[0], test.values[1:]
            second = ast.If(ast.BoolOp(test.op, rest) if rest[1:] else rest[0], node.body, [])
            if isinstance(test.op, ast.And):
                return ast.If(first, [second], [])
            return ast.If(first, node.body, [second])
        if self.chance.random() < 0.6:
            return ast.If(_opposite(test), node.orelse or [ast.Pass()], node.body)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        target, value = ast.unparse(node.target), ast.BinOp(node.target, node.op, node.value)
        return ast.parse(f"{target} = {ast.unparse(value)}").body


class Loops(_Rewriter):
    def visit_For(self, node: ast.For) -> Any:
        self.generic_visit(node)
        if node.orelse:
            return node
        target, items, name = ast.unparse(node.target), ast.unparse(node.iter), self.name()
        ways = [
            f"{name} = [*{items}]\n{name}n = 0\nwhile {name}n != len({name}):\n"
            f" {target} = {name}[{name}n]\n {name}n += 1",
            f"{name} = iter({items})\nwhile True:\n {name}n = next({name}, None)\n"
            f" if {name}n is None: break\n {target} = {name}n",
        ]
        if stop := re.fullmatch(r"range\(([^,]*)\)", items):
            ways = [
                f"{target} = -1\nwhile {target} < ({stop[1]}) - 1:\n {target} += 1",
                f"{target} = -1\nwhile True:\n {target} += 1\n if {target} >= ({stop[1]}): break",
            ]
        made: Any = ast.parse(self.chance.choice(ways)).body
        made[-1].body += node.body
        return made


class Filling(_Rewriter):
    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if isinstance(node, ast.Module):
            node.body[:0] = ast.parse(_SPARE_FUNCTION.format(self.name())).body
        if isinstance(node, ast.Assign | ast.Return | ast.If) and self.chance.random() < 0.35:
            filler = self.chance.choice(_FILLERS).format(self.name(), self.chance.randint(1, 9))
            return [*ast.parse(filler).body, node]
        return node


class Order(_Rewriter):
    """Turns round the functions of a module or a class, and the two sides of `==` and `*`."""

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if isinstance(node, ast.Module | ast.ClassDef):
            functions = [each for each in node.body if isinstance(each, ast.FunctionDef)]
            node.body = [
                functions.pop() if isinstance(s, ast.FunctionDef) else s for s in node.body
            ]
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            node.left, node.right = node.right, node.left
        elif isinstance(node, ast.Compare) and [type(op) for op in node.ops] == [ast.Eq]:
            node.left, node.comparators = node.comparators[0], [node.left]
        return node


def _copy(
    steps: tuple[type[_Rewriter], ...], broken: bool, text: str, chance: random.Random
) -> str:
    for step in steps:
        text = ast.unparse(ast.fix_missing_locations(step(chance).visit(ast.parse(text))))
    lines = re.sub(r"(?m)^(?:    )+", lambda indent: "\t" * (len(indent[0]) // 4), text).split("\n")
    headings = [number for number, line in enumerate(lines) if line.endswith(":")]
    if broken and headings:
        number = chance.choice(headings)
        lines[number] = lines[number][:-1]
    return '"""My solution."""\n' + "\n".join(lines) + "\n"


_ALL = (Order, Conditions, Loops, Filling, Names)
COPIERS: dict[str, Callable[[str, random.Random], str]] = {
    "names, layout and order": partial(_copy, (Order, Names), False),
    "and conditions": partial(_copy, (Conditions, Names), False),
    "and loops": partial(_copy, (Loops, Names), False),
    "and idle code": partial(_copy, (Filling, Names), False),
    "all of these": partial(_copy, _ALL, False),
    "conditions, order and a syntax error": partial(_copy, (Order, Conditions, Names), True),
}
