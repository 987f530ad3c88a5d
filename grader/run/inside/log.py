"""Writes the job's log, which is all that the grader learns of a program.

Each observation is a line: the tagged value, the tagged arguments if they changed, and a list of
any other details, with tabs between. A line that starts with `#` is about the job itself.
"""

from __future__ import annotations

from grader.run.inside.errors import describe_error, is_from_the_program
from grader.tagging import TOO_LARGE, quoted, tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from grader.run.inside.messages import Details, Host

_COSTLY = ("memory", "output_limit", "steps", "timeout")


class LogWriter:
    def __init__(self, host: Host, namespace: dict[str, Any]) -> None:
        """`namespace` is the program's. It is cleared when a last report needs the room."""
        self.host, self.namespace = host, namespace
        self.loading_seconds = 0.0
        self.longest = 0.0  # the seconds that the slowest case took
        self.characters = 0
        self.was_plain = False  # whether the latest step only gave a value
        self.pieces: list[tuple[str, str]] = []  # what was printed, each with its part's role

    def finish(self) -> None:
        self.host.emit(f"#done {int(self.loading_seconds * 1000)} {int(self.longest * 1000)}")
        self.host.leave()

    def report(self, value: str, after: str, details: Details) -> None:
        line = f"{value}\t{after}\t"
        self.was_plain = not details
        if details:
            line += ",".join(
                f"[{quoted(key)},{quoted(part) if type(part) is str else tag(part)}]"
                for key, part in details.items()
            )
        self.characters += len(line)
        self.host.emit(line)
        if value == TOO_LARGE or details.get("stop") in _COSTLY:
            self.finish()

    def report_stop(self, details: Details) -> None:
        self.report("", "", details)

    def guarded(self, chore: Callable[..., Any], *args: Any) -> Any:
        """Do the harness's own work. An error in it must never pass for the program's."""
        try:
            return chore(*args)
        except Exception as error:
            details = describe_error(error, with_variables=False)
            if is_from_the_program(details) or isinstance(error, MemoryError | RecursionError):
                self.namespace.clear()  # The program left no room, or one of its objects raised.
                self.report_stop(details)
                self.finish()
            self.break_down(error)

    def break_down(self, error: BaseException) -> None:
        import traceback

        self.host.emit("#broken " + quoted("".join(traceback.format_exception(error))[-2000:]))
        self.host.leave()

    def collect(self, role: str) -> str:
        printed, is_too_much = self.host.take_output()
        if is_too_much:
            self.report_stop({"stop": "output_limit", "printed": printed})
        if printed and role != "quiet":
            self.pieces.append((role, printed))
        return printed
