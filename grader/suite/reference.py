"""Runs a problem's reference through the harness. What it is seen to do is the expected answer."""

import ast
import builtins
import os
import re
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any

from grader.assignment.bundle import REFERENCE_FOLDER, Bundle
from grader.assignment.spec import ProblemSpec
from grader.cases import Case, Check, Limits, Line, Step, exact_lines, output_lines
from grader.errors import UnusableError
from grader.intake.records import Source
from grader.run.observations import Error, Observation, Run
from grader.run.policy import Trust
from grader.run.program import Program
from grader.run.runner import Runner
from grader.run.session import Session, Watch
from grader.source.imports import KNOWN_LIBRARIES
from grader.source.outline import outline
from grader.source.salvaging import salvaged
from grader.source.statements import nodes_in
from grader.suite.kind import Kind
from grader.suite.records import topic_of
from grader.tagging import EXITED, OPAQUE, ORDERED, TOO_LARGE, raised, tag
from grader.values import pack, shown, unpack, untag

_DAY = 86_400.0
_NO_LIMITS = Limits(_DAY, _DAY, timeouts=1, output_kb=1 << 18, file_mb=1 << 10)


class Reference:
    def __init__(self, bundle: Bundle, spec: ProblemSpec, kind: Kind, strict_ties: bool) -> None:
        self.bundle, self.spec, self.kind = bundle, spec, kind
        self.rule = self.hook("accept_strict" if strict_ties else "accept")
        self.longest = self.spent = 0.0  # seconds of computing: in one case, and in all

    def hook(self, name: str) -> Callable[..., Any] | None:
        return self.bundle.function(self.spec.hooks.get(name))

    @cached_property
    def source(self) -> Source:
        """With the assignment's other files that it imports."""
        text = self.bundle.read(self.spec.reference)
        modules: dict[str, str] = {}
        texts = [text]
        for importer in texts:  # It grows as it goes.
            for name in sorted(outline(importer).imports - modules.keys()):
                for file in (f"{name}.py", f"{REFERENCE_FOLDER}/{name}.py"):
                    if self.bundle.has(file) and file not in (
                        self.spec.reference,
                        *dict(self.spec.supplied),
                    ):
                        texts.append(modules.setdefault(name, self.bundle.read(file)))
        files = tuple(
            (path.removeprefix(f"{REFERENCE_FOLDER}/"), self.bundle.read_bytes(path))
            for path in self.spec.reference_paths
        )
        return Source(self.spec.reference, text, modules=tuple(modules.items()), files=files)

    @cached_property
    def raised_on_purpose(self) -> set[str]:
        """The exceptions that its `raise` statements name, or that its cases expect."""
        texts = (self.source.text, *(text for _, text in self.source.modules))
        trees = [statement for text in texts for statement in salvaged(text)]
        raises = (node for node in nodes_in(trees) if isinstance(node, ast.Raise))
        parts = nodes_in(raises)
        named = {getattr(part, "id", None) or getattr(part, "attr", "") for part in parts}
        return named - {""} | {c.worked["raises"] for c in self.spec.cases if "raises" in c.worked}

    @cached_property
    def program(self) -> Program:
        return self.program_with("")

    def program_with(self, more_code: str) -> Program:
        try:
            source = self.source._replace(text=f"{self.source.text}\n{more_code}")
            program = next(self.kind.readings(source)).program
        except SyntaxError as error:
            raise self.bundle.blame(error, self.spec.reference, "does not compile") from error
        return program._replace(trust=Trust())

    def observe(
        self,
        runner: Runner,
        cases: Sequence[Case],
        program: Program | None = None,
        watch: Watch | None = None,
    ) -> list[Run]:
        session = Session(runner, program or self.program, _NO_LIMITS)
        runs = session.run(cases, watch)
        self.longest = max(self.longest, session.longest)
        self.spent += _DAY - session.seconds
        for error in session.passed_over.values():
            if error.type_name in ("EOFError", "SystemExit"):
                break  # A prompt or an exit is passed over, and so is what depends on it.
            raise self._blame(error, "cannot be loaded")
        return runs

    def solved(self, case: Case, run: Run, raises: str = "") -> Case:
        """The case with its checks. Raises UnusableError if the reference has no answer to it.

        `raises` is an exception that the author expects, however much it looks like a mistake.
        """
        steps = case.steps if case.action == "statement" else case.steps * len(run)
        checks = [
            self._step_check(case, step, seen, raises)
            for step, seen in zip(steps, run, strict=False)
            if not seen.ends_script
        ]
        if (end := run[-1]).ends_script:
            self._require_an_answer(end, lambda: f"the input {case.setting.stdin!r}", raises)
            answered = {seen.lines_before: number for number, seen in enumerate(run[:-1])}
            lines = (
                Line((text,), answered.get(n)) for n, text in enumerate(output_lines(end.answer))
            )
            check = Check(case.item, lines=tuple(lines), printed=end.output, captured=end.captured)
            check = check._replace(reads=end.reads)
            is_plain = not end.stop or (end.is_leaving and not end.is_failure)
            checks.append(check if is_plain else self._ending(check, end))
        return case._replace(checks=tuple(checks))

    def _ending(self, check: Check, seen: Observation) -> Check:
        assert seen.error
        message = seen.error.message
        if seen.stop == "exited_early":
            return check._replace(
                exits="failure" if seen.is_failure else "success", message=message
            )
        return check._replace(raises=seen.error.type_name, message=message)

    def _step_check(self, case: Case, step: Step, seen: Observation, raises: str) -> Check:
        if OPAQUE in seen.given or ORDERED in seen.given:
            raise self._fail(f"the boxes pass {shown(untag(seen.given))}, which is not plain data.")
        packed = pack(untag(seen.given)) if seen.given else step.packed

        def call_text() -> str:
            if step.action == "statement":
                return step.text
            return f"{self.kind.function}({', '.join(shown(a, 200) for a in unpack(packed))})"

        self._require_an_answer(seen, call_text, raises)
        check = Check(
            case.item,
            packed,
            printed=seen.printed,
            captured=seen.captured,
            reads=seen.reads,
            doubts=seen.doubts,
        )
        if seen.stop:
            check = self._ending(check, seen)
            return check._replace(accepted=(EXITED if check.exits else raised(check.raises),))
        if TOO_LARGE in (seen.value, seen.after):
            raise self._fail(
                f"{call_text()} gives a value too large to compare. Use a smaller input."
            )
        accepted: tuple[str, ...] = (seen.value,)
        if self.rule and step.action != "statement":
            try:
                others = [tag(other) for other in self.rule(*unpack(packed))]
            except Exception as error:
                what = f"failed on {call_text()}"
                raise self.bundle.blame(error, self.spec.reference, what) from error
            if seen.value not in others:
                answer = shown(untag(seen.value))
                raise self._fail(f"the answer rule rejects {answer} for {call_text()}.")
            accepted = tuple(dict.fromkeys([seen.value, *others]))
        return check._replace(accepted=accepted, after=seen.after)

    def _require_an_answer(
        self, seen: Observation, subject: Callable[[], str], raises: str
    ) -> None:
        if not seen.stop or seen.is_leaving:
            return
        error = seen.error or Error("Stopped", str(seen.stop).replace("_", " "), (), ())
        way_out = ""
        if seen.stop in ("exception", "forbidden"):
            way_out = self._mistake_behind(error)
            if not way_out or error.type_name == raises:
                return
        raise self._blame(error._replace(message=error.message + way_out), f"failed on {subject()}")

    def _mistake_behind(self, error: Error) -> str:
        """The way out, if the error is surely the author's mistake and no answer."""
        classes, quoted = {error.type_name, *error.bases}, re.findall(r"'([^']*)'", error.message)
        is_own = quoted and not isinstance(getattr(builtins, quoted[0], None), type)
        if "ModuleNotFoundError" in classes and quoted == ["turtle"]:
            return ". This Python lacks it. Some systems put it in one package with tkinter."
        if classes & {"NameError", "ImportError", "SyntaxError"} or (
            "AttributeError" in classes and "has no attribute" in error.message and is_own
        ):
            return ". Correct the name, in the case or in the reference."
        if "EOFError" in classes and error.message == "EOF when reading a line":
            return '. Give the case enough lines of "stdin".'
        if "FileNotFoundError" in classes and quoted and self.bundle.has(quoted[-1]):
            return f'. List {quoted[-1]} under "supplied", so that every program finds it.'
        if "FileNotFoundError" in classes and quoted and self._lies_nearby(quoted[-1]):
            return f'. Move {quoted[-1]} to the assignment\'s folder, and list it under "supplied".'
        if "TypeError" in classes and not error.frames and " argument" in error.message:
            return '. Correct the arguments. If that error is meant, add "raises: TypeError".'
        return ""

    def _lies_nearby(self, name: str) -> bool:
        return os.path.isfile(name) or self.bundle.has(f"{REFERENCE_FOLDER}/{name}")

    def _blame(self, error: Error, what: str) -> UnusableError:
        lacking = re.match(r"No module named '(\w+)'", error.message)
        if lacking and lacking[1] in KNOWN_LIBRARIES:
            message = f"it needs {lacking[1]}. Install that for the Python that runs the grader."
            return self._fail(message, error.line)
        return self._fail(f"{what}: {error.type_name}: {error.message}", error.line)

    def _fail(self, message: str, line: int | None = None) -> UnusableError:
        path = self.bundle.path(self.spec.reference)
        return UnusableError(f"{path}:{line}: {message}" if line else f"{path}: {message}")


def with_output_compared(case: Case, topics: Collection[tuple[str, ...]]) -> Case:
    if not topics:
        return case
    steps = case.steps if case.action == "statement" else case.steps * len(case.checks)
    checks = (
        check._replace(lines=exact_lines(check.printed))
        if check.accepted and (case.runs_script or topic_of(step) in topics)
        else check
        for step, check in zip(steps, case.checks, strict=True)
    )
    return case._replace(checks=tuple(checks))
