"""Which of one student's files answers each problem."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.intake import names
from grader.intake.contents import CodeFile, Contents, Other
from grader.intake.entries import clean_name
from grader.intake.modules import imported_modules, name_clash, unusable_import
from grader.intake.records import Source, Unclear, Wanted


class Matched(NamedTuple):
    work: dict[str, Source | Unclear]
    # The program behind each Source in work.
    chosen: dict[str, CodeFile]
    # Python files that answer nothing and that no answer imports.
    unused: tuple[str, ...]
    # When the newest of the files that count was handed in.
    when: datetime | None


class _Choice(NamedTuple):
    program: CodeFile
    notes: tuple[str, ...] = ()


def match(
    contents: Contents,
    wanted: Sequence[Wanted],
    picks: Mapping[str, str],
    advice: str,
) -> Matched:
    """`picks` is by problem id; `advice` tells the reader how to choose between rival files."""
    matcher = _Matcher(contents, wanted)
    work: dict[str, Source | Unclear] = {}
    chosen = {}
    counted: list[CodeFile] = []
    for problem in wanted:
        if problem.id in picks:
            outcome: _Choice | Unclear | None = _picked(picks[problem.id], contents)
        else:
            outcome = matcher.choose(problem, advice)
        if isinstance(outcome, Unclear):
            work[problem.id] = outcome
        elif outcome:
            program = chosen[problem.id] = outcome.program
            modules = imported_modules(program, contents)
            counted += [program, *modules.values()]
            notes = filter(None, (*outcome.notes, name_clash(program)))
            work[problem.id] = program.source._replace(
                modules=tuple((name, modules[name].source.text) for name in sorted(modules)),
                notes=program.source.notes + tuple(("file", note) for note in notes),
            )
    used = {program.name for program in counted}
    unused = tuple(each.name for each in matcher.programs if each.name not in used)
    times = [program.when for program in counted]
    if not chosen or len(chosen) < len(work):
        times += [program.when for program in matcher.programs]
        times += [other.entry.when for other in matcher.others]
    return Matched(work, chosen, unused, max(filter(None, times), default=None))


def _picked(pick: str, contents: Contents) -> _Choice | Unclear:
    files: dict[str, CodeFile | Other] = {each.name: each for each in contents.programs}
    files |= {other.entry.name: other for other in contents.others}
    spelt = clean_name(pick).strip().replace("\\", "/").removeprefix("./")
    found = (
        [name for name in files if name == spelt]
        or [name for name in files if name.casefold() == spelt.casefold()]
        or [name for name in files if name.casefold().endswith(f"/{spelt.casefold()}")]
    )
    if len(found) != 1:
        return Unclear(
            f'The overrides file picks "{pick}", which matches '
            f"{'several' if found else 'none'} of this student's files: "
            f"{names.listing(sorted(found or files), 20) or 'there are none'}."
        )
    file = files[found[0]]
    if isinstance(file, Other):
        return Unclear(f'The overrides file picks "{pick}", but {file.description}.')
    return _Choice(file, (f"The instructor chose {file.name} for this problem.",))


class _Matcher:
    def __init__(self, contents: Contents, wanted: Sequence[Wanted]) -> None:
        self.contents = contents
        self.wanted = wanted
        self.programs = [each for each in contents.programs if not each.superseded]
        self.others = [each for each in contents.others if not each.entry.superseded]
        self.imported = {
            (each.folder, name)
            for each in self.programs
            if not each.is_test
            for name in each.outline.imports
        }

    def choose(self, problem: Wanted, advice: str) -> _Choice | Unclear | None:
        candidates = self._by_function(problem) or self._by_guess(problem)
        starters = [each for each in self.programs if each.is_starter(problem)]
        if not any(each.outline.code for each in candidates):
            if doubt := self._doubt(problem):
                return doubt
            blank = starters or candidates
            return _Choice(self._best(blank, problem)) if blank else self._earlier(problem)
        rivals = _newest_copies(candidates)
        best = self._best(rivals, problem)
        if len({self._behaviour(each) for each in rivals}) > 1:
            shown = names.listing(
                each.name + (f" (handed in {each.when:%Y-%m-%d %H:%M})" if each.when else "")
                for each in rivals
            )
            return Unclear(f"{shown} could each be the answer, and they differ. {advice}")
        for other in self.others:
            if _outranks(other, best, problem):
                return Unclear(f"{other.description}. It may replace {best.name}. {advice}")
        # The file that is named for the problem may take its function from a subfolder.
        users = (p for p in self.programs if problem.id in p.named and not p.is_test)
        for program in [best, *(() if best.named else users)]:
            if reason := unusable_import(program, self.contents):
                return Unclear(reason)
        notes = []
        if older := [each.name for each in candidates if each not in rivals]:
            notes.append(f"{best.name} counts, as it is newer than {names.listing(older)}.")
        if untouched := [each.name for each in starters if each is not best]:
            notes.append(
                f"{best.name} counts, as {problem.function} is still empty "
                f"in {names.listing(untouched)}."
            )
        elif best.named and problem.id not in best.named and best.defines(problem):
            notes.append(f"{best.name} counts for {problem.id}, as it defines {problem.function}.")
        return _Choice(best, tuple(notes))

    def _earlier(self, problem: Wanted) -> _Choice | Unclear | None:
        """A second zip of the same name may hold only the files that changed."""
        earlier = [each for each in self.contents.programs if each.when and each.defines(problem)]
        if not earlier:
            return None
        newest = max(each.when for each in earlier if each.when)
        copies = [each for each in earlier if each.when == newest]
        best = self._best(copies, problem)
        if len({self._behaviour(each) for each in copies}) > 1:
            shown = names.listing(each.name for each in copies)
            return Unclear(f"Only an earlier attempt answers {problem.id}, and {shown} differ.")
        return _Choice(best, (f"{best.name} counts, as no later attempt answers this problem.",))

    def _by_function(self, problem: Wanted) -> list[CodeFile]:
        definers = [each for each in self.programs if each.defines(problem)]
        definers = _prefer(definers, lambda each: not each.is_text)
        if not definers:
            return []
        # A file named for the problem stays in the running if it makes any attempt at it.
        attempts = [
            each
            for each in self.programs
            if problem.id in each.named
            and not (each.defines(problem) or each.is_test or each.is_text)
            and (self._attempts(each, problem) or self._borrows(each, problem))
        ]
        lent = [
            module for each in attempts for module in imported_modules(each, self.contents).values()
        ]
        found = [each for each in definers if each not in lent] + attempts or definers
        own = [
            each
            for each in self.programs
            if problem.id in each.named and each.outline.code and self._is_unclaimed(each, problem)
        ]
        if all(self._belongs_elsewhere(each, problem) for each in found) and own:
            return _prefer(own, lambda each: (each.folder, each.module) not in self.imported)
        found = _prefer(found, lambda each: not self._belongs_elsewhere(each, problem))
        if any(problem.id in each.named for each in found):
            found = [each for each in found if problem.id in each.named or not each.named]
        return _prefer(found, lambda each: not self._reuses(each, found, problem))

    def _by_guess(self, problem: Wanted) -> list[CodeFile]:
        """No file plainly defines the function, so go by names, from the surest sign down."""
        attempts = [each for each in self.programs if self._attempts(each, problem)]
        attempts = [each for each in attempts if not each.is_test or problem.id in each.misspells]
        free = [each for each in self.programs if self._is_unclaimed(each, problem)]
        found = (
            [each for each in attempts if problem.id in each.named]
            or [each for each in attempts if problem.function in each.outline.bound]
            or [each for each in free if problem.id in each.named]
            or attempts
        )
        has_starter = any(each.is_starter(problem) for each in self.programs)
        if not found and len(self.wanted) == 1 and not has_starter:
            found = free
        found = _prefer(found, lambda each: bool(each.outline.code))
        return _prefer(found, lambda each: (each.folder, each.module) not in self.imported)

    def _attempts(self, program: CodeFile, problem: Wanted) -> bool:
        return problem.id in program.misspells or problem.function in program.outline.bound

    def _borrows(self, program: CodeFile, problem: Wanted) -> bool:
        """Whether it is the answer's own file, and takes the function from a helper module."""
        modules = imported_modules(program, self.contents).values()
        function = problem.function
        # After "import helpers", the function is not the program's own but helpers.function.
        return (
            not names.owner(names.stem(program.name.rpartition("/")[2]), self.wanted)
            and any(each.defines(problem) and problem.id not in each.named for each in modules)
            and program.outline.mentions(function)
            and f".{function}" not in program.outline.code
            and not program.is_starter(problem)
        )

    def _is_unclaimed(self, program: CodeFile, problem: Wanted) -> bool:
        """Whether nothing in it speaks against its being this problem's answer."""
        if program.is_starter(problem) or program.is_text:
            return False
        if program.is_test and program.name.rpartition("/")[2] != problem.file_name:
            return False
        return all(
            any(each.defines(other) and other.id in each.named for each in self.programs)
            and other.id not in program.named
            for other in self.wanted
            if other != problem and program.defines(other)
        )

    def _belongs_elsewhere(self, program: CodeFile, problem: Wanted) -> bool:
        """Whether it is named for another problem, and answers that one."""
        return problem.id not in program.named and any(
            other.id in program.named
            and (other.goes_by_name or program.defines(other) or self._attempts(program, other))
            for other in self.wanted
        )

    def _reuses(self, program: CodeFile, rivals: list[CodeFile], problem: Wanted) -> bool:
        """Whether it holds a rival's very function, for another problem's sake or to test it."""
        function = problem.function
        return program.defines(problem) and any(
            rival.outline.functions.get(function) == program.outline.functions[function]
            and rival.outline.functions.items() <= program.outline.functions.items()
            and (
                program.is_test > rival.is_test
                or sum(map(program.defines, self.wanted)) > sum(map(rival.defines, self.wanted))
            )
            for rival in rivals
        )

    def _behaviour(self, program: CodeFile) -> tuple[str, ...]:
        modules = imported_modules(program, self.contents)
        return (program.outline.code, *(modules[name].outline.code for name in sorted(modules)))

    def _best(self, equals: list[CodeFile], problem: Wanted) -> CodeFile:
        return min(
            equals,
            key=lambda each: (problem.id not in each.named, len(each.folder), len(each.name)),
        )

    def _doubt(self, problem: Wanted) -> Unclear | None:
        """With no code for a problem, might a person find its answer in another file?"""
        no_code = not any(each.outline.code for each in self.programs)
        suspects = [
            other.description
            for other in self.others
            if problem.id in other.named
            or (other.kind != "extra" and not other.named)
            or (other.entry.suffix == ".zip" and other.kind == "broken")
            or no_code
        ]
        if problem.goes_by_name:
            suspects += [
                f"{each.name} is named for no problem"
                for each in self.programs
                if not each.named
                and self._is_unclaimed(each, problem)
                and (each.folder, each.module) not in self.imported
            ]
        if not suspects:
            return None
        shown = "; ".join(suspects[:4]) + (
            f"; and {len(suspects) - 4} more" if suspects[4:] else ""
        )
        return Unclear(f"No code was found for this, but {shown}.")


def _outranks(other: Other, program: CodeFile, problem: Wanted) -> bool:
    """Whether an unreadable file has a better claim to be the answer than the readable one."""
    if other.kind != "broken" or (other.named and problem.id not in other.named):
        return False
    if other.entry.when and program.when and other.entry.when > program.when:
        return True
    if not program.defines(problem):
        return problem.id in other.named or problem.id not in program.named
    return problem.id in other.named and problem.id not in program.named


def _newest_copies(programs: list[CodeFile]) -> list[CodeFile]:
    """Drop p2.py if "p2 (1).py", or p2.py in another archive, was handed in later."""

    def original(program: CodeFile) -> str:
        return names.original_stem(program.name.rpartition("/")[2]).casefold()

    newest: dict[str, datetime] = {}
    for each in programs:
        if each.when:
            newest[original(each)] = max(each.when, newest.get(original(each), each.when))
    return [each for each in programs if not each.when or each.when == newest[original(each)]]


def _prefer(programs: list[CodeFile], is_better: Callable[[CodeFile], bool]) -> list[CodeFile]:
    return [each for each in programs if is_better(each)] or programs
