"""The student's other files that a program imports."""

import sys

from grader.intake import names
from grader.intake.contents import Contents, Program, is_code


def imported_modules(program: Program, contents: Contents) -> dict[str, Program]:
    """The neighbours that it imports, directly or not, by module name."""
    if program.outline.imports <= sys.stdlib_module_names:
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
    found: dict[str, Program] = {}
    pending = [program]
    while pending:
        for name in sorted(pending.pop().outline.imports - sys.stdlib_module_names):
            if name in neighbours and name not in found and name != program.module:
                found[name] = neighbours[name]
                pending.append(neighbours[name])
    return found


def unusable_import(program: Program, contents: Contents) -> str | None:
    """Say why code that the student did hand in cannot be given to the program, if so."""
    modules = imported_modules(program, contents)
    imports = program.outline.imports.union(*(each.outline.imports for each in modules.values()))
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
