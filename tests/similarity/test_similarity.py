"""Who is flagged, who is not, and on what evidence."""

import json
import random

import pytest
import report_samples
from similar_samples import (
    DISGUISED,
    ORIGINAL,
    SHORT,
    STARTER,
    compared,
    flagged,
    honest,
    ids,
    results_folder,
)
from support import DATA, SEARCH, samples, script, shared, starter, write

from grader.similarity.comparing import Comparison
from grader.similarity.gathering import gather
from grader.similarity.groups import linked_groups
from grader.similarity.index import MOST_PARTNERS, candidates
from grader.similarity.matching import matched
from grader.similarity.page import render_similar_page
from grader.similarity.reasons import verdict
from grader.similarity.stored import listed, save_similar
from grader.store import results_file

PAIR = {"first": ORIGINAL, "second": DISGUISED}
THE_PAIR = [{"first", "second"}]
# Ten lines that two people might each think of.
MIDDLING = """\
def exists(board, word):
    rows = ["".join(row) for row in board]
    for row in rows:
        if word in row or word[::-1] in row:
            return True
    for column in zip(*rows):
        if word in "".join(column):
            return True
    return len(word) == 0 and len(rows) > 2
"""
RESTYLED = MIDDLING.replace("row", "line").replace("column", "c").replace("word", "w")


def evidence_of(comparison, *students):
    pair = next(pair for pair in comparison.pairs if ids(pair) == set(students))
    return pair, {each.kind: each.items for each in pair.support}


@pytest.mark.parametrize("others", [0, 1, 3, 9])
def test_a_disguised_copy_is_flagged_first_and_alone(tmp_path, others):
    comparison = compared(tmp_path, honest(others) | PAIR)
    assert flagged(comparison) == THE_PAIR == [ids(comparison.pairs[0])]


@pytest.mark.parametrize("students", [2, 3, 30])
def test_the_same_short_answer_flags_nobody(tmp_path, students):
    signed = "# check whether the word is in all of the letters\n" + SHORT
    comparison = compared(tmp_path, {f"s{number}": signed for number in range(students)})
    assert comparison.pairs
    assert flagged(comparison) == []
    assert [len(each.works) for each in comparison.common_answers()] == [students] * (students > 2)


def test_a_short_answer_is_not_flagged_for_being_rare(tmp_path):
    assert flagged(compared(tmp_path, honest() | {"a": SHORT, "b": SHORT})) == []


def test_a_copy_stands_out_from_thirty_short_answers(tmp_path):
    crowd = {f"s{number}": SHORT for number in range(30)}
    assert flagged(compared(tmp_path, crowd | PAIR)) == THE_PAIR


def test_what_most_of_a_class_wrote_flags_nobody(tmp_path):
    crowd = {f"s{number}": ORIGINAL for number in range(20)}
    comparison = compared(tmp_path, crowd | honest(3))
    assert flagged(comparison) == []
    assert len(comparison.common_answers()[0].works) == 20


@pytest.mark.parametrize("size", [2, 3, 6])
def test_no_small_class_of_different_right_answers_has_a_flag(tmp_path, size):
    chance = random.Random(size)
    for problem in ("p1", "p2", "p3"):
        texts = [p.read_text() for p in samples("right") if p.parent.name == problem]
        for _ in range(3):
            chosen = {f"s{n}": script(problem, t) for n, t in enumerate(chance.sample(texts, size))}
            assert flagged(compared(tmp_path, chosen, starter=starter(problem))) == []


def test_a_copy_that_is_moved_to_a_module(tmp_path):
    modules = [{"file": "mine.py", "source": DISGUISED}]
    problem = report_samples.passed("p1", source="from mine import exists\n", modules=modules)
    results = json.loads((results_folder(tmp_path, honest() | PAIR) / "results.json").read_text())
    results["students"][-1]["problems"] = [problem]
    assert flagged(Comparison(gather(results, tmp_path))) == THE_PAIR


def test_a_copy_that_does_not_compile(tmp_path):
    broken = "My answer is below\n" + DISGUISED.replace("range(4):", "range(4)")
    assert flagged(compared(tmp_path, honest(4) | PAIR | {"second": broken})) == THE_PAIR


def test_a_copy_of_an_answer_that_returns_nothing(tmp_path):
    forgetful = {name: text.replace("return ", "answer = ") for name, text in PAIR.items()}
    assert flagged(compared(tmp_path, honest(4) | forgetful)) == THE_PAIR


def test_adding_other_code_hides_nothing(tmp_path):
    padded = DISGUISED + honest()["honest8"].replace("exists", "unwanted").split("\nprint")[0]
    assert flagged(compared(tmp_path, honest(4) | PAIR | {"second": padded})) == THE_PAIR


def test_the_starter_and_supplied_files_count_for_nothing(tmp_path):
    assert compared(tmp_path / "a", PAIR, starter=ORIGINAL).pairs == []
    write(tmp_path / "b", {"starters/p9/helpers.py": ORIGINAL})
    assert flagged(compared(tmp_path / "b", honest(3) | PAIR)) == []
    lecture = write(tmp_path, {"lecture.py": ORIGINAL}) / "lecture.py"
    assert flagged(compared(tmp_path / "c", honest(3) | PAIR, given=[lecture])) == []


def test_another_edition_of_the_boxes_counts_for_nothing(tmp_path):
    edition = shared("course", "starter", "p2.py").read_text()
    answered = edition.replace("def findHorizontally(puzzle, word):\n    pass\n", SEARCH)
    blank = compared(tmp_path, {"a": edition, "b": edition}, starter=starter("p2"))
    assert blank.pairs == []
    theirs = compared(tmp_path, {"a": answered, "b": answered}, starter=starter("p2"))
    ours = {"a": script("p2", SEARCH), "b": script("p2", SEARCH)}
    usual = compared(tmp_path, ours, starter=starter("p2"))
    assert theirs.pairs[0].score == pytest.approx(usual.pairs[0].score, abs=0.02)


def test_edited_boxes_count_for_nothing(tmp_path):
    own_box = starter("p2") + "for row in myPuzz:\n    print(sorted(row)[1:], len(row) * 2)\n"
    assert compared(tmp_path, {"a": own_box, "b": own_box}, starter=starter("p2")).pairs == []


def test_with_no_starters_kept_what_most_wrote_is_taken_for_one(tmp_path):
    blank = {"a": starter("p2"), "b": starter("p2"), "c": SEARCH}
    assert flagged(compared(tmp_path / "a", blank, starter=None)) == []
    assert flagged(compared(tmp_path / "b", honest(3) | PAIR, starter=None)) == THE_PAIR


def test_members_of_one_group_submission_are_not_a_pair(tmp_path):
    team = {"identity": {"download_prefix": "submission_7"}}
    programs = honest(3) | {"first": ORIGINAL, "mate": ORIGINAL}
    assert flagged(compared(tmp_path, programs, first=team, mate=team)) == []
    comparison = compared(tmp_path, programs | {"second": DISGUISED}, first=team, mate=team)
    save_similar(comparison, results_file.load(tmp_path).results, tmp_path)
    pairs = json.loads((tmp_path / "similar.json").read_text())["pairs"]
    assert [(p["a"], p["b"]) for p in pairs if p["flagged"]] == [
        ("first", "second"),
        ("mate", "second"),
    ]


def test_pairs_that_share_someone_are_one_group(tmp_path):
    other = honest()["honest0"]
    programs = honest() | PAIR | {"third": ORIGINAL, "fourth": other}
    groups = linked_groups(compared(tmp_path, programs).pairs)
    assert sorted(sorted(a.people[0].id for a in group.authors) for group in groups) == [
        ["first", "second", "third"],
        ["fourth", "honest0"],
    ]


HABITS = {
    "comments": ("# my cousin says this goes here\n", ("my cousin says this goes here",)),
    "misspellings": ("# borad\n", (("borad", "board"),)),
    "names": ("zig1 = zig2 = zig3 = input()\n", ("zig1", "zig2", "zig3")),
}


@pytest.mark.parametrize("kind", HABITS)
def test_a_shared_habit_adds_to_the_score_only_if_it_is_rare(tmp_path, kind):
    habit, items = HABITS[kind]
    plain, _ = evidence_of(compared(tmp_path, honest() | {"a": MIDDLING, "b": RESTYLED}), "a", "b")
    both = {"a": habit + MIDDLING, "b": habit + RESTYLED}
    pair, found = evidence_of(compared(tmp_path, honest() | both), "a", "b")
    assert found == {kind: items}
    assert pair.score > plain.score
    everyone = {name: habit + text for name, text in honest().items()}
    assert evidence_of(compared(tmp_path, everyone | both), "a", "b")[1] == {}


def test_the_same_unused_code_and_the_same_typing(tmp_path):
    spare = "spare = len([1, 2]) * 3\n"
    programs = honest() | {"a": spare + MIDDLING, "b": spare + MIDDLING}
    assert {"unused", "typing"} <= evidence_of(compared(tmp_path, programs), "a", "b")[1].keys()


def test_habits_alone_flag_nobody(tmp_path):
    comments = "".join(f"# step {n} of the plan that we made together\n" for n in range(40))
    programs = honest()
    programs |= {name: comments + programs[name] for name in ("honest1", "honest2")}
    assert flagged(compared(tmp_path, programs)) == []


@pytest.mark.parametrize(
    ("theirs", "others", "expected"),
    [
        ("00aa00bb00cc", 0, {"answers": ((3, 0),)}),
        ("00aa00bb00cc", 4, {}),
        ("00dd00ee00ff", 0, {}),
        ("------------", 0, {}),
    ],
)
def test_the_same_rare_wrong_answers(tmp_path, theirs, others, expected):
    def giving(answers):
        return {"evidence": [{"faults": ["answer"], "checks": "3-4 9", "answers": answers}]}

    ours = theirs if "-" in theirs else "00aa00bb00cc"
    details = {name: giving(ours) for name in ("a", *honest(others))} | {"b": giving(theirs)}
    comparison = compared(tmp_path, honest() | {"a": MIDDLING, "b": RESTYLED}, **details)
    assert evidence_of(comparison, "a", "b")[1] == expected


def crowd_of(count):
    """Many who wrote much the same short answer, so that each has closer matches than any pair."""
    return {f"s{n}": MIDDLING.replace("> 2", f"> {n + 3}") for n in range(count)}


def test_the_same_odd_condition_is_not_called_common(tmp_path):
    odd = MIDDLING.replace("if word in row or", "if len(row) % 7 != 5 and word in row or")
    comparison = compared(tmp_path, crowd_of(20) | {"a": odd, "b": odd.replace("rows", "lines")})
    pair = comparison.pairs[0]
    side = matched(comparison, pair)[0]
    assert (ids(pair), pair.has_odd_code, 4 in side.rare) == ({"a", "b"}, True, True)
    assert "common" not in verdict(pair, side)


@pytest.mark.parametrize("theirs", [MIDDLING.replace("> 2", "> 99"), SHORT, "print(7)\n"])
def test_the_same_odd_wrong_answer_is_listed_and_flags_nobody(tmp_path, theirs):
    wrong = {"evidence": [{"faults": ["answer"], "checks": "3", "answers": "00aa"}]}
    programs = crowd_of(20) | {"a": MIDDLING.replace("> 2", "> 99"), "b": theirs, "c": theirs + "1"}
    plain = compared(tmp_path, programs)
    comparison = compared(tmp_path, programs, a=wrong, b=wrong)
    (pair,) = comparison.odd_mistakes()
    assert (ids(pair), pair in listed(comparison), flagged(comparison)) == ({"a", "b"}, True, [])
    assert (pair.score > 4 * plain.pairs[0].score) == ("> 99" in theirs)
    assert "wrong answer on 1 check" in render_similar_page(comparison, "").partition('id="odd"')[2]


def test_everyone_who_is_left_out_is_named(tmp_path):
    results = results_file.load(results_folder(tmp_path, PAIR | {"blank": STARTER})).results
    for status in "needs_review", "missing":
        problems = [report_samples.unrun("p1", status, "")]
        results["students"].append(report_samples.student(status, "Same Name", problems))
    skipped = Comparison(gather(results, tmp_path)).skipped
    assert {work.author.people[0].name: reason for work, reason, _ in skipped} == {
        "Same Name (needs_review)": "no file has been picked for it",
        "Same Name (missing)": "no code was handed in",
        "blank": "it holds no code but the starter's",
    }


def test_a_match_in_several_problems(tmp_path):
    def problems_matched(second_a, second_b):
        programs = {name: {"p1": text, "p2": text + "\n"} for name, text in honest().items()}
        programs["a"] = {"p1": MIDDLING, "p2": second_a}
        programs["b"] = {"p1": RESTYLED, "p2": second_b}
        pairs = [pair for pair in compared(tmp_path, programs).pairs if ids(pair) == {"a", "b"}]
        return [each.items for pair in pairs for each in pair.support], len(pairs)

    assert problems_matched(ORIGINAL, DISGUISED) == ([("p1",), ("p2",)], 2)
    assert problems_matched(MIDDLING, RESTYLED) == ([], 1)  # one file for both problems
    assert problems_matched(MIDDLING + "\n", RESTYLED + "\n") == ([], 2)  # each reused their own


def test_unrelated_programs_from_elsewhere_make_nothing_look_rare(tmp_path):
    crowd = {f"s{number}": MIDDLING for number in range(4)}
    online = write(tmp_path / "online", {f"{n}.py": f"print(input() * {n})" for n in range(200)})
    alone = compared(tmp_path / "a", crowd).pairs[0].score
    assert compared(tmp_path / "b", crowd, also=[online]).pairs[0].score == alone < 0.5


def test_matching_parts_are_found_across_a_reordering(tmp_path):
    comparison = compared(tmp_path, honest(3) | PAIR)
    a, b = matched(comparison, comparison.pairs[0])

    def part(side, text, fragment):
        return side.parts.get(text[: text.index(fragment)].count("\n") + 1)

    helper, search = part(a, ORIGINAL, "found.append"), part(a, ORIGINAL, "longer.append")
    assert helper == part(b, DISGUISED, "out.append") != search
    assert search == part(b, DISGUISED, "grown.append") is not None
    assert part(b, DISGUISED, "spare += 1") is None


def test_the_index_keeps_few_pairs_of_a_large_class_and_the_copy_among_them():
    chance = random.Random(1)
    programs = [frozenset(chance.sample(range(400), 30)) for _ in range(400)]
    programs.append(frozenset(sorted(programs[7])[5:]))
    pairs = candidates(programs, len(programs))
    assert (7, 400) in pairs
    assert len(pairs) <= 2 * MOST_PARTNERS * len(programs)


def test_similar_json_keeps_all_that_format_1_has(tmp_path):
    stored = json.loads((DATA / "similar_1" / "similar.json").read_text())
    comparison = compared(tmp_path, honest(3) | PAIR | {"large": ORIGINAL * 100})
    save_similar(comparison, results_file.load(tmp_path).results, tmp_path)
    written = json.loads((tmp_path / "similar.json").read_text())
    assert written["format"] == stored["format"] == 1
    assert stored.keys() <= written.keys()
    assert written["skipped"] == stored["skipped"]
    assert written["pairs"][0] | {"score": 0} == stored["pairs"][0] | {"score": 0}
