"""What a file defines, imports and mentions, by its syntax tree, even if it does not compile."""

import ast
from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from grader.source.fingerprints import without_bare_text
from grader.source.imports import modules_of
from grader.source.salvaging import TooDeepError, salvaged, tree_or_none
from grader.source.statements import DEFINITIONS, bound_names, nodes_in


class Outline(NamedTuple):
    # Equal for two files that differ only in comments and layout. Empty if there is no code.
    code: str
    # The same, for each top-level function or class that has a body of its own.
    written: Mapping[str, str]
    # The top-level functions and classes whose bodies only hold the place, as in a starter.
    empty: frozenset[str]
    variables: frozenset[str]  # that its top level assigns to
    # Other names that may be functions: methods, inner functions, and results of calls.
    bound: frozenset[str]
    imports: frozenset[str]  # top-level modules and packages
    taken: frozenset[str]  # the names that `from ... import` takes, "*" among them
    names: frozenset[str]  # every variable's and function's name that it uses
    attributes: frozenset[str]  # every name that follows a dot
    strings: frozenset[str]

    @property
    def mentioned(self) -> frozenset[str]:
        return self.names | self.attributes | self.taken


def outline(text: str) -> Outline:
    try:
        whole = tree_or_none(text)
        body = salvaged(text) if whole is None else whole
    except TooDeepError:
        whole, body = None, []
    parts = [nodes_in([statement]) for statement in body]
    nodes, codes = [node for part in parts for node in part], list(map(_code, parts))
    written, empty, variables, bound = {}, set(), set(), set()
    for statement, code in zip(body, codes, strict=True):
        value = getattr(statement, "value", None)
        if isinstance(statement, DEFINITIONS) and _only_holds_the_place(statement):
            empty.add(statement.name)
        elif isinstance(statement, DEFINITIONS):
            written[statement.name] = code
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            variables |= bound_names(statement)
            if isinstance(value, ast.Lambda):
                written |= dict.fromkeys(bound_names(statement), code)
            elif isinstance(value, ast.Name | ast.Attribute | ast.Call):
                bound |= bound_names(statement)
    for node in nodes:
        is_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
        if (is_lambda or isinstance(node, ast.FunctionDef)) and node not in body:
            bound |= bound_names(node)  # type: ignore[arg-type]
    return Outline(
        # A broken file must not pass for its mended copy, whose tree it may share.
        "".join(codes) if whole is not None else text.strip(),
        written,
        frozenset(empty - written.keys()),
        frozenset(variables),
        frozenset(bound),
        frozenset(name.partition(".")[0] for node in nodes for name in modules_of(node)) - {""},
        frozenset(a.name for node in nodes if isinstance(node, ast.ImportFrom) for a in node.names),
        frozenset(node.id for node in nodes if isinstance(node, ast.Name)),
        frozenset(node.attr for node in nodes if isinstance(node, ast.Attribute)),
        strings_in(nodes),
    )


def strings_in(nodes: Iterable[ast.AST]) -> frozenset[str]:
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return frozenset(value for value in values if isinstance(value, str))


def examples_in(text: str) -> str:
    """The code of a text's doctest examples."""
    import doctest

    try:
        return "".join(example.source for example in doctest.DocTestParser().get_examples(text))
    except ValueError:  # Its examples are badly laid out, and pytest will say so.
        return ""


def names_file(strings: Collection[str], name: str) -> bool:
    """Whether one of a program's strings is this name, or a path with it as a part."""
    return any(name in each.replace("\\", "/").split("/") for each in strings if name in each)


def _code(nodes: Sequence[ast.AST]) -> str:
    """Each node with its plain fields and the number of its children in each of the others.

    It does not recurse, as `ast.dump` does, so no program is too deep for it.
    """

    def plain(field: object) -> object:
        if isinstance(field, list):
            return list(map(plain, field))
        return isinstance(field, ast.AST) or (hex(field) if type(field) is int else field)

    fields = [plain(getattr(node, name, None)) for node in nodes for name in node._fields]
    return sha256(ascii([[type(node).__name__ for node in nodes], fields]).encode()).hexdigest()


def _only_holds_the_place(node: ast.stmt) -> bool:
    """A class with no methods counts as written if it has fields, as a dataclass does."""
    if isinstance(node, DEFINITIONS):
        body = without_bare_text(node.body)
        methods = [each for each in body if isinstance(each, ast.FunctionDef)]
        is_class = isinstance(node, ast.ClassDef)
        return all(
            (is_class or each not in methods) and _only_holds_the_place(each)
            for each in (is_class and methods) or body
        )
    if isinstance(node, ast.Raise):
        return getattr(getattr(node.exc, "func", node.exc), "id", "") == "NotImplementedError"
    if isinstance(node, ast.Return):
        return node.value is None or getattr(node.value, "value", 0) is None
    return isinstance(node, ast.Pass)
