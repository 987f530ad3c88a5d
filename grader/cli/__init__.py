"""The command line. A command imports what it needs only when it runs, to start quickly."""


def main() -> None:
    from grader.cli.group import grader
    from grader.cli.running import run

    run(grader, "grader")
