"""How a step ends: it returns, raises an error, or exits.

An error and an exit are one channel, because a step has at most one of them.
"""

from dataclasses import dataclass

from grader.cases import Check
from grader.judge.channels.base import Difference, Outcomes, Sides, StepRun
from grader.judge.channels.value import actual_text
from grader.judge.faults import WRONG_ENDING
from grader.judge.text import same_text
from grader.run.observations import Observation
from grader.values import shown


def compare(step: StepRun) -> Outcomes:
    check, seen = step.check, step.seen
    if check.returns:
        is_same = not seen.is_failure
    else:
        rules = step.problem.compare
        has_message = check.raises and rules.messages == "exact"  # An exit's is on the screen.
        is_same = ends_alike(check, seen) and (
            not has_message or same_text(_message(seen), check.message.strip(), rules)
        )
    if not is_same:
        yield EndingDifference(step, (WRONG_ENDING,))


def ends_alike(check: Check, seen: Observation) -> bool:
    """For a check that raises or exits: whether the program did so too, whatever it said."""
    if check.exits:
        return seen.stop == "exited_early" and seen.is_failure == (check.exits == "failure")
    error = seen.error
    if error is None or seen.stop not in ("exception", "forbidden"):
        return False
    classes = (error.type_name, *error.bases)
    if "NameError" in classes:  # A name that is missing is no way to raise an Exception.
        return check.raises == error.type_name
    # Nor is a call that does not fit, or a `raise` of something that is no exception.
    never_ran = check.packed and not (error.frames or error.other_file)
    is_accident = error.type_name == "TypeError" and (never_ran or "must derive" in error.message)
    return check.raises in classes and (not is_accident or error.message == check.message)


def _message(seen: Observation) -> str:
    return seen.error.message.strip() if seen.error else ""


@dataclass(frozen=True)
class EndingDifference(Difference):
    kind = "wrong_error"

    @property
    def rank(self) -> int:
        """Unless a script had to exit, wrong output says more than how it ended."""
        return int(self.step.seen.ends_script and not self.step.check.exits)

    @property
    def title(self) -> str:
        check = self.step.check
        if ends_alike(check, self.step.seen):
            return "The message is wrong"
        return f"It should raise {check.raises}" if check.raises else "The exit status is wrong"

    def sentence(self) -> str:
        return f"{self.step.subject} {self._how_it_should_end()}"

    def _how_it_should_end(self) -> str:
        check, seen = self.step.check, self.step.seen
        if check.returns:
            return "ends with a status that means failure, and it should end normally."
        if ends_alike(check, seen):
            return (
                f"rightly raises {check.raises}, but its message is {shown(_message(seen), 120)}, "
                f"and should be {shown(check.message, 120)}."
            )
        if check.exits:
            call = 'sys.exit("a message")' if check.exits == "failure" else "sys.exit()"
            what = " the program," * bool(check.accepted)
            return f"should end{what} with a status that means {check.exits}, as {call} does."
        did = f"raised {seen.error.type_name}" if seen.error else "raised nothing"
        did = f"ended the program with {_status(seen)}" if seen.is_leaving else did
        return f"should raise {check.raises}, but it {did}."

    def sides(self) -> Sides:
        problem, _, check, seen, *_ = self.step
        said = check.message if problem.compare.messages == "exact" else ""
        if said and ends_alike(check, seen):
            return Sides(said, _message(seen), "The message")
        expected = f"raises {check.raises}" if check.raises else "ends normally"
        expected = f"exits with {check.exits}" if check.exits else expected
        if seen.stop == "exited_early":
            actual = f"exits with {_status(seen)}"
        elif seen.error:
            actual = f"raises {seen.error.type_name}"
        else:
            is_plain = seen.ends_script and not seen.stop
            actual = "ends normally" if is_plain else actual_text(problem, seen)
        return Sides(f"{expected}: {said}" if said else expected, actual)


def _status(seen: Observation) -> str:
    return "failure" if seen.is_failure else "success"
