"""Reads the keys that give programs something of the course's: files, a prelude, or tests."""

from grader.assignment.bundle import REFERENCE_FOLDER, SPEC_FILE, inside_name
from grader.assignment.case_folders import is_folder, is_hidden
from grader.assignment.fields import Field
from grader.assignment.finding_tests import find_tests
from grader.assignment.schema import Keys
from grader.assignment.spec import TestFile, TestsFor
from grader.cases import Files
from grader.source.parsing import parse

_PRIVATE = (SPEC_FILE, REFERENCE_FOLDER, "solutions")
_NOT_WITH_TESTS = ("cases", "random", "generator", "boxes", "compare", "same", "arguments")


def _inside(field: Field) -> str:
    name, bundle = inside_name(field.text()), field.bundle
    if not (name and bundle.holds(name)):
        field.fail(f"{field.text()} lies outside the assignment's folder. Move it inside.")
    if not bundle.path(name).exists():
        field.fail(f"there is no file {bundle.path(name)}. Put it there, or correct the name.")
    return name


def read_supplied(keys: Keys, reference: str) -> Files:
    files = {}
    secret, bundle = {reference}, keys.field.bundle
    if "hidden_tests" in keys:
        secret.update(bundle.files_in(_inside(keys.fields["hidden_tests"])))
    if "cases" in keys and is_folder(keys.fields["cases"]):
        secret.update(filter(is_hidden, bundle.files_in(_inside(keys.fields["cases"]))))
    for field in keys.fields["supplied"].one_or_items() if "supplied" in keys else ():
        for name in field.bundle.files_in(_inside(field)):
            if name in secret or name.partition("/")[0] in _PRIVATE:
                field.fail(
                    f"students get every supplied file, and they must not get {name}. "
                    "Supply no solution, and no hidden test."
                )
            if not field.bundle.holds(name):
                field.fail(f"{name} is a link that leaves the assignment's folder. Copy it inside.")
            files[name] = field.bundle.read_bytes(name)
    return tuple(files.items())


def read_reference_paths(keys: Keys) -> tuple[str, ...]:
    fields = keys.fields["reference_files"].one_or_items() if "reference_files" in keys else ()
    return tuple(name for field in fields for name in field.bundle.files_in(_inside(field)))


def read_prelude(keys: Keys) -> str:
    if "prelude" not in keys:
        return ""
    try:
        parse(keys["prelude"])
    except SyntaxError as error:
        message = f'"prelude" does not compile: {error.msg}. Write it as in a Python file.'
        keys.fields["prelude"].fail(message, error.lineno or 1)
    return str(keys["prelude"])


def read_tests(keys: Keys) -> tuple[TestFile, ...]:
    given = [key for key in ("tests", "hidden_tests", "tests_for") if key in keys]
    for key in (*_NOT_WITH_TESTS, *(given[:-1] if "tests_for" in keys else ())) if given else ():
        if key in keys:
            keys.fields[key].fail(
                f'"{key}" cannot go with "{given[-1]}". Remove it, or give it to a second problem '
                'with the same "file" and "reference".'
            )
    files: list[TestFile] = []
    others = {keys["reference"]}
    for key in ("hidden_tests", "tests"):
        if field := keys.fields.get(key):
            files[:0] = find_tests(field, _inside(field), key != "tests", others)
            others.update(field.bundle.files_in(_inside(field)))
    return tuple(files)


def read_tests_for(keys: Keys) -> TestsFor | None:
    if "tests_for" not in keys:
        if "public_module" in keys:
            keys.fields["public_module"].fail('"public_module" goes with "tests_for".')
        return None
    module = keys["tests_for"].removesuffix(".py")
    if not module.isidentifier():
        keys.fields["tests_for"].fail(
            '"tests_for" is the name of a module\'s file, such as fuel.py.'
        )
    return TestsFor(module, bool(keys["public_module"]))
