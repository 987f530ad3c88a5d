"""Takes hidden tests out of a file that also holds visible ones, with all that only they use."""

import ast
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from grader.cases import Files
from grader.source.outline import names_file, outline
from grader.source.salvaging import salvaged
from grader.source.statements import DEFINITIONS, bound_names, nodes_in
from grader.text import text_of

_ALWAYS_LOADED = ("conftest.py", "__init__.py")


def without_tests(text: str, hidden: Collection[str], visible: Collection[str]) -> str | None:
    """Tests are named as `Class::test_name`. None if a hidden one has no `def` of its own here."""
    tree = ast.parse(text)
    classes = [each for each in tree.body if isinstance(each, ast.ClassDef)]
    named = [(each.name, each) for each in tree.body if isinstance(each, DEFINITIONS)]
    for owner in classes:
        named += [(f"{owner.name}::{s.name}", s) for s in owner.body if isinstance(s, DEFINITIONS)]
    if not dict(named).keys() >= set(hidden):
        return None
    gone: set[ast.AST] = {node for name, node in named if name in hidden}
    outer = [*tree.body, *(statement for owner in classes for statement in owner.body)]
    made = {s: _made_by(s, s in outer) for s in ast.walk(tree) if isinstance(s, ast.stmt)}
    needed = {part for name in visible for part in name.split("::")}
    suspects = [name.partition("::")[0] for name in hidden]
    suspects += [name for node in gone for name in _used(node, ())]
    for name in suspects:  # It grows as it goes.
        own = {statement for statement in made.keys() - gone if name in made[statement]}
        names = {each for statement in own for each in made[statement]}
        if own and names.isdisjoint({*needed, *_used(tree, gone | own)}):
            gone |= own
            suspects += [name for node in own for name in _used(node, ())]

    class Remover(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return ast.Pass() if node in gone else self.generic_visit(node)

    # This drops the comments too, which may speak of what is hidden.
    return ast.unparse(Remover().visit(tree)) + "\n"


def _made_by(statement: ast.stmt, is_outer: bool) -> set[str]:
    """The names that it defines or fills. Inside a function, only attributes outlast it."""
    targets = list(getattr(statement, "targets", ()))
    if not is_outer:
        return {target.attr for target in targets if isinstance(target, ast.Attribute)}
    called = getattr(statement.value, "func", None) if isinstance(statement, ast.Expr) else None
    if getattr(called, "attr", "") in ("append", "extend", "update", "add"):
        targets.append(called)
    filled = (getattr(each, "value", None) for each in targets)
    return {*bound_names(statement), *(each.id for each in filled if isinstance(each, ast.Name))}


def _used(node: ast.AST, without: Collection[ast.AST]) -> Iterator[str]:
    if node in without:
        return
    if isinstance(node, ast.arg):  # It may name a fixture.
        yield node.arg
    elif isinstance(node, ast.Name | ast.Attribute):
        yield node.id if isinstance(node, ast.Name) else node.attr
    for child in ast.iter_child_nodes(node):
        yield from _used(child, without)


def files_named_by(text: str, files: Files) -> Files:
    """Those that it imports or names, and so on from them. Others may hold a hidden answer."""
    kept = {name: data for name, data in files if PurePosixPath(name).name in _ALWAYS_LOADED}
    texts = [text, *map(text_of, kept.values())]
    for each in texts:  # It grows as it goes.
        found = outline(each)
        nodes = nodes_in(salvaged(each))
        modules = {part for node in nodes for part in _module_parts(node)}
        for name, data in files:
            path = PurePosixPath(name)
            is_imported = path.suffix == ".py" and path.stem in modules
            if name not in kept and (is_imported or names_file(found.strings, path.name)):
                kept[name] = data
                texts += [text_of(data)] if path.suffix == ".py" else []
    return tuple(kept.items())


def _module_parts(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        return (node.module or "").split(".")
    return node.name.split(".") if isinstance(node, ast.alias) else []
