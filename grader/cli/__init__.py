"""The command line. A command imports what it needs only when it runs, to start quickly."""

import gc

gc.set_threshold(100_000)  # Importing and grading make many objects, and next to no cycles.


def main() -> None:
    from grader.cli.group import grader
    from grader.cli.running import run

    run(grader, "grader")
