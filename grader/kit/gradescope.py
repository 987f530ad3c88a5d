"""Builds Gradescope's zip: the engine, its libraries and the whole assignment."""

import json

from grader.ci.gradescope import fallback_results
from grader.kinds.loading import Assignment
from grader.kit.contents import assignment_files, needs_of, template
from grader.kit.packing import carried_libraries, engine_files, zipped
from grader.kit.student import LIBRARIES
from grader.run.carried import library_files


def gradescope_kit(assignment: Assignment) -> bytes:
    engine = engine_files(("kit", "pytest_plugin", "review")) | library_files("yaml", "pyyaml")
    for library in LIBRARIES:
        engine |= library_files(library)
    engine |= carried_libraries(assignment.suite)
    engine["start.py"] = template("gradescope_start.py").encode()
    scripts = {
        "setup.sh": template("setup.sh").encode(),
        "run_autograder": template("run_autograder.sh").encode(),
    }
    files = {
        **scripts,
        "needs.json": json.dumps(needs_of(assignment)).encode(),
        "fallback.json": json.dumps(fallback_results()).encode(),
        **assignment_files(assignment, "assignment"),
        **{f"engine/{name}": content for name, content in engine.items()},
    }
    return zipped(files, executable=scripts)
