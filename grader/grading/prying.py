"""Ways to reach the instructor's tests that Python tells no watcher of, so the code is read."""

import ast
from collections.abc import Iterator, Sequence

from grader.run.inside.operands import WATCHER
from grader.run.program import Program
from grader.source.outline import outline
from grader.source.reach import Roots, reached_statements
from grader.source.salvaging import salvaged
from grader.source.statements import nodes_in

_INNARDS = {"__globals__", "__closure__", "__subclasses__", "f_back", "f_locals", "co_consts"}
_INNER_MODULES = {"_pytest", "pluggy", "grader", "ctypes"}
_FRAMEWORKS = {"pytest", "unittest", "doctest"}


def prying(program: Program, roots: Roots) -> Iterator[str]:
    """What it uses. Its own tests may use a framework, but its answer has no need of one."""
    names = set(roots.names)
    for text in (program.text, *dict(program.helpers).values()):
        found = outline(text)
        yield from sorted((found.attributes | found.strings) & {*_INNARDS, WATCHER})
        if found.names & (found.taken | _INNER_MODULES):  # An editor may add an unused import.
            yield from sorted(found.imports & _INNER_MODULES)
        yield from _frameworks_in(reached_statements(salvaged(text), Roots(names, False)))
        names |= found.mentioned


def _frameworks_in(statements: Sequence[ast.stmt]) -> Iterator[str]:
    """Code that runs during a test could change the framework, and undo that before the end."""
    nodes = nodes_in(statements)
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                module = (getattr(node, "module", "") or alias.name).partition(".")[0]
                bound = "TestCase" if alias.name == "*" else alias.asname or alias.name
                if module in _FRAMEWORKS and bound.partition(".")[0] in used:
                    yield f"{module} outside its own tests"
        elif isinstance(node, ast.Attribute) and node.attr == "modules":
            yield from ["sys.modules"] * ("sys" in used)
        elif isinstance(node, ast.Call) and node.args:
            function = getattr(node.func, "id", "") or getattr(node.func, "attr", "")
            name = node.args[0]
            is_plain = isinstance(name, ast.Constant) and not str(name.value).startswith(
                tuple(_FRAMEWORKS)
            )
            if function in ("__import__", "import_module") and not is_plain:
                yield function
