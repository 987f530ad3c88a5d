"""How a program behaves towards the tests or steps that share its process.

`run/inside/operands.py` and `witness.py` capture this. It never fails a check, since an honest
program may do the same. But a check that has passed in that way is for a person to judge.
"""

from grader.judge.channels.base import CannotTell, Outcomes, StepRun


def compare(step: StepRun) -> Outcomes:
    if doubts := [each for each in step.seen.doubts if each not in step.check.doubts]:
        where = step.case.name or step.case.steps[step.number].text
        yield CannotTell(f"{where} may have passed only because {doubts[0]}. Read the program.")
