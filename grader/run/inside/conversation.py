"""Notes each screen of a conversation, and stops the program where it would wait for a person."""

from __future__ import annotations

from grader.run.inside.console import CONSOLE, running_lines
from grader.run.inside.folder import bounded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.run.inside.log import LogWriter
    from grader.run.inside.messages import Details, SentCase

BETWEEN_SCREENS = "\x1e"
MOST_SHOWN = 20_000  # characters of one screen


class Waiting(BaseException):
    """Unlike the end of the input, this is nothing that a program is meant to handle."""


class Screens:
    channel = "talk"

    def __init__(self, log: LogWriter, case: SentCase, is_alone: bool) -> None:
        """A program that could catch `Waiting` is given each case in a job of its own."""
        self.log, self.is_alone = log, is_alone
        self.is_script = case["steps"][0]["action"] == "script"
        self.lines_left = case["stdin"].count("\n")
        self.shown: list[str] = []
        self.lines: list[str] = []  # of the program, at which it read
        self.waits = False
        CONSOLE.listener = self.before_read

    def before_read(self, prompt: str, is_to_the_end: bool) -> None:
        if not self.waits:
            screen = self.log.collect("quiet") + CONSOLE.complaint + prompt
            self.shown.append(bounded(screen, MOST_SHOWN).replace(BETWEEN_SCREENS, ""))
            self.lines.append(str(next(iter(running_lines()), 0)))
            CONSOLE.complaint = ""
            self.waits = is_to_the_end or not self.lines_left
            self.lines_left -= 1
        if self.waits and self.is_alone:
            details: Details = {"end": True} if self.is_script else {"stop": "exited_early"}
            details |= {f"talk/{name}": text for name, text in self.captured(True).items()}
            self.log.report_stop(details)
            self.log.finish()
        if self.waits:
            raise Waiting

    def captured(self, is_last_step: bool) -> dict[str, str | None]:
        """The last screen is the step's output, unless the program waits."""
        CONSOLE.listener = None
        return {
            "screens": "".join(screen + BETWEEN_SCREENS for screen in self.shown),
            "lines": " ".join(self.lines),
            "complaint": None if self.waits else CONSOLE.complaint,
        }
