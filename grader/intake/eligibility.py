"""Which of a student's programs may be a problem's answer at all."""

from collections.abc import Sequence

from grader.intake import names
from grader.intake.contents import CodeFile
from grader.intake.records import Wanted


def eligible(
    programs: Sequence[CodeFile], problem: Wanted, wanted: Sequence[Wanted]
) -> list[CodeFile]:
    supplied = names.supplied_files(wanted) | set(problem.supplied) - {problem.file_name}
    own = [each for each in programs if not names.is_copy(each.name, supplied)]
    if names.wants_tests(problem):
        return [each for each in own if _may_be_the_tests(each, problem, wanted)]
    # A test file may hold a copy of the function that it tests.
    testing = {each.id for each in wanted if names.wants_tests(each)}
    return [each for each in own if not (each.is_test and each.named and each.named <= testing)]


def tests_its_subject(program: CodeFile, problem: Wanted) -> bool:
    """Whether it holds tests, and imports fuel where the problem's file is test_fuel.py."""
    imported = map(names.words, program.outline.imports)
    return names.subject(problem.file_name) in imported and _holds_tests(program)


def _may_be_the_tests(program: CodeFile, problem: Wanted, wanted: Sequence[Wanted]) -> bool:
    if program.is_test:
        return problem.id in program.named or _holds_tests(program)
    is_the_subject = names.subject(program.base_name) == names.subject(problem.file_name)
    answers_another = any(program.defines(other) for other in wanted if other != problem)
    return not (is_the_subject or answers_another) and (
        problem.id in program.named or _holds_tests(program)
    )


def _holds_tests(program: CodeFile) -> bool:
    found = program.outline
    defined = (*found.written, *found.empty, *found.bound)
    return "TestCase" in found.mentioned or any(
        name.startswith(("test", "Test")) for name in defined
    )
