"""Runs a problem's reference through the harness. What it is seen to do is the expected answer."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.assignment.bundle import REFERENCE_FOLDER, Bundle
from grader.assignment.spec import ProblemSpec
from grader.cases import Case, Check, Exit, Limits, Line, exact_lines, output_lines
from grader.errors import UnusableError
from grader.intake.records import Source
from grader.kinds.kind import Kind
from grader.run.observations import Error, Observation, Run
from grader.run.policy import Trust
from grader.run.program import Program
from grader.run.runner import Runner
from grader.run.session import Session
from grader.source.outline import outline
from grader.tagging import EXITED, OPAQUE, tag
from grader.values import pack, shown, unpack, untag

_DAY = 86_400.0
_NO_LIMITS = Limits(_DAY, _DAY, timeouts=1, output_kb=1 << 18, file_mb=1 << 10)


class Reference:
    def __init__(self, bundle: Bundle, spec: ProblemSpec, kind: Kind, strict_ties: bool) -> None:
        self.bundle, self.spec, self.kind = bundle, spec, kind
        self.rule = self.hook("accept_strict" if strict_ties else "accept")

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
                    if self.bundle.has(file) and file != self.spec.reference:
                        texts.append(modules.setdefault(name, self.bundle.read(file)))
        return Source(self.spec.reference, text, modules=tuple(modules.items()))

    @cached_property
    def program(self) -> Program:
        return self.program_with("")

    def starter(self) -> str:
        spec = self.spec
        return self.bundle.read(spec.starter) if spec.starter else self.kind.starter(spec.title)

    def program_with(self, more_code: str) -> Program:
        try:
            source = self.source._replace(text=f"{self.source.text}\n{more_code}")
            program = next(self.kind.readings(source)).program
        except SyntaxError as error:
            raise self.bundle.blame(error, self.spec.reference, "does not compile") from error
        folders = [Path(), *reversed(self.bundle.folders())]
        return program._replace(trust=Trust(tuple(str(folder.absolute()) for folder in folders)))

    def observe(
        self, runner: Runner, cases: Sequence[Case], program: Program | None = None
    ) -> list[Run]:
        session = Session(runner, program or self.program, _NO_LIMITS)
        runs = session.run(cases)
        for error in session.passed_over.values():
            if error.type_name in ("EOFError", "SystemExit"):
                break  # A prompt or an exit is passed over, and so is what depends on it.
            raise self._blame(error, "cannot be loaded")
        return runs

    def solved(self, case: Case, run: Run) -> Case:
        """The case with its checks. Raises UnusableError if the reference has no answer to it."""
        checks = [self._call_check(case, seen) for seen in run if not seen.ends_script]
        if run[-1].ends_script:
            end = self._finished(run[-1], lambda: f"the input {case.setting.stdin!r}")
            answered = {seen.lines_before: number for number, seen in enumerate(run[:-1])}
            lines = (
                Line((text,), answered.get(n)) for n, text in enumerate(output_lines(end.answer))
            )
            exits: Exit = "failure" if end.is_failure else None
            checks.append(Check(case.item, lines=tuple(lines), printed=end.output, exits=exits))
        return case._replace(checks=tuple(checks))

    def _call_check(self, case: Case, seen: Observation) -> Check:
        if OPAQUE in seen.given:
            raise self._fail(f"the boxes pass {shown(untag(seen.given))}, which is not plain data.")
        packed = pack(untag(seen.given)) if seen.given else case.steps[0].packed

        def call_text() -> str:
            return f"{self.kind.function}({', '.join(shown(a, 200) for a in unpack(packed))})"

        if self._finished(seen, call_text).stop:
            exits: Exit = "failure" if seen.is_failure else "success"
            return Check(case.item, packed, (EXITED,), printed=seen.printed, exits=exits)
        if OPAQUE in seen.value:
            raise self._fail(f"{call_text()} returns {untag(seen.value)}, which is not plain data.")
        accepted: tuple[str, ...] = (seen.value,)
        if self.rule:
            try:
                others = [tag(other) for other in self.rule(*unpack(packed))]
            except Exception as error:
                what = f"failed on {call_text()}"
                raise self.bundle.blame(error, self.spec.reference, what) from error
            if seen.value not in others:
                answer = shown(untag(seen.value))
                raise self._fail(f"the answer rule rejects {answer} for {call_text()}.")
            accepted = tuple(dict.fromkeys([seen.value, *others]))
        return Check(case.item, packed, accepted, seen.after, printed=seen.printed)

    def _finished(self, seen: Observation, subject: Callable[[], str]) -> Observation:
        if seen.stop and not seen.is_leaving:
            error = seen.error or Error("Stopped", str(seen.stop).replace("_", " "), (), ())
            raise self._blame(error, f"failed on {subject()}")
        return seen

    def _blame(self, error: Error, what: str) -> UnusableError:
        return self._fail(f"{what}: {error.type_name}: {error.message}", error.line)

    def _fail(self, message: str, line: int | None = None) -> UnusableError:
        path = self.bundle.path(self.spec.reference)
        return UnusableError(f"{path}:{line}: {message}" if line else f"{path}: {message}")


def with_output_compared(case: Case) -> Case:
    checks = (
        check._replace(lines=exact_lines(check.printed)) if check.packed else check
        for check in case.checks
    )
    return case._replace(checks=tuple(checks))
