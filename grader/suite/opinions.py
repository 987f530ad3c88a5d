"""Puts calls to a second opinion."""

from collections.abc import Sequence

from grader.cases import Case, Check
from grader.run.observations import Observation, Run
from grader.run.session import Patch, Session, Watch
from grader.suite.kind import SecondOpinion


def ask_again(
    session: Session,
    opinion: SecondOpinion,
    cases: Sequence[Case],
    calls: Sequence[Check],
    watch: Watch | None = None,
    patches: Sequence[Patch] = (),
) -> list[Observation | None]:
    """What each call gives when it is asked that way, or None if that does not reach it."""
    runs = session.run(list(map(opinion.ask, cases, calls)), watch, patches, opinion.program)
    return list(map(_answer_to, calls, runs))


def _answer_to(call: Check, run: Run) -> Observation | None:
    made, end = [seen for seen in run if not seen.ends_script], run[-1]
    if len(made) > 1:  # A script may have to make other calls first, to set this one up.
        made = [seen for seen in made if seen.given == call.given]
    if not end.ends_script or (made and made[-1].stop):
        return made[-1] if made and made[-1].stop != "unrun" else None
    # What goes wrong round the call goes wrong with it. Afterwards, a script may exit or wait.
    if end.stop and not (end.is_leaving and end.output):
        return end._replace(ends_script=False)
    if not made:
        return Observation(stop="not_called") if len(run) == 1 and not end.printed else None
    return made[-1]._replace(printed=made[-1].printed or end.printed)
