"""Carries code to another version of Python, as text or a syntax tree. Bytecode would not run.

A tree travels as a flat list, so that no depth is too much. Each node's children come before it.
"""

from __future__ import annotations

import _ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # A node's class, its plain fields, and for each other field the place or places in the list.
    Node = tuple[str, dict[str, Any], dict[str, Any]]


def flattened(tree: _ast.AST) -> list[Node]:
    nodes, flat = [tree], []

    def place(child: Any) -> int | None:
        if child is None:  # as for the key of `**more` in a dict
            return None
        nodes.append(child)
        return -len(nodes)

    for node in nodes:  # It grows as it goes.
        plain: dict[str, Any] = {}
        places: dict[str, Any] = {}
        for name in (*node._fields, *node._attributes):
            value = getattr(node, name, None)
            if isinstance(value, _ast.AST):
                places[name] = place(value)
            elif isinstance(value, list) and any(isinstance(each, _ast.AST) for each in value):
                places[name] = list(map(place, value))
            else:
                plain[name] = value
        flat.append((type(node).__name__, plain, places))
    return flat[::-1]


def compiled_again(source: str | list[Node], file: str, mode: str, flags: int) -> Any:
    whole: Any = source
    if not isinstance(source, str):
        nodes: list[Any] = [None] * len(source)
        for number, (kind, fields, places) in enumerate(source):
            for name, at in places.items():
                fields[name] = nodes[at] if type(at) is int else [n and nodes[n] for n in at]
            whole = nodes[number] = getattr(_ast, kind)(**fields)
    return compile(whole, file, mode, flags, dont_inherit=True, optimize=0)
