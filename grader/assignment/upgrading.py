"""Turns an assignment of format 1 into one of format 2, as it is read.

Format 2 has every key of format 1, so only what format 1 left unsaid has to be spelt out.
"""

import ast
from pathlib import PurePosixPath

import yaml

from grader.assignment.bundle import REFERENCE_FOLDER
from grader.assignment.fields import Field
from grader.source.outline import outline, strings_in
from grader.source.salvaging import salvaged
from grader.source.steps import plain_arguments

FORMAT = 2
_TAG = "tag:yaml.org,2002:"


def upgrade(root: Field) -> None:
    """It changes the YAML in memory, so every value keeps its line for messages."""
    keys = root.entries()
    version = keys["format"].integer() if "format" in keys else 1
    if version not in (1, FORMAT):
        keys["format"].fail("this grader reads formats 1 and 2 only. Upgrade grader.")
    for problem in keys["problems"].items() if version == 1 and "problems" in keys else ():
        own = problem.entries()
        if "function" in own and "arguments" not in own:
            _put(problem, "arguments", "as-reference")
        if "cases" in own:
            cases = own["cases"].items_here_or_in_file()
            for case in cases if "function" in own else ():
                _upgrade_case(case.entries(), own["function"].text())
        if not own.keys() & {"supplied", "reference_files"} and (files := _files_read(problem)):
            _put(problem, "reference_files", files)


def _upgrade_case(case: dict[str, Field], function: str) -> None:
    """Its `call` gave only the arguments, whichever function it named, and "(1" was just text."""
    pending = [case["args"]] if "args" in case else []
    for field in pending:  # It grows as it goes.
        pending += field.items() if field.kind == "seq" else ()
        if isinstance(field.node, yaml.ScalarNode) and field.node.value.startswith("("):
            field.node.style = '"'
    try:
        call = ast.parse(case["call"].text().strip(), mode="eval").body
    except (KeyError, SyntaxError):
        return  # The reader names any mistake.
    if isinstance(call, ast.Call) and plain_arguments(ast.unparse(call)) is not None:
        call.func = ast.Name(function)
        case["call"].node.value = ast.unparse(call)


def _files_read(problem: Field) -> list[str]:
    """Its reference could read the assignment's files, which students' programs never got."""
    own, bundle = problem.entries(), problem.bundle
    name = f"{REFERENCE_FOLDER}/{own['id'].text()}.py" if "id" in own else ""
    name = own["reference"].file_name() if "reference" in own else name
    texts = [bundle.read(name)] if bundle.has(name) else []
    imports = (module for text in texts for module in outline(text).imports)
    helpers = [f"{folder}{each}.py" for each in imports for folder in ("", f"{REFERENCE_FOLDER}/")]
    texts += [bundle.read(helper) for helper in helpers if bundle.has(helper)]
    nodes = [node for text in texts for top in salvaged(text) for node in ast.walk(top)]
    # A file that it writes is what a trial run has left behind.
    written = (node.args[0] for node in nodes if isinstance(node, ast.Call) and _writes(node))
    strings = strings_in(nodes) - strings_in(written)
    # A name may be put together as the program runs, so its ending or its folder will do.
    parts = {part for text in strings for part in text.replace("\\", "/").split("/")} - {""}
    paths = map(PurePosixPath, bundle.other_files() if parts else ())
    return [str(path) for path in paths if not parts.isdisjoint((*path.parts, path.suffix))]


def _writes(call: ast.Call) -> bool:
    modes = strings_in([*call.args[1:2], *(k.value for k in call.keywords if k.arg == "mode")])
    is_open = getattr(call.func, "id", "") == "open" and call.args
    return bool(is_open) and any(mode[:1] in ("w", "a", "x") for mode in modes)


def _put(mapping: Field, key: str, value: str | list[str]) -> None:
    mark = mapping.node.start_mark

    def node(content: str | list[str]) -> yaml.Node:
        if isinstance(content, str):
            return yaml.ScalarNode(f"{_TAG}str", content, mark)
        return yaml.SequenceNode(f"{_TAG}seq", list(map(node, content)), mark)

    mapping.node.value.append((node(key), node(value)))
