"""The student's other files that a program imports."""

import sys
from collections.abc import Iterable

from grader.intake import names
from grader.intake.contents import CodeFile, Contents, is_code
from grader.source.imports import KNOWN_LIBRARIES

_ALREADY_LOADED = ("abc", "codecs", "io", "os", "site", "stat")  # before any script starts


def imported_modules(program: CodeFile, contents: Contents) -> dict[str, CodeFile]:
    """The neighbours that it imports, directly or not, by module name."""
    if not program.outline.imports:
        return {}
    # An earlier copy lies in its attempt's folder, and the files that were not replaced do not.
    folders = [program.folder[1:], program.folder] if program.superseded else [program.folder]
    beside = [
        (each.module, each)
        for folder in folders
        for each in contents.programs
        if each.module and each.folder == folder and each is not program
    ]
    # An LMS may have renamed helpers.py to helpers-1.py; the exact name comes first.
    neighbours = {names.original_stem(module): each for module, each in beside} | dict(beside)
    found: dict[str, CodeFile] = {}
    pending = [program]
    while pending:
        importer = pending.pop()
        for name in sorted(importer.outline.imports & neighbours.keys() - found.keys()):
            # An old exercise that happens to be called random.py is not what `import random` means.
            is_meant = name not in sys.stdlib_module_names or _uses(importer, neighbours[name])
            if is_meant and name != program.module and name not in sys.builtin_module_names:
                found[name] = neighbours[name]
                pending.append(neighbours[name])
    return found


def _uses(importer: CodeFile, module: CodeFile) -> bool:
    """Whether it takes from a module a name that this module's own file defines."""
    ours, theirs = importer.outline, module.outline
    used = ours.attributes | ours.taken | (ours.names if "*" in ours.taken else set())
    return not used.isdisjoint([*theirs.written, *theirs.empty, *theirs.variables])


def name_clash(program: CodeFile) -> str | None:
    name = program.module or ""
    is_standard = name in sys.stdlib_module_names - {*sys.builtin_module_names, *_ALREADY_LOADED}
    if name in program.outline.imports and (is_standard or name in KNOWN_LIBRARIES):
        return (
            f"Under the name {name}.py, Python cannot run this file: `import {name}` finds the "
            "file itself, and not the library. It was graded under another name. Rename it."
        )
    return None


def unusable_import(program: CodeFile, contents: Contents, supplied: Iterable[str]) -> str | None:
    """Say why code that the student did hand in cannot be given to the program, if so."""
    modules = imported_modules(program, contents)
    imports = program.outline.imports.union(*(each.outline.imports for each in modules.values()))
    imports -= {path.partition("/")[0].removesuffix(".py") for path in supplied}
    for name in sorted(imports - sys.stdlib_module_names - modules.keys()):
        for other in contents.others:
            if other.entry.path == (*program.folder, f"{name}.py") and is_code(other.entry):
                return f"{program.name} imports {name}, but {other.description}."
        if (*program.folder, name) in contents.folders:
            return (
                f"{program.name} imports from the folder {name}, "
                "but only the files beside a program are run with it."
            )
    return None
