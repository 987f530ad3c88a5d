"""The one executor: runs a program on cases, in as few processes as is safe, within its limits."""

import os
from collections.abc import Iterator, Sequence
from datetime import date
from types import CodeType
from typing import NamedTuple, cast

from grader.cases import Case, Limits, Step
from grader.errors import GraderError
from grader.run.inside.harness import MOST_LOADING_SECONDS
from grader.run.inside.host import EXCERPT_BYTES
from grader.run.inside.messages import (
    Job,
    SentCase,
    SentDecoy,
    SentGuard,
    SentPart,
    SentPatch,
    SentStep,
    SentUnit,
    SentWatch,
)
from grader.run.inside.operands import watch_operands
from grader.run.launcher import Launched
from grader.run.observations import (
    COSTLY_STOPS,
    UNRUN,
    Error,
    JobLog,
    Observation,
    Place,
    Run,
    TestRun,
    Trace,
)
from grader.run.program import Part, Program, Unit
from grader.run.runner import Runner
from grader.source.parsing import compiled
from grader.source.steps import leaves_nothing, step_code

MOST_LEFT_OUT = 12
# How an interpreter ends when a program overflows its stack or its memory: SIGSEGV, SIGABRT and
# SIGBUS, and the same on Windows.
_CRASHES = (-11, -6, -7, -10, 3, 0xC00000FD, 0xC0000005, 0xC0000409)


class Watch(NamedTuple):
    mode: str  # one of those that `Tracer` lists
    most_steps: int


class Patch(NamedTuple):
    """Code to run in the place of a run of top-level statements, given by their numbers."""

    first: int
    last: int
    code: CodeType
    module: str  # the student's other file that it is for, or "" for the program
    text: str  # of that file once it is edited, for tests that read it from the folder
    lines_added: int


class Session:
    """A hang is cut short by a count, never by the clock, so that load changes no score."""

    def __init__(self, runner: Runner, program: Program, limits: Limits) -> None:
        self.runner, self.program, self.limits = runner, program, limits
        self.timeouts, self.seconds = limits.timeouts, limits.total_seconds
        # Top-level statements that raised, and those that ran past a limit, with which it was.
        self.passed_over: dict[Place, Error] = {}
        self.left_out: dict[Place, str] = {}
        self.tests: list[TestRun] = []  # of the latest process
        self.longest = 0.0
        self.has_broken_the_harness = False  # by its own doing, or by bringing out a fault of ours
        self.ran: set[str] = set()

    def run(
        self,
        cases: Sequence[Case],
        watch: Watch | None = None,
        patches: Sequence[Patch] = (),
        program: Program | None = None,
    ) -> list[Run]:
        """After a costly stop, the rest of that rubric item's cases are left unrun."""
        program = program or self.program
        runs = [UNRUN] * len(cases)
        waiting = list(range(len(cases)))
        while waiting and self.timeouts > 0 and self.seconds > 0:
            batch = list(_sharing_a_process(program, cases, waiting))
            chosen = [cases[number] for number in batch]
            job = self._job(
                program, chosen, watch, [patches[n] if patches else None for n in batch]
            )
            done = dict(zip(batch, self._launch(program, job, chosen), strict=False))
            waiting = [number for number in waiting if number not in done]
            for number, run in done.items():
                runs[number] = _with_pause_marked(run, program) if run[-1].error else run
            if done and run[-1].is_costly:  # Such a stop is always the last of its process.
                self.timeouts -= run[-1].stop != "steps"
                item = _item_at(cases[number], run)
                waiting = [n for n in waiting if not _counts_for(cases[n], item)]
        return runs

    def run_all(self, cases: Sequence[Case]) -> list[Run]:
        """Every item has its turn before any hangs again, until the timeouts are used up."""
        runs = self.run(cases)
        while self.timeouts > 0 and self.seconds > 0:
            unrun = [number for number, run in enumerate(runs) if run is UNRUN]
            if not unrun:
                break
            for number, run in zip(unrun, self.run([cases[n] for n in unrun]), strict=True):
                runs[number] = run
        return runs

    def _job(
        self,
        program: Program,
        cases: Sequence[Case],
        watch: Watch | None,
        patches: Sequence[Patch | None],
    ) -> Job:
        """Only inputs cross into the process: no check does."""

        def units(module: str, given: Sequence[Unit]) -> list[SentUnit]:
            kept = (unit for unit in given if (module, unit.number) not in self.left_out)
            return [cast(SentUnit, unit._asdict()) for unit in kept]

        def parts(given: Sequence[Part]) -> list[SentPart]:
            return [{"role": part.role, "units": units("", part.units)} for part in given]

        statements = [s.text for case in cases for s in case.steps if s.action == "statement"]
        is_tidy = program.is_self_contained and all(map(leaves_nothing, statements))
        # Cases with one patch share one dict, by which the harness knows that it need not reload.
        sent = {id(each): each and cast(SentPatch, each._asdict()) for each in patches}
        in_bulk = _in_bulk(cases, [sent[id(each)] for each in patches])
        # Code that no step will run is left behind, since WebAssembly has to compile it again.
        actions = {step["action"] for case in in_bulk for step in case["steps"]}
        return {
            "file_name": program.file_name,
            "function": program.function,
            "load": parts(program.load) if actions != {"script"} else [],
            "script": parts(program.script) if "script" in actions else [],
            "modules": {
                name: given if isinstance(given, str) else units(name, given)
                for name, given in program.modules.items()
            },
            "numbering": dict(program.numbering),
            "cases": in_bulk,
            "only_defines": program.only_defines and is_tidy and not program.settable,
            "key": os.urandom(16).hex()
            if cases[0].steps[0].guard and not (watch or any(patches))
            else "",
            "watches_folder": not is_tidy or any(case.setting.files for case in cases),
            "watches_figures": program.watches_figures or bool(program.trust),
            "settable": program.settable,
            "alias": program.alias,
            "now": (program.today - date(1970, 1, 1)).days * 86_400 + 43_200,  # noon
            "tick": program.tick,
            "watch": watch and cast(SentWatch, watch._asdict()),
            "most_characters": self.limits.file_mb << 18,  # a quarter of what the log holds
        }

    def _launch(self, program: Program, job: Job, cases: Sequence[Case]) -> list[Run]:
        """The runs of the first few cases. There are none if a statement has just been left out."""
        launched, scratch = self.runner.launch(
            program, job, program.files, self.limits, self.seconds
        )
        log = JobLog(launched.log, scratch, job["key"])
        self.tests, self.longest = log.tests, max(self.longest, log.longest)
        self.ran = self.ran | log.ran
        runs, unfinished = _by_case(cases, log.observations)
        if log.loading_seconds is None or launched.ending.limit or not runs:
            self._rule_out_the_harness(program, job, launched, log, len(runs))
            self.has_broken_the_harness |= log.says_it_broke
            if len(runs) < len(cases) and not (runs and runs[-1][-1].is_costly):
                runs.append(_cut_off(cases[len(runs)], unfinished, launched, log))
        if not cases[0].hidden:  # An error's words could carry a hidden input.
            self.passed_over = log.passed_over | self.passed_over
        spent, stop = launched.ending.seconds, runs[-1][-1].stop
        is_edited = any(
            case["patch"] for case in job["cases"]
        )  # Then our edit may be why it stopped.
        if stop in COSTLY_STOPS - {"steps"} and spent < self.seconds and not is_edited:
            place = log.place
            if stop and place and place not in self.left_out and len(self.left_out) < MOST_LEFT_OUT:
                self.left_out[place] = stop
                return runs[:-1]
        if cases[-1].start == "clean":  # Each loads the program anew, as plain Python would not.
            most = MOST_LOADING_SECONDS + 4 * self.limits.cpu_seconds
            spent = max(0, spent - min(log.loading_seconds or 0, most))
        self.seconds -= spent
        return runs

    def _rule_out_the_harness(
        self, program: Program, job: Job, launched: Launched, log: JobLog, finished: int
    ) -> None:
        """A process has ended in disorder. That may count against a program only if it did it."""
        ending = launched.ending
        if ending.limit or ending.exit_code in _CRASHES or not program.is_self_contained:
            # The same cases again, with a function that does nothing in the place of its code.
            idle = compiled(f"def {program.function or '_'}(*args): pass")
            unit: SentUnit = {"code": idle, "number": 0, "passes_over": ""}
            load: list[SentPart] = [{"role": "quiet", "units": [unit]}]
            boxes = [
                part | {"units": [unit for unit in part["units"] if unit["number"] < 0]}
                for part in job["script"]
            ]
            control: Job = job | {"load": load, "script": load + boxes, "modules": {}}
            control["cases"] = [case | {"patch": None} for case in job["cases"][: finished + 1]]
            launched, scratch = self.runner.launch(program, control, (), self.limits, 30)
            log = JobLog(launched.log, scratch)
            # A box may loop until the function gives some answer.
            is_boxs_doing = launched.ending.limit and any(o.given for o in log.observations)
            if log.loading_seconds is not None or is_boxs_doing:
                return
        raise GraderError(f"The harness broke.\n{log.complaint}")


def _in_bulk(cases: Sequence[Case], patches: Sequence[SentPatch | None]) -> list[SentCase]:
    """A thousand generated calls differ only in their arguments and seeds, and cross as one."""
    sent: list[SentCase] = []
    latest = None
    for case, patch in zip(cases, patches, strict=True):
        (action, text, packed, decoy, _), setting = case.steps[0], case.setting
        is_call = action == "call" and len(case.steps) == 1
        shape = (text, decoy, setting[:3], case.start, id(patch)) if is_call else None
        if shape and shape == latest:
            sent[-1]["more"].append((packed, setting.seed))
        else:
            sent.append(_sent(case, patch))
        latest = shape
    return sent


def _sent(case: Case, patch: SentPatch | None) -> SentCase:
    stdin, argv, files, seed = case.setting
    return {
        "start": case.start,
        "stdin": stdin,
        "argv": argv,
        "files": files,
        "seed": seed,
        "steps": list(map(_sent_step, case.steps)),
        "patch": patch,
        "seconds": case.seconds,
        "talks": case.talk is not None,
        "more": [],
    }


def _sent_step(step: Step) -> SentStep:
    code, binds = step_code(step.text, watch_operands) if step.action == "statement" else (None, ())
    return {
        "action": step.action,
        "text": step.text,
        "packed": step.packed,
        "decoy": step.decoy and cast(SentDecoy, step.decoy._asdict()),
        "guard": step.guard and cast(SentGuard, step.guard._asdict()),
        "code": code,
        "binds": binds,
    }


def _sharing_a_process(
    program: Program, cases: Sequence[Case], waiting: Sequence[int]
) -> Iterator[int]:
    """The first waiting case, and those that may follow it. Hidden cases keep to themselves."""
    first = cases[waiting[0]]
    yield waiting[0]
    if program.is_self_contained or first.start != "clean":
        for number in waiting[1:]:
            case = cases[number]
            if case.hidden == first.hidden and (program.is_self_contained or case.start != "clean"):
                yield number


def _by_case(
    cases: Sequence[Case], observations: Sequence[Observation]
) -> tuple[list[Run], list[Observation]]:
    """The runs that are whole, and the start of the next."""
    runs: list[Run] = []
    to_come = iter(observations)
    for case in cases:
        run: list[Observation] = []
        for step in case.steps:
            in_script = step.action == "script"
            for seen in to_come:  # A script's own calls come before its end.
                if seen.is_costly:
                    last = seen._replace(ends_script=True) if in_script and not seen.given else seen
                    return [*runs, (*run, last)], []
                run.append(seen)
                if seen.ends_script or not in_script:
                    break
            else:
                return runs, run
        runs.append(tuple(run))
    return runs, []


def _cut_off(case: Case, so_far: list[Observation], launched: Launched, log: JobLog) -> Run:
    limit, exit_code, _ = launched.ending
    # Once a script has made some of its calls, it was in the next when it was stopped.
    ends_script = case.runs_script and not 0 < len(so_far) < len(case.calls)
    if ends_script and not limit and not exit_code and not so_far:  # `os._exit(0)`
        output = launched.output
        return (Observation(stop="exited_early", ends_script=True, output=output, answer=output),)
    printed = launched.output[:EXCERPT_BYTES] if limit == "output_limit" else ""
    stopped = Observation(stop=limit or "died", printed=printed, trace=Trace(log.stuck_line))
    return (*so_far, stopped._replace(ends_script=ends_script))


def _with_pause_marked(run: Run, program: Program) -> Run:
    end, error = run[-1], run[-1].error
    is_pause = error and error.type_name == "EOFError" and error.line in program.pause_lines
    return (*run[:-1], end._replace(waits_for_enter=True)) if end.ends_script and is_pause else run


def _item_at(case: Case, run: Run) -> str:
    """The rubric item of the check at which the run stopped."""
    is_in_a_call = not run[-1].ends_script and len(run) <= len(case.calls)
    return case.calls[len(run) - 1].item if is_in_a_call else case.item


def _counts_for(case: Case, item: str) -> bool:
    return case.item == item or any(check.item == item for check in case.checks)
