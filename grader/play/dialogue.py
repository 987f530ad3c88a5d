"""Lets a `talk` hook hold a conversation with a program, although nothing joins the two.

A case fixes all that a program does, so running it again with one more line of input gives the
next screen. A hook that needs a screen which is not known yet is stopped, and is started again
once it is. So all of a problem's conversations can take their next turn in one process.
"""

import ast
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random

from grader.assignment.bundle import Bundle
from grader.assignment.spec import Hook
from grader.cases import Case
from grader.results import Exchange
from grader.run.inside.conversation import BETWEEN_SCREENS
from grader.run.observations import UNRUN, Observation, Run
from grader.run.program import Program
from grader.run.session import Session
from grader.source.salvaging import salvaged
from grader.suite.hooks import objection
from grader.values import shortened, shown

MOST_TURNS = 200
MOST_KEPT = 3000  # characters of each screen in a transcript


@dataclass
class Screen:
    """What is shown after some typed lines, with the run that showed it."""

    text: str
    case: Case
    seen: Observation
    is_last: bool = False
    is_pause: bool = False  # whether the program will not use what is typed next
    after: dict[str, "Screen"] = field(default_factory=dict)  # by the line that is typed

    @property
    def has_crashed(self) -> bool:
        return self.is_last and self.seen.stop not in (None, "exited_early")


class _Unknown(BaseException):
    """Stops a hook that needs the screen which these lines lead to."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = list(lines)


class _Crashed(BaseException):
    """Stops a hook whose program has crashed, or has reached a limit."""


class Terminal:
    """The `program` that a hook is given."""

    def __init__(self, first: Screen) -> None:
        self._screens = [first]
        self._typed: list[str] = []

    @property
    def screen(self) -> str:
        return self._screens[-1].text

    @property
    def ended(self) -> bool:
        """A last "Press Enter to close" is a harmless habit, and counts as the end."""
        if not self._screens[-1].is_pause:
            return self._screens[-1].is_last
        after = self._after("")
        return after.is_last and not (after.has_crashed or after.text.strip())

    def type(self, value: object = "") -> str:
        line = str(value)
        if "\n" in line or "\r" in line:
            raise ValueError("type() takes one line, without its end")
        if self._screens[-1].is_last:
            raise AssertionError(f"The program ended before {shown(line, 60)} could be typed.")
        if len(self._typed) == MOST_TURNS:
            raise AssertionError(f"The program was still asking after {MOST_TURNS} typed lines.")
        self._screens.append(self._after(line))
        self._typed.append(line)
        if self._screens[-1].has_crashed:
            raise _Crashed
        return self.screen

    def _after(self, line: str) -> Screen:
        if line not in self._screens[-1].after:
            raise _Unknown([*self._typed, line])
        return self._screens[-1].after[line]


class Dialogue:
    """One conversation. It is over once it wants no more screens."""

    def __init__(self, bundle: Bundle, case: Case) -> None:
        self.bundle, self.case = bundle, case
        self.start: dict[str, Screen] = {}  # It holds the first screen, under "".
        self.wanted: list[str] | None = []
        self.screens: list[Screen] = []
        self.typed: list[str] = []
        self.objection = ""
        self.error: Exception | None = None  # of the hook's own

    @property
    def is_cut_short(self) -> bool:
        return self.wanted is not None

    @property
    def transcript(self) -> list[Exchange]:
        return [
            {"shown": shortened(screen.text, MOST_KEPT), "typed": line}
            for screen, line in zip_longest(self.screens, self.typed)
        ]

    def next_case(self, is_guessing: bool) -> Case:
        """One run gives many screens, if the lines that will be typed next are guessed rightly."""
        lines = self.wanted or []
        if is_guessing:  # They may be what the reference was given, or else more of the same.
            lines = lines + (lines_of(self.case)[len(lines) :] or lines[-1:] * len(lines))
        stdin = "".join(f"{line}\n" for line in lines[:MOST_TURNS])
        return self.case._replace(setting=self.case.setting._replace(stdin=stdin))

    def learn(self, case: Case, seen: Observation, pause_lines: frozenset[int]) -> None:
        lines, screens, known = (
            ["", *lines_of(case)],
            screens_of(case, seen, pause_lines),
            self.start,
        )
        if not has_screens(seen):  # It was stopped from outside, so after the last of the lines.
            for line in lines[:-1]:
                known = known[line].after
            lines = lines[-1:]
        for line, screen in zip(lines, screens, strict=False):
            known = known.setdefault(line, screen).after
        self.play()

    def play(self) -> None:
        assert self.case.talk
        hook = self.bundle.function(Hook(self.case.talk.file, self.case.talk.function))
        assert hook
        terminal, before = Terminal(self.start[""]), self.wanted or []
        self.screens, self.typed, self.wanted = terminal._screens, terminal._typed, None
        if self.screens[0].has_crashed:
            return
        # Seeded as the program is, it would draw the program's own numbers.
        rng = Random(f"talk {self.case.setting.seed}")
        try:
            self.objection = objection(self.bundle, hook, terminal, rng)
        except _Unknown as unknown:
            typed = before[:-1] if before[-1:] == [""] else before  # `ended` may have tried Enter.
            if unknown.lines == before:
                self.objection = "The program should read its input one line at a time."
            elif unknown.lines[: len(typed)] != typed:
                self.error = RuntimeError("it types other lines each time. Draw only from rng")
            else:
                self.wanted = unknown.lines
        except _Crashed:
            pass  # The last screen says so.
        except Exception as error:
            self.error = error


def lines_of(case: Case) -> list[str]:
    return case.setting.stdin.split("\n")[:-1]


def has_screens(seen: Observation) -> bool:
    return "talk/screens" in dict(seen.captured)


def screens_of(case: Case, seen: Observation, pause_lines: frozenset[int]) -> list[Screen]:
    parts = dict(seen.captured)
    texts = (parts.get("talk/screens") or "").split(BETWEEN_SCREENS)[:-1]
    pauses = {str(line) for line in pause_lines}
    screens = [
        Screen(text, case, seen, is_pause=line in pauses)
        for text, line in zip(texts, (parts.get("talk/lines") or "").split(), strict=False)
    ]
    complaint = parts.get("talk/complaint", "")
    if complaint is None and screens:
        return screens
    text = seen.compared_output + (complaint or "")
    if seen.stop == "exited_early" and seen.error and seen.error.message not in text:
        text += seen.error.message + "\n"
    return [*screens, Screen(text, case, seen, is_last=True)]


def for_talking(program: Program) -> Program:
    """A program that catches everything cannot be stopped at a read but by ending its process."""
    statements = [*program.statements, *(s for _, t in program.helpers for s in salvaged(t))]
    catches = any(
        (isinstance(node, ast.ExceptHandler) and node.type is None)
        or getattr(node, "id", "") == "BaseException"
        or getattr(node, "finalbody", None)
        for statement in statements
        for node in ast.walk(statement)
    )
    return program._replace(is_self_contained=False) if catches else program


def converse(session: Session, bundle: Bundle, cases: Sequence[Case]) -> list[Dialogue]:
    """Each goes on to its end, unless the session's limits cut it short."""
    dialogues = [Dialogue(bundle, case) for case in cases]
    # A guess may make a right program hang, which must cost it nothing.
    spare = copy(session)
    spare.timeouts = 1
    guesser: Session | None = spare
    while session.timeouts > 0 and session.seconds > 0:
        going = [each for each in dialogues if each.wanted is not None]
        if not going:
            break
        asked = [each.next_case(guesser is not None) for each in going]
        runs: list[Run] = guesser.run(asked) if guesser else session.run_all(asked)
        if guesser and not all(has_screens(run[-1]) for run in runs):
            guesser = None
            continue
        for dialogue, case, run in zip(going, asked, runs, strict=True):
            if run is not UNRUN and session.seconds > 0:
                dialogue.learn(case, run[-1], session.program.pause_lines)
    return dialogues
