"""Says what differs from the reference: an answer, an ending, a line, a file."""

from itertools import zip_longest

from grader.cases import Check
from grader.explain.examples import as_grid
from grader.explain.inquiry import Inquiry
from grader.explain.sides import afterwards, answers_of, ending_text
from grader.judge import verdicts as faults
from grader.judge.output import Difference
from grader.judge.text import numbers_in
from grader.judge.verdicts import Verdict
from grader.run.observations import Observation
from grader.suite.records import Problem
from grader.values import from_the_difference, shortened, shown


def _subject(inquiry: Inquiry, verdict: Verdict) -> tuple[str, str]:
    """How the sentence opens, and who acts in it."""
    problem, call = inquiry.problem, verdict.call
    if verdict.run:
        step = verdict.case.steps[verdict.step].text
        opening = f"At step {verdict.step + 1}, " if verdict.step else "Here, "
        return opening, shortened(step.partition("\n")[0], 80)
    if call is None:
        return "On this input ", "the program"
    grid_at = problem.grid.argument if problem.grid else -1
    named = [
        f"{name} = {shown(arg, 60)}"
        for n, (name, arg) in enumerate(zip(problem.kind.parameters, call.args, strict=False))
        if n != grid_at
    ]
    return f"With {', '.join(named)}, " if named else "", problem.kind.function


def what_differs(inquiry: Inquiry, verdict: Verdict) -> str:
    problem, check, seen = inquiry.problem, verdict.check, verdict.observation
    opening, who = _subject(inquiry, verdict)
    if verdict.ends_wrongly:
        return f"{opening}{who} {_how_it_should_end(inquiry, verdict)}"
    if verdict.shows_text:
        sentence = _what_file_differs(verdict) if verdict.shows_file else what_line_differs(verdict)
        is_own_sentence = not opening or not check.accepted
        return sentence if is_own_sentence else opening + sentence[0].lower() + sentence[1:]
    expected, actual = answers_of(problem, verdict)
    gave, give = ("gave", "give") if verdict.run else ("returned", "return")
    if verdict.stands_for is None or any(f.startswith("key:") for f in verdict.faults):
        also = " It did not leave its arguments as it should, either." * (
            faults.WRONG_CHANGES in verdict.faults
        )
        return f"{opening}{who} {gave} {actual}, but it should {give} {expected}.{also}"
    if faults.WRONG_TYPE in verdict.faults and verdict.run:
        return f"{opening}{who} gave {actual}, but it should give {expected}."
    if verdict.faults == (faults.EXTRA_OUTPUT,):
        return (
            f"{opening}{who} printed {shown(seen.printed.rstrip(), 60)}, and should print nothing."
        )
    return (
        f"{opening}{who} {gave} {actual}, which is right, but {_wrong_cell(problem, check, seen)}."
    )


def _how_it_should_end(inquiry: Inquiry, verdict: Verdict) -> str:
    check, seen, effects = verdict.check, verdict.observation, inquiry.judge.effects
    if check.returns:
        return "ends with a status that means failure, and it should end normally."
    if effects.ends_alike(check, seen):
        said = effects.output_and_message(check, seen, seen.answer or seen.printed)[1]
        does = f"raises {check.raises}" if check.raises else "exits"
        actual, expected = shown(said, 120), shown(check.message, 120)
        return f"rightly {does}, but its message is {actual}, and should be {expected}."
    if check.exits:
        return f"should end{' the program,' * bool(check.accepted)} {exit_text(check)}."
    did = f"raised {seen.error.type_name}" if seen.error else "raised nothing"
    return f"should raise {check.raises}, but it {ending_text(seen) if seen.is_leaving else did}."


def exit_text(check: Check) -> str:
    if check.exits == "failure":
        return 'with a status that means failure, as sys.exit("a message") does'
    return "with a status that means success, as sys.exit() does"


def _what_file_differs(verdict: Verdict) -> str:
    assert verdict.file
    name, expected, _, difference = verdict.file
    if difference is None:
        state = "removed" if expected is None else "there afterwards"
        return f"The file {name} should be {state}, and it is not."
    if name not in dict(verdict.check.written):
        return f"The file {name} was changed, and it should be left as it was."
    if name not in dict(verdict.observation.written):
        return f"The file {name} was left as it was, and it should be changed."
    return _in_lines(difference, f"Line {difference.line_index + 1} of {name}", "the file")


def what_line_differs(verdict: Verdict) -> str:
    assert verdict.difference
    index, expected, *_ = verdict.difference
    which = f"Line {index + 1} of the output"
    if expected and expected.call is not None:
        texts = [arg for arg in verdict.case.calls[expected.call].args if isinstance(arg, str)]
        which = f"The line for {', '.join(texts)}" if texts else which
    return _in_lines(verdict.difference, which, "the output")


def _in_lines(difference: Difference, which: str, whole: str) -> str:
    _, expected, actual, within, is_slip = difference
    wanted = expected.accepted[0] if expected else None
    if within == "numbers":
        found = f"are {shortened(actual, 120)}" if actual else "are missing"
        return f"The numbers in {whole} {found}. They should be {shortened(wanted or 'none', 120)}."
    if within == "order" and not (is_slip and wanted and actual):
        if wanted is not None:
            return f"The line {shown(wanted, 120)} is missing from {whole}."
        return f"The line {shown(actual, 120)} is one too many in {whole}."
    if actual is None:
        return f"{which} is missing. It should be {shown(wanted, 120)}."
    if wanted is None:
        return f"{which} is {shown(actual, 120)}, but {whole} should have ended."
    ours, theirs = from_the_difference(actual, wanted, 110)
    sentence = f"{which} is {shown(ours, 120)}, but it should be {shown(theirs, 120)}."
    return (
        f"{sentence} {_first_character(actual, wanted)}"
        if is_slip and actual and wanted and numbers_in(actual) == numbers_in(wanted)
        else sentence
    )


def _first_character(actual: str, wanted: str) -> str:
    column, pair = next(
        (n, p) for n, p in enumerate(zip_longest(actual, wanted), 1) if p[0] != p[1]
    )
    ours, theirs = ({" ": "a space", "\t": "a tab", None: "missing"}.get(c, repr(c)) for c in pair)
    if pair[1] is None:
        return f"Character {column}, {ours}, should not be there."
    return f"Character {column} is {ours}, and should be {theirs}."


def _wrong_cell(problem: Problem, call: Check, observation: Observation) -> str:
    expected, actual = (as_grid(args, problem) for args in afterwards(call, observation))
    rows = (
        afterwards(call, observation)[1][problem.grid.argument] if problem.grid and actual else []
    )
    for row, (wanted, left) in enumerate(zip(expected or (), actual or (), strict=False)):
        if len(wanted) != len(left) or not isinstance(rows[row], list):
            return f"afterwards row {row} is no longer a list of {len(wanted)} cells"
        for column, (a, b) in enumerate(zip(wanted, left, strict=True)):
            if a != b:
                return f"afterwards row {row}, column {column} holds {b!r} where {a!r} belongs"
    return "it did not leave its arguments as it should"
