"""What the name of a file, a folder or a function suggests."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from posixpath import basename, splitext

from grader.intake.entries import Parts
from grader.intake.records import Wanted

_PROBLEM = r"(?:p|q|pb|prob|problem|probleme|problème|ques|question|part|task|ex|exercise)"
_ASSIGNMENT = r"(?:a|asg|asn|assign|assignment|hw|homework|lab|project)"
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBER = rf"(?:\d{{1,3}}|{'|'.join(_NUMBER_WORDS)})"
_EXTENSIONS = re.compile(r"(?:\.[A-Za-z][A-Za-z0-9]{0,4}|\.7z|\.pages|\.python)$")
_COPY_MARK = re.compile(
    r"(?: ?\(\d+\)|-\d|-[0-9a-f]{8}-[0-9a-f-]{27}|(?: -)? copy(?: \d+)?)+$", re.I
)
_TEST_WORDS = frozenset({"test", "tests", "tester", "testing", "conftest"})
# Words for a piece or a version of one student's work, and so no student's name.
_WORK_WORDS = (
    rf"(?:{_PROBLEM}|{_ASSIGNMENT}|v|version|attempt|try|draft|copy|final|old|new|solution)"
    r"[ _-]?\d{1,2}"
    r"|assignment|homework|hw|lab|project|work|code|src|source|main|python|py|lib|files?|data"
    r"|solutions?|answers?|final|old|new|fixed|latest|updated|copy|backup|draft|scratch|untitled"
    r"|tests?|docs?|screenshots?|images?|helpers?|utils?|my|venv"
    r"|pictures|notes|inputs?|outputs?|reports?|examples?|first|second|attempt|version"
)


def stem(file_name: str) -> str:
    """The name less its extension, and less a Python extension before that one."""
    return re.sub(r"(?i)\.(?:py|ipynb|tar)$", "", _EXTENSIONS.sub("", file_name.strip()))


def original_stem(file_name: str) -> str:
    """The stem before a browser, a file manager or Canvas marked it as a second copy."""
    return _COPY_MARK.sub("", stem(file_name))


def words(name: str) -> str:
    """Lower-case words and numbers, one space apart: "A4_myQ1" is "a 4 my q 1"."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def is_test(file_name: str) -> bool:
    return not _TEST_WORDS.isdisjoint(words(file_name).split())


@cache
def wants_tests(problem: Wanted) -> bool:
    """Whether the student's own tests are the answer, as in test_fuel.py."""
    return not problem.signs and is_test(problem.file_name)


def subject(file_name: str) -> str:
    """The words of a name that say what it is about: "fuel" for test_fuel.py and fuel.py."""
    return " ".join(w for w in words(original_stem(file_name)).split() if w not in _TEST_WORDS)


def is_copy(file_name: str, originals: Collection[str]) -> bool:
    """Whether it is one of these files, in any folder, perhaps as an LMS has renamed it."""
    if not originals:
        return False
    name = basename(file_name).casefold()
    spellings = (name, original_stem(name) + splitext(name)[1])
    return any(basename(each).casefold() in spellings for each in originals)


def supplied_files(wanted: Sequence[Wanted]) -> set[str]:
    """The course's files, less any that one problem supplies and another asks for."""
    return {name for each in wanted for name in each.supplied} - {each.file_name for each in wanted}


def named_problems(path: Parts, wanted: Sequence[Wanted]) -> frozenset[str]:
    """The problems that a file is named for, or else the nearest folder that is named for any."""
    for name in reversed(path):
        if found := _named(name, wanted):
            return found
    return frozenset()


def _named(name: str, wanted: Sequence[Wanted]) -> frozenset[str]:
    for spelling in (stem(name), original_stem(name)):
        exact = [each.id for each in wanted if words(spelling) in _spellings(each)]
        if exact:
            return frozenset(exact)
    text = words(stem(name))
    # fuel_tests.py is named for test_fuel.py's problem, and not for fuel.py's.
    testing = [each for each in wanted if wants_tests(each)] if is_test(name) else []
    if tested := [each.id for each in testing if f" {subject(each.file_name)} " in f" {text} "]:
        return frozenset(tested)
    numbers = {
        int(number) if number.isdecimal() else _NUMBER_WORDS.index(number) + 1
        for number in re.findall(rf"\b{_PROBLEM} ({_NUMBER})\b", text)
        or re.findall(rf"(?:^|\b{_ASSIGNMENT} \d+ )(\d\d?)$", text)
    }
    return frozenset(
        problem.id
        for position, problem in enumerate(wanted, 1)
        if _number(problem, position) in numbers
        or any(f" {spelling} " in f" {text} " for spelling in _spellings(problem) if spelling[1:])
    )


@cache
def _spellings(problem: Wanted) -> set[str]:
    spelt = {words(name) for name in (problem.id, stem(problem.file_name), problem.function)}
    return (spelt | {name.replace(" ", "") for name in spelt}) - {""}


def _number(problem: Wanted, position: int) -> int:
    found = re.fullmatch(rf"(?:{_PROBLEM} )?(\d+)", words(problem.id))
    return int(found[1]) if found else position


def owner(name: str, wanted: Sequence[Wanted]) -> str:
    """What is left of a name without the words about the work: "alice_p1_final" is "alice"."""
    if name in map(stem, supplied_files(wanted)):
        return ""
    spelt = sorted({each for problem in wanted for each in _spellings(problem)}, key=len)[::-1]
    about_work = "|".join([*(each.replace(" ", "[ _-]?") for each in spelt), _WORK_WORDS])
    # A run of them, as in "A4Q1", goes together; part of a longer word, as in "Newton", stays.
    left = re.sub(rf"(?i)(?<![^\W_])(?:{about_work}){{1,4}}(?![^\W_])|\(\d+\)", " ", name)
    left = re.sub(r"[ _.()-]{2,}", " ", left).strip(" _.()-")
    if left != name and re.fullmatch(r"\d", left):
        return ""
    squeezed = _squeeze(left)
    if len(squeezed) >= 5 and any(squeezed in _squeeze(each) for each in spelt):
        return ""
    return left


def near_misses(defined: Iterable[str], wanted: Sequence[Wanted]) -> frozenset[str]:
    """The problems that ask for a name which is nearly, but not exactly, among the defined ones."""
    asked = {name: problem.id for problem in wanted for name in problem.signs}
    others = sorted(set(defined) - asked.keys())[:200]
    if not others:
        return frozenset()
    from difflib import get_close_matches

    squeezed = {_squeeze(name): problem for name, problem in asked.items()}
    return frozenset(
        squeezed[close]
        for name in others
        for close in get_close_matches(_squeeze(name), squeezed, n=1, cutoff=0.85)
    )


def shared_prefix(spelt: Sequence[str], separator: str) -> str:
    """What all the names begin with, up to and including a separator."""
    prefix = spelt[0] if spelt else ""
    while prefix and not (prefix.endswith(separator) and all(n.startswith(prefix) for n in spelt)):
        prefix = prefix[:-1]
    return prefix


def listing(names: Iterable[str], most: int = 6) -> str:
    """Names for a sentence: "a, b and c"."""
    shown = list(names)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def _squeeze(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
