"""Which of one student's files answers one problem."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.intake import names
from grader.intake.contents import CodeFile, Contents, Other
from grader.intake.eligibility import eligible, tests_its_subject
from grader.intake.modules import imported_modules, unusable_import
from grader.intake.records import Wanted


class Choice(NamedTuple):
    program: CodeFile
    notes: tuple[str, ...] = ()


class Doubt(NamedTuple):
    reason: str
    candidates: Sequence[CodeFile] = ()


class Chooser:
    def __init__(
        self,
        contents: Contents,
        wanted: Sequence[Wanted],
        problem: Wanted,
        picked: Sequence[CodeFile],
        handed_in: bool,
    ) -> None:
        self.contents, self.wanted, self.problem = contents, wanted, problem
        self.picked, self.handed_in = picked, handed_in
        self.sharing = [each for each in wanted if each.file_name == problem.file_name]
        self.apart = [each for each in wanted if each not in self.sharing]
        self.copies = eligible(contents.programs, problem, wanted)
        self.programs = [each for each in self.copies if not each.superseded]
        supplied = names.supplied_files(wanted)
        self.others = [
            each
            for each in contents.others
            if not each.entry.superseded and not names.is_copy(each.entry.name, supplied)
        ]
        current = [each for each in contents.programs if not each.superseded]
        self.has_code = any(p.outline.code and not names.is_copy(p.name, supplied) for p in current)
        self.imported = {(p.folder, n) for p in current if not p.is_test for n in p.outline.imports}

    def choose(self, advice: str) -> Choice | Doubt | None:
        problem = self.problem
        candidates = self._by_definition(problem) or self._by_guess()
        starters = [each for each in self.programs if self._is_starter(each)]
        if not any(each.outline.code for each in candidates):
            blank = starters or candidates
            found = Choice(self._best(blank)) if blank else self._earlier()
            return self._doubt(answered_earlier=bool(found) and not blank) or found
        rivals = _newest_copies(candidates)
        best, differing = self._best(rivals), self._differing(rivals)
        if differing[1:]:
            shown = names.listing(
                each.name + (f" (handed in {each.when:%Y-%m-%d %H:%M})" if each.when else "")
                for each in rivals
            )
            return Doubt(f"{shown} could each be the answer, and they differ. {advice}", differing)
        for other in self.others:
            if _outranks(other, best, problem):
                return Doubt(f"{other.description}. It may replace {best.name}. {advice}", [best])
        # The file that is named for the problem may take its function from a subfolder.
        users = (p for p in self.programs if problem.id in p.named and not p.is_test)
        for program in [best, *(() if best.named else users)]:
            if reason := unusable_import(program, self.contents, problem.supplied):
                return Doubt(reason, [best])
        notes = []
        if older := [each.name for each in candidates if each not in rivals]:
            notes.append(f"{best.name} counts, as it is newer than {names.listing(older)}.")
        asked = " or ".join(dict.fromkeys(name for each in self.sharing for name in each.signs))
        if untouched := [each.name for each in starters if each is not best]:
            notes.append(
                f"{best.name} counts, as {asked} is still empty in {names.listing(untouched)}."
            )
        elif best.named and best.named.isdisjoint(self._sharing_ids()) and best.defines(problem):
            defined = names.listing(problem.signs)
            notes.append(f"{best.name} counts for {problem.id}, as it defines {defined}.")
        return Choice(best, tuple(notes))

    def _sharing_ids(self) -> set[str]:
        return {each.id for each in self.sharing}

    def _earlier(self) -> Choice | Doubt | None:
        """A second zip of the same name may hold only the files that changed."""
        earlier = [each for each in self.copies if each.when and each.defines(self.problem)]
        if not earlier:
            return None
        newest = max(each.when for each in earlier if each.when)
        copies = [each for each in earlier if each.when == newest]
        best, differing = self._best(copies), self._differing(copies)
        if differing[1:]:
            shown = names.listing(each.name for each in copies)
            reason = f"Only an earlier attempt answers {self.problem.id}, and {shown} differ."
            return Doubt(reason, differing)
        return Choice(best, (f"{best.name} counts, as no later attempt answers this problem.",))

    def _by_definition(self, problem: Wanted) -> list[CodeFile]:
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
            if problem.id in each.named and each.outline.code and self._is_unclaimed(each)
        ]
        if all(self._belongs_elsewhere(each) for each in found) and own:
            return _prefer(own, lambda each: not self._is_helper(each))
        found = _prefer(found, lambda each: not self._belongs_elsewhere(each))
        if any(problem.id in each.named for each in found):
            found = [each for each in found if problem.id in each.named or not each.named]
        return _prefer(found, lambda each: not self._reuses(each, found, problem))

    def _by_guess(self) -> list[CodeFile]:
        """No file plainly defines what is asked for, so go by names, from the surest sign down."""
        problem = self.problem
        attempts = [each for each in self.programs if self._attempts(each, problem)]
        attempts = [each for each in attempts if not each.is_test or problem.id in each.misspells]
        free = [each for each in self.programs if self._is_unclaimed(each)]
        found = (
            [each for each in attempts if problem.id in each.named]
            or [each for each in attempts if problem.function in each.outline.bound]
            or [each for each in free if problem.id in each.named]
            or attempts
            or next(filter(None, map(self._by_definition, self.sharing)), [])
        )
        if not found and names.wants_tests(problem):
            found = [each for each in free if tests_its_subject(each, problem)]
        if not found and not self.apart and not any(map(self._is_starter, self.programs)):
            found = free
        found = _prefer(found, lambda each: bool(each.outline.code))
        return _prefer(found, lambda each: not self._is_helper(each))

    def _is_starter(self, program: CodeFile) -> bool:
        return any(map(program.is_starter, self.sharing)) and not any(
            program.defines(each) or each.id in program.misspells for each in self.sharing
        )

    def _is_helper(self, program: CodeFile) -> bool:
        return (program.folder, program.module) in self.imported

    def _attempts(self, program: CodeFile, problem: Wanted) -> bool:
        """Whether it has the function in another form, or some of the problem's own names."""
        common = {
            n for each in self.wanted if each.file_name != problem.file_name for n in each.signs
        }
        return (
            problem.id in program.misspells
            or problem.function in program.outline.bound
            or not program.outline.written.keys().isdisjoint(set(problem.signs) - common)
        )

    def _borrows(self, program: CodeFile, problem: Wanted) -> bool:
        """Whether it is the answer's own file, and takes the function from a helper module."""
        modules = imported_modules(program, self.contents).values()
        found = program.outline
        # After "import helpers", the function is not the program's own but helpers.function.
        return (
            not names.owner(names.stem(program.base_name), self.wanted)
            and any(each.defines(problem) and problem.id not in each.named for each in modules)
            and set(problem.signs) <= (found.names | found.taken) - found.attributes
            and not program.is_starter(problem)
        )

    def _is_unclaimed(self, program: CodeFile) -> bool:
        """Whether nothing in it speaks against its being this problem's answer."""
        if self._is_starter(program) or program.is_text or self._is_other_test(program):
            return False
        return program.is_test or all(
            any(each.defines(other) and other.id in each.named for each in self.programs)
            and other.id not in program.named
            for other in self.apart
            if program.defines(other)
        )

    def _is_other_test(self, program: CodeFile) -> bool:
        is_wanted = names.wants_tests(self.problem) or program.base_name == self.problem.file_name
        return program.is_test and not is_wanted

    def _belongs_elsewhere(self, program: CodeFile) -> bool:
        """Whether it is named for another problem, and answers that one."""
        return self.problem.id not in program.named and any(
            other.id in program.named
            and (other.goes_by_name or program.defines(other) or self._attempts(program, other))
            for other in self.apart
        )

    def _reuses(self, program: CodeFile, rivals: list[CodeFile], problem: Wanted) -> bool:
        """Whether it holds a rival's very function, for another problem's sake or to test it."""
        written = program.outline.written
        return program.defines(problem) and any(
            rival.defines(problem)
            and rival.outline.written.items() <= written.items()
            and (
                program.is_test > rival.is_test
                or sum(map(program.defines, self.apart)) > sum(map(rival.defines, self.apart))
            )
            for rival in rivals
        )

    def _differing(self, programs: list[CodeFile]) -> list[CodeFile]:
        """One of each set of programs that cannot behave differently."""
        alike: dict[tuple[str, ...], list[CodeFile]] = {}
        for program in programs:
            modules = imported_modules(program, self.contents)
            code = (program.outline.code, *(modules[n].outline.code for n in sorted(modules)))
            alike.setdefault(code, []).append(program)
        return list(map(self._best, alike.values()))

    def _best(self, equals: list[CodeFile]) -> CodeFile:
        return min(
            equals,
            key=lambda each: (self.problem.id not in each.named, len(each.folder), len(each.name)),
        )

    def _doubt(self, answered_earlier: bool) -> Doubt | None:
        """With no code for a problem, might a person find its answer in another file?"""
        suspects = [
            other.description
            for other in self.others
            if self.problem.id in other.named
            or (other.kind != "extra" and not other.named)
            or (other.entry.suffix == ".zip" and other.kind == "broken")
            or not self.has_code
        ]
        strays = [] if answered_earlier else list(filter(self._is_stray, self.programs))
        suspects += map(self._stray_description, strays)
        if not suspects:
            return None
        shown = "; ".join(suspects[:4]) + (
            f"; and {len(suspects) - 4} more" if suspects[4:] else ""
        )
        return Doubt(f"No code was found for this, but {shown}.", self._differing(strays))

    def _is_stray(self, program: CodeFile) -> bool:
        """Whether it may be the answer under wrong names, so that a 0 could be a lost mark."""
        if program in self.picked or self._is_helper(program) or self._is_other_test(program):
            return False
        if self._is_starter(program):
            return False
        has_substance = self.handed_in and bool(program.outline.written)
        if program.named:
            return has_substance and program.named <= self._sharing_ids()
        return (has_substance or self.problem.goes_by_name) and not any(
            program.defines(other) or program.is_starter(other) or self._attempts(program, other)
            for other in self.apart
        )

    def _stray_description(self, program: CodeFile) -> str:
        name = f"{program.name} is named for {'it' if program.named else 'no problem'}"
        if not self.problem.signs or not program.outline.written:
            return name
        defined = names.listing(sorted(program.outline.written), 3)
        return f"{name}, and defines {defined} in place of {names.listing(self.problem.signs)}"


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
        return names.original_stem(program.base_name).casefold()

    newest: dict[str, datetime] = {}
    for each in programs:
        if each.when:
            newest[original(each)] = max(each.when, newest.get(original(each), each.when))
    return [each for each in programs if not each.when or each.when == newest[original(each)]]


def _prefer(programs: list[CodeFile], is_better: Callable[[CodeFile], bool]) -> list[CodeFile]:
    return [each for each in programs if is_better(each)] or programs
