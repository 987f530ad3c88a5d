"""Disguises a program as someone who copied it might."""

import ast
import builtins
import random
from collections.abc import Callable, Iterator
from functools import partial

Disguise = Callable[[ast.Module, random.Random], None]

_WORDS = "amount current data entry flag found item key mark part piece spot step thing total value"
_MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
_MIRRORED |= {ast.Eq: ast.Eq, ast.NotEq: ast.NotEq}
_IDLE = (
    "{name} = {number}",
    "pass",
    "{name} = []",
    "if False:\n    print({number})",
    "{name} = {number}\n{name} += 1",
    "for {name} in range({number}):\n    pass",
)
_COMMENTS = ("go through it", "main part", "check this first", "work out the result", "next step")


def _blocks(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in list(ast.walk(tree)):
        for part in ("body", "orelse"):
            if isinstance(block := getattr(node, part, None), list) and block:
                yield block


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _fresh(chance: random.Random) -> str:
    return "_".join(chance.sample(_WORDS.split(), 2)) + str(chance.randrange(100))


def rename(tree: ast.Module, chance: random.Random) -> None:
    """Variables, parameters and the helper functions that the program itself calls."""
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef)} & _names(tree)
    own -= {"self", "main", *vars(builtins), *(n.arg for n in nodes if isinstance(n, ast.keyword))}
    own -= {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    new = {name: f"{_fresh(chance)}{number}" for number, name in enumerate(sorted(own))}
    for node in nodes:
        for part in ("id", "arg", "name"):
            if getattr(node, part, None) in new and not isinstance(node, ast.alias):
                setattr(node, part, new[getattr(node, part)])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]


def reorder(tree: ast.Module, chance: random.Random) -> None:
    """Swaps neighbouring functions, and assignments that do not depend on each other."""
    for block in _blocks(tree):
        for place in range(len(block) - 1):
            one, other = block[place : place + 2]
            if isinstance(one, ast.Assign) and isinstance(other, ast.Assign):
                free = not _names(one.targets[0]) & _names(other)
                free &= not _names(other.targets[0]) & _names(one)
                free &= not all("input" in _names(each) for each in (one, other))
            else:
                free = isinstance(one, ast.FunctionDef) and isinstance(other, ast.FunctionDef)
            if free and chance.random() < 0.8:
                block[place : place + 2] = other, one


def mirror(tree: ast.Module, chance: random.Random) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and all(type(op) in _MIRRORED for op in node.ops):
            node.left, *node.comparators = reversed([node.left, *node.comparators])
            node.ops = [_MIRRORED[type(op)]() for op in reversed(node.ops)]


def swap_branches(tree: ast.Module, chance: random.Random) -> None:
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.If) and node.orelse and chance.random() < 0.8:
            node.test = ast.UnaryOp(ast.Not(), node.test)
            node.body, node.orelse = node.orelse, node.body


def spell_out(tree: ast.Module, chance: random.Random) -> None:
    for block in _blocks(tree):
        for place, node in enumerate(block):
            if isinstance(node, ast.AugAssign):
                value = ast.BinOp(node.target, node.op, node.value)
                block[place] = ast.Assign([node.target], value, lineno=node.lineno)


def for_to_while(tree: ast.Module, chance: random.Random) -> None:
    for block in _blocks(tree):
        for loop in [node for node in block if isinstance(node, ast.For)]:
            if loop.orelse or any(isinstance(node, ast.Continue) for node in ast.walk(loop)):
                continue
            target, items = ast.unparse(loop.target), loop.iter
            bounds = [ast.unparse(each) for each in getattr(items, "args", ())]
            if ast.unparse(items).startswith("range(") and len(bounds) in (1, 2):
                start, stop = ["0", *bounds][-2:]
                text = f"{target} = {start}\nwhile {target} < {stop}:\n    {target} += 1"
            else:
                index, listed = _fresh(chance), _fresh(chance)
                text = (
                    f"{listed} = list({ast.unparse(items)})\n{index} = 0\n"
                    f"while {index} < len({listed}):\n"
                    f"    {target} = {listed}[{index}]\n    {index} += 1"
                )
            new = ast.parse(text).body
            assert isinstance(new[-1], ast.While)
            loop.body[:0] = new[-1].body[:-1]
            loop.body.append(new[-1].body[-1])
            new[-1].body = loop.body
            place = block.index(loop)
            block[place : place + 1] = new


def pad(tree: ast.Module, chance: random.Random) -> None:
    for block in _blocks(tree):
        for place in reversed(range(len(block))):
            if chance.random() < 0.3:
                text = chance.choice(_IDLE).format(name=_fresh(chance), number=chance.randrange(9))
                block[place:place] = ast.parse(text).body


def meddle(tree: ast.Module, chance: random.Random) -> None:
    """Beyond a disguise: new wording, prints of its own, and parts of expressions given names."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            node.value = node.value.upper()
    for block in _blocks(tree):
        for statement in list(block):
            inner = getattr(statement, "test" if isinstance(statement, ast.If) else "value", None)
            if isinstance(inner, ast.Call | ast.Compare | ast.BoolOp) and chance.random() < 0.3:
                name = chance.choice(("tmp", "res"))
                new = ast.parse(f"{name} = {ast.unparse(inner)}").body
                part = "test" if isinstance(statement, ast.If) else "value"
                setattr(statement, part, ast.Name(name, ast.Load()))
            elif chance.random() < 0.12:
                new = ast.parse(f"print('{_fresh(chance)}')").body
            else:
                continue
            place = block.index(statement)
            block[place:place] = new


def disguised(disguises: tuple[Disguise, ...], text: str, chance: random.Random) -> str:
    tree = ast.parse(text)
    for disguise in disguises:
        disguise(tree, chance)
    lines = []
    for line in ast.unparse(tree).split("\n"):
        if line.endswith(":") and chance.random() < 0.3:
            indent = line[: len(line) - len(line.lstrip())]
            lines += ["", f"{indent}# {chance.choice(_COMMENTS)}"]
        lines.append(line)
    return "\n".join(lines) + "\n"


_ALL = (rename, reorder, mirror, swap_branches, spell_out, for_to_while, pad)
COPIERS: dict[str, Callable[[str, random.Random], str]] = {
    "names, layout and comments": partial(disguised, (rename,)),
    "and order, comparisons and branches": partial(disguised, _ALL[:5]),
    "and loops": partial(disguised, (rename, for_to_while)),
    "and idle statements": partial(disguised, (rename, pad)),
    "all of these": partial(disguised, _ALL),
    "all of these, and real changes": partial(disguised, (meddle, *_ALL)),
}
