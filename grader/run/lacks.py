"""What a program needed, and did not find, in a Python that runs in WebAssembly."""

import ast
import re
import sys
from collections.abc import Collection
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec

from grader.run.policy import WAYS_OUT, package_folders
from grader.source.imports import KNOWN_LIBRARIES, imported, unused_imports

_NOTED = re.compile(rb"^#lacks ([\w ]{1,80})$", re.MULTILINE)
_NO_MODULE = re.compile(rb"No module named '(\w{1,80})'")
# These have parts that depend on the system or the version, and importing them does nothing.
_VARYING = rb"(ast|configparser|inspect|locale|os|select|signal|socket|sys|time|unittest)"
_NO_NAME = (
    re.compile(rb"module '%s' has no attribute '(\w{1,80})'" % _VARYING),
    re.compile(rb"cannot import name (?='\w+' from '%s')'(\w{1,80})'" % _VARYING),
)
# Python 3.12 dropped `assertEquals` and other old names for a test's methods.
_NO_ASSERTION = re.compile(rb"object has no attribute '((?:assert|fail)\w{1,40})'")
# What Python says only there, where a C integer has 32 bits and many calls do nothing.
_SAID = {
    "system": re.compile(rb"\[Errno (52|58|138)\]"),
    "integers": re.compile(
        rb"too large to convert to C (ssize_t|long)\b|an index-sized integer|<= sys\.maxsize"
    ),
    "stack": re.compile(rb"Stack overflow \(used "),
}
_NEEDS = {
    "threads": "threads",
    "stack": "a deeper stack",
    "files": "a quick way to open thousands of files",
    "integers": "a length or an index above 32 bits",
    "system": "a part of the operating system",
}


def lacks_in(log: bytes) -> frozenset[str]:
    names = {tuple(map(bytes.decode, found)) for each in _NO_NAME for found in each.findall(log)}
    methods = set(map(bytes.decode, _NO_ASSERTION.findall(log)))
    return frozenset(
        (
            *(
                f"name {name}"
                for name in methods
                if hasattr(import_module("unittest").TestCase, name)
            ),
            *(what.decode() for what in _NOTED.findall(log)),
            *(f"module {name.decode()}" for name in _NO_MODULE.findall(log)),
            *(f"name {m}.{name}" for m, name in names if hasattr(import_module(m), name)),
            *(what for what, words in _SAID.items() if words.search(log)),
        )
    )


def modules_among(lacks: Collection[str], text: str) -> list[str]:
    """But for those that the program never uses. The harness passes over such an import."""
    modules = {what.removeprefix("module ") for what in lacks if what.startswith("module ")}
    try:
        statements = ast.parse(text).body if modules else []
        unused = unused_imports(statements, text, ())
    except SyntaxError:
        return sorted(modules)
    used = (node for each in statements if each not in unused for node in ast.walk(each))
    never_used = imported(unused) - imported(used)
    return sorted(name for name in modules if never_used.isdisjoint({name, name.lstrip("_")}))


def _exists(module: str) -> bool:
    """Outside the sandbox. A misspelt name is the program's own mistake, anywhere."""
    if module in sys.stdlib_module_names:
        return bool(find_spec(module))
    is_installed = module != "grader" and PathFinder.find_spec(module, list(package_folders()))
    return module in KNOWN_LIBRARIES or bool(is_installed)


def beyond_the_sandbox(lacks: Collection[str], text: str) -> str | None:
    """The rest of a sentence about the program, if it needed what the sandbox does not have."""
    needs = [name.lstrip("_") for name in modules_among(lacks, text) if _exists(name)]
    needs += sorted(what.removeprefix("name ") for what in lacks if what.startswith("name "))
    needs += [need for what, need in _NEEDS.items() if what in lacks]
    said = f"needs {' and '.join(needs[:3])}, which the WebAssembly sandbox does not have."
    return f"{said} {WAYS_OUT}" if needs else None
