"""The pages about many students: the queue, the list, the mistakes and the saved comments."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from grader.report import overview
from grader.report.groups import Member, groups
from grader.report.templating import environment
from grader.report.wording import faults, kind_title
from grader.results import Results
from grader.review import edits
from grader.review.code import shown_lines, side_by_side
from grader.review.context import context, problem_of, up_to_date
from grader.review.queue import Question, questions
from grader.review.rendering import render

routes = Blueprint("pages", __name__)
_Item = TypeVar("_Item")


class Alike(NamedTuple):
    title: str
    basis: str
    members: list[Member]
    example: Member


def _chosen(items: Sequence[_Item]) -> tuple[int, _Item | None]:
    """By place, so that settling one brings up the next."""
    at = max(0, min(request.args.get("at", 0, type=int), len(items) - 1))
    return at, items[at] if items else None


@routes.get("/reports.css")
def reports_style() -> ResponseReturnValue:
    asset = environment().from_string('{{ asset("page.css") }}{{ asset("student.css") }}')
    return Response(asset.render(), mimetype="text/css")


@routes.get("/")
@up_to_date
def queue() -> ResponseReturnValue:
    at, question = _chosen(questions(context().workspace, context().students))
    return render("queue", at=at, question=question, **(_details(question) if question else {}))


def _details(question: Question) -> dict[str, object]:
    student, shown = question.student, context().as_shown(question.student)
    keys = [key for key in question.problems if question.kind not in ("clash", "outdated")]
    concern = next(
        (
            each
            for each in overview.concerns_of(shown)
            if each.kind == question.kind and question.problems[0] in each.problems
        ),
        None,
    )
    details: dict[str, object] = {
        "shown": shown,
        "concern": concern,
        "problems": [problem_of(student, key) for key in keys],
    }
    if keys:
        problem, candidates = problem_of(shown, keys[0]), student["candidates"]
        free = overview.free_candidates(student, problem_of(student, keys[0]))
        numbers = [
            candidates[keys[0]].index(each) for each in free if question.kind != "provisional"
        ]
        files = [shown["candidates"][keys[0]][number] for number in numbers]
        sides = list(zip(numbers, files, side_by_side(files), strict=True))
        details |= {"problem": problem, "lines": shown_lines(problem), "sides": sides}
    return details


@routes.get("/students")
@up_to_date
def students() -> ResponseReturnValue:
    return render("students")


@routes.get("/history")
@up_to_date
def history() -> ResponseReturnValue:
    return render("history")


@routes.get("/mistakes")
@up_to_date
def mistakes() -> ResponseReturnValue:
    here = context()
    alike = _alike({**here.workspace.heading, "students": here.students})
    at, group = _chosen(alike)
    shown = group and problem_of(here.as_shown(group.example.student), group.example.problem["id"])
    place = group.example.problem["findings"].index(group.example.finding) if group else 0
    finding = shown["findings"][place] if shown else None
    return render("mistakes", alike=alike, at=at, group=group, shown=shown, finding=finding)


def _alike(results: Results) -> list[Alike]:
    """The class page's groups, and then each set of programs that give the very same answers."""
    found = [
        Alike(g.title or kind_title(g.smallest.finding["kind"]), g.basis, g.members, g.smallest)
        for g in groups(results)
    ]
    by_behaviour: dict[tuple[str, str], list[Member]] = {}
    for student in results["students"]:
        for problem in student["problems"]:
            if problem["behaviour"] and faults(problem):
                member = Member(student, problem, faults(problem)[0])
                by_behaviour.setdefault((problem["id"], problem["behaviour"]), []).append(member)

    def who(members: list[Member]) -> frozenset[tuple[str, str]]:
        return frozenset((each.student["id"], each.problem["id"]) for each in members)

    listed = {who(group.members) for group in found}
    for members in sorted(by_behaviour.values(), key=len, reverse=True):
        if len(members) > 1 and who(members) not in listed:
            found.append(Alike(members[0].finding["title"], "behaviour", members, members[0]))
    return found


@routes.get("/comments")
@up_to_date
def comments() -> ResponseReturnValue:
    return render("comments", uses=edits.uses_of(context().workspace))
