"""Reads a folder of NAME.in files as if each had been written as a case of the YAML."""

from pathlib import PurePosixPath

import yaml

from grader.assignment.bundle import inside_name
from grader.assignment.fields import Field

_ANSWERS = (".out", ".ans")
_HIDING = {"secret", "hidden"}


def is_folder(field: Field) -> bool:
    return field.kind == "str" and field.bundle.path(field.text().replace("\\", "/")).is_dir()


def is_hidden(name: str) -> bool:
    return not _HIDING.isdisjoint(name.lower().split("/")[:-1])


def cases_in_folder(field: Field) -> list[Field]:
    bundle, folder = field.bundle, inside_name(field.text())
    if not (folder and bundle.holds(folder)):
        field.fail(f"{field.text()} is not a folder inside the assignment's. Move the cases there.")
    paths = list(map(PurePosixPath, bundle.files_in(folder)))
    inputs = {path.with_suffix(""): path for path in paths if path.suffix.lower() == ".in"}
    answers = {path.with_suffix(""): path for path in paths if path.suffix.lower() in _ANSWERS}
    if not inputs:
        field.fail(f"there is no NAME.in file in {bundle.path(folder)}. Add one for each case.")
    for stem in sorted(answers.keys() - inputs.keys()):
        field.fail(f"{answers[stem]} has no {stem.name}.in beside it. Add that, even if empty.")
    cases = []
    for stem, path in inputs.items():
        case = {
            "name": str(stem.relative_to(folder)),
            "stdin": bundle.read(str(path)),
            "hidden": is_hidden(str(path)),
        }
        if stem in answers:
            case["prints"] = bundle.read(str(answers[stem]))
        node = yaml.representer.SafeRepresenter().represent_data(case)
        for each in (node, *(part for pair in node.value for part in pair)):
            each.start_mark = yaml.Mark(str(path), 0, 0, 0, None, 0)
        cases.append(Field(node, bundle, str(path), "the case"))
    return cases
