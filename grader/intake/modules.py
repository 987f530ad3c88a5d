"""The student's other files that a program imports."""

import re
import sys
from collections.abc import Iterable

from grader.intake import names
from grader.intake.contents import CodeFile, Contents, is_code
from grader.source.imports import KNOWN_LIBRARIES
from grader.source.outline import Outline, names_file

_ALREADY_LOADED = ("abc", "codecs", "io", "os", "site", "stat")  # before any script starts
_ABOVE = frozenset({"..", "../", "parent", "parents", "pardir"})  # ways to name the folder above
_IMPORTERS = frozenset({"import_module", "__import__", "run_module"})
_FILE_RUNNERS = frozenset({"exec", "run_path", "spec_from_file_location", "SourceFileLoader"})


def names_imported(program: Outline) -> set[str]:
    """By a statement, or by a name that it gives to `importlib`, `runpy` or `exec`."""
    is_dynamic = not program.mentioned.isdisjoint(_IMPORTERS | _FILE_RUNNERS)
    words = (re.findall(r"\w+", text) for text in program.strings if is_dynamic)
    return set(program.imports).union(*words)


def imported_modules(program: CodeFile, contents: Contents) -> dict[str, CodeFile]:
    """The student's other files that it imports, directly or not, by module name."""
    if not names_imported(program.outline) and program.outline.mentioned.isdisjoint(_IMPORTERS):
        return {}
    within_reach = _within_reach(program, contents)
    found: dict[str, CodeFile] = {}
    pending = [program]
    while pending:
        importer = pending.pop()
        wanted = names_imported(importer.outline)
        if _IMPORTERS & importer.outline.mentioned and wanted.isdisjoint(within_reach):
            wanted |= within_reach.keys()  # It works the name out as it runs.
        for name, module in sorted(within_reach.items(), key=lambda each: each[0]):
            # All of a package comes along, since its files may import one another as `.name`.
            top = name.partition(".")[0]
            if (
                top not in wanted
                or name in found
                or top in (program.module, *sys.builtin_module_names)
            ):
                continue
            # An old exercise that happens to be called random.py is not what `import random` means.
            if top not in sys.stdlib_module_names or _uses(importer, module):
                found[name] = module
                pending.append(module)
    return found


def _within_reach(program: CodeFile, contents: Contents) -> dict[str, CodeFile]:
    # An earlier copy lies in its attempt's folder, and the files that were not replaced do not.
    folders = [program.folder[1:], program.folder] if program.superseded else [program.folder]
    others = [each for each in contents.programs if each.module and each is not program]
    if "path" in program.outline.attributes | program.outline.taken:  # as in `sys.path.append`
        named = (
            e.folder
            for e in others
            if e.folder and names_file(program.outline.strings, e.folder[-1])
        )
        above = [program.folder[:-1]] * bool(
            _ABOVE & {*program.outline.strings, *program.outline.attributes}
        )
        folders = [*above, *sorted(set(named)), *folders]
    beside = {}
    for folder in folders:
        for each in others:
            parts = (
                *each.folder[len(folder) :],
                *[each.module or ""] * (each.module != "__init__"),
            )
            if (
                parts
                and each.folder[: len(folder)] == folder
                and all(map(str.isidentifier, parts[:-1]))
            ):
                beside[".".join(parts)] = each
    # An LMS may have renamed helpers.py to helpers-1.py; the exact name comes first.
    return {
        names.original_stem(name): each for name, each in beside.items() if "." not in name
    } | beside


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
            path = other.entry.path[: len(program.folder) + 1]
            if path in ((*program.folder, f"{name}.py"), (*program.folder, name)) and is_code(
                other.entry
            ):
                return f"{program.name} imports {name}, but {other.description}."
    return None
