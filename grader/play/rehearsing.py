"""Plays each conversation with the reference, to make its cases, and refuses an unsound hook."""

from grader.assignment.bundle import Bundle
from grader.assignment.fields import mistake_at
from grader.assignment.spec import CaseSpec
from grader.cases import Case, Check, Limits, Talk, exact_lines
from grader.play.dialogue import Dialogue, Screen, converse, for_talking
from grader.play.outcomes import SURE, reseeded
from grader.play.sampling import may_draw
from grader.play.talking import SEEDS, as_text, unusual
from grader.run.observations import Observation
from grader.run.runner import Runner
from grader.run.session import Session
from grader.suite.reference import Reference

_FOR_THE_REFERENCE = Limits(cpu_seconds=20, total_seconds=600, timeouts=1, output_kb=1 << 14)


def talk_cases(reference: Reference, runner: Runner, spec: CaseSpec, case: Case) -> list[Case]:
    """One for each time that it is played, with the lines that were typed to the reference."""
    assert spec.talk
    bundle, talk = reference.bundle, Talk(*spec.talk)
    session = Session(runner, for_talking(reference.program), _FOR_THE_REFERENCE)
    plays = reseeded(case._replace(talk=talk), spec.times, "clean")
    dialogues = converse(session, bundle, plays)
    reference.longest = max(reference.longest, session.longest)
    reference.spent += _FOR_THE_REFERENCE.total_seconds - session.seconds
    # One is cut short only because another has failed, which is the one to speak of.
    cases = [
        _solved(reference, spec, each)
        for each in sorted(dialogues, key=lambda each: each.is_cut_short)
    ]
    if not any(_fails_silence(bundle, play) for play in plays):
        message = f"{talk.function} accepts a program that does nothing. Let it assert more."
        raise mistake_at(bundle, spec.place, message)
    is_random = may_draw(reference) and unusual(session, cases[0], SEEDS) >= SURE
    return [each._replace(talk=talk._replace(is_random=is_random)) for each in cases]


def _solved(reference: Reference, spec: CaseSpec, dialogue: Dialogue) -> Case:
    bundle, case, text = reference.bundle, dialogue.case, as_text(dialogue.transcript)
    assert case.talk
    if dialogue.error:
        what = f"{case.talk.function} failed as it talked to the reference"
        raise bundle.blame(dialogue.error, case.talk.file, what) from dialogue.error
    said = "It took too long." if dialogue.is_cut_short else dialogue.objection
    if not said and dialogue.screens[-1].has_crashed:
        seen = dialogue.screens[-1].seen
        error = seen.error and f"{seen.error.type_name} on line {seen.error.line}"
        said = f"It stopped: {error or seen.stop}."
    if said:
        message = f"the reference fails {case.talk.function}. {said} The conversation ends:\n"
        raise mistake_at(bundle, spec.place, message + text[-600:])
    check = Check(case.item, lines=exact_lines(text), printed=text)
    if case.action == "call":
        check = check._replace(packed=case.steps[0].packed, accepted=("null",))
    stdin = "".join(f"{line}\n" for line in dialogue.typed)
    return case._replace(setting=case.setting._replace(stdin=stdin), checks=(check,))


def _fails_silence(bundle: Bundle, case: Case) -> bool:
    dialogue = Dialogue(bundle, case)
    dialogue.start[""] = Screen("", case, Observation(), is_last=True)
    dialogue.play()
    return bool(dialogue.objection or dialogue.error)
