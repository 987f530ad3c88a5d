"""Mutants of a reference: small edits that a sound suite should notice."""

import ast
from typing import NamedTuple

from grader.source.edits import Editor
from grader.source.parsing import parse

_KINDS = ("comparison", "bound", "logic", "constant", "statement")


class Mutant(NamedTuple):
    number: int  # of the line
    line: str
    becomes: str
    text: str


def mutants(text: str) -> list[Mutant]:
    tree = ast.Module(parse(text)[0], [])
    seen = {ast.dump(tree)}
    found = []
    for edit in sorted(Editor(text).edits(tree), key=lambda edit: edit.start):
        if edit.kind not in _KINDS:
            continue
        mutated = edit.applied(text)
        try:
            shape = ast.dump(ast.Module(parse(mutated)[0], []))
        except SyntaxError:
            continue
        if shape not in seen:
            seen.add(shape)
            line, becomes = (" ".join(lines.split()) for lines in edit.lines(text))
            found.append(Mutant(edit.line, line, becomes, mutated))
    return found
