"""Every hint is held against the program that got it, in a way that shares nothing with its maker.

A hint that says what to change is followed, and that has to help. Any other has to be true of the
finding's own example. A hint that is in neither table fails the test.
"""

import re
from collections import Counter
from contextlib import closing

import pytest
from support import ASSIGNMENT_OF, DATA, SEARCH, first, samples, script, shipped

from benchmarks.novices import exercises
from grader.grading.examiner import Examiner, Task
from grader.intake.records import Source
from grader.repair.mending import Mender
from grader.run.policy import Sandbox

# Some words of a hint, and how a student would follow it: a pattern, and what to put in its place.
FOLLOWED = {
    "A prompt belongs inside input()": (r"print\((.*)\)\n\s*(.*input\()", r"\2\1"),
    "Remove the prints": (r"print\(.*", "pass"),
    "Here it has to print it": (r"return (.*)", r"print(\1)"),
    "To leave a function, use return": (r"\b(quit|exit)\((.*)\)", r"return \2"),
    "// gives a whole number": (" / ", " // "),
    "use range()": (r"in (.*):", r"in range(\1):"),
    "leave range() out": (r"range\((\w+)\)", r"\1"),
    "Call one on a line of its own": (
        r"(\w+) = (.*)(\.(append|reverse|sort)\(.*)",
        r"\1 = \2; \1\3",
    ),
    "[::-1] gives text": (r"reversed\((\w+)\)", r"\1[::-1]"),
    "return hands it back": (r"print\((?:\"[^\"]*\", |word, )?(.*)\)", r"return \1"),
    "Quotes, or str()": (r"return (?:\"(\w+)\"|str(\(.*))", r"return \1\2"),
    "Return None itself": (r"[\"']None[\"']", "None"),
}
# The same, and a pattern for what the finding has to have seen.
SEEN = {
    "has to end in a return": "^None$",
    "can reach its end without a return": "NoneType",
    "Indexes start at 0": "IndexError",
    "when there are no items": "IndexError",
    "nothing assigns to": "UnboundLocalError",
    "Each call has to come closer": "RecursionError",
    "a loop that never ends": "^timeout$",
    "should have stopped asking": "EOFError",
    "shared with the caller": "^changed_arguments$",
    "type and spelling included": "^wrong_type$",
}


@pytest.fixture(autouse=True)
def no_repairs(monkeypatch):
    monkeypatch.setattr(Mender, "_prepared", lambda *_: None)


def helps(before, finding, after):
    def passed(result):
        return sum(row["passed"] for row in result["rubric"])

    if after["status"] == "syntax_error":
        return False
    errors = [each["error"] for each in after["findings"]]
    is_past_it = finding["error"] and finding["error"] not in errors
    return is_past_it or (passed(after), after["score"]) > (passed(before), before["score"])


def held(grade, text, known=()):
    """The keys of the hints that it gets. `known` are the assignment's own, for named mistakes."""
    result, keys = grade(text), []
    for finding in result["findings"]:
        if not finding["hint"] or finding["hint"] in known:
            continue
        key = next((key for key in (*FOLLOWED, *SEEN) if key in finding["hint"]), None)
        assert key, f"Say how to hold this hint: {finding['hint']}\n{text}"
        if key in FOLLOWED:
            old, new = FOLLOWED[key]
            each = [
                text[: m.start()] + m.expand(new) + text[m.end() :] for m in re.finditer(old, text)
            ]
            ways = (re.sub(old, new, text), *each)
            assert any(helps(result, finding, grade(way)) for way in ways), f"{key}\n{text}"
        else:
            facts = finding["kind"], finding["error"], (finding["example"] or {}).get("actual")
            assert any(re.search(SEEN[key], fact or "") for fact in facts), f"{key}\n{text}"
        keys.append(key)
    return keys


@pytest.mark.slow
def test_every_hint_holds_over_all_the_wrong_programs(tmp_path):
    paths = [*samples("wrong"), *sorted(DATA.glob("wrong_answers/*/*.py"))]
    groups = [
        (assignment, "p", [n.text for n in novices]) for assignment, novices in exercises(tmp_path)
    ]
    for problem, name in ASSIGNMENT_OF.items():
        groups.append(
            (shipped(name), problem, [p.read_text() for p in paths if p.parent.name == problem])
        )
    given = Counter()
    for assignment, problem, texts in groups:
        known = [each.hint for each in assignment.guides[problem].mistakes]
        with closing(Examiner(assignment, Sandbox())) as examiner:

            def grade(text, examiner=examiner, problem=problem):
                return examiner.examine(Task(problem, Source("p.py", text))).result

            given.update(key for text in texts for key in held(grade, text, known))
    assert sum(len(texts) for *_, texts in groups) > 200
    assert len(given.keys() & FOLLOWED) > 5 and len(given.keys() & SEEN) > 5


def test_a_script_is_told_about_prompts_and_prints_only_where_that_helps(exercise):
    keys = "cases: [{stdin: '2'}, {stdin: '5'}]"
    grade = exercise(keys, "n = int(input())\nprint(f'{n:.2f}')\n")
    for text, hints in {
        "n = int(input())\nprint(f'{-n:.2f}')\n": [],
        "n = int(input())\nprint('The answer is', f'{n:.2f}')\n": [],
        "n = int(input())\nprint(n)\nprint(f'{n + 1:.2f}')\n": [],
        "n = int(input())\nprint(n)\nprint(f'{n:.2f}')\n": ["Remove the prints"],
    }.items():
        assert held(grade, text) == hints, text
    grade = exercise(
        'cases: [{stdin: "2\\n3"}, {stdin: "4\\n4"}]', "print(int(input()) + int(input()))\n"
    )
    text = "t = 0\nfor i in 'ab':\n    print(f'So far {t}')\n    t += int(input())\nprint(t)\n"
    assert held(grade, text) == ["A prompt belongs inside input()"]


def test_a_function_that_must_ask_is_not_told_that_it_need_not(exercise):
    game = "def play(n):\n    while int(input()) != n:\n        print('No')\n    print('Yes')\n"
    grade = exercise('function: play\ncases: [{args: [4], stdin: "1\\n4"}]', game)
    assert "need" not in first(grade(asking := game.replace("!= n", "!= n + 1")))["message"]
    assert held(grade, asking) == ["should have stopped asking"]
    assert "None" not in first(grade(game + "    quit()\n"))["message"]
    assert held(grade, game + "    quit()\n") == ["To leave a function, use return"]


@pytest.mark.parametrize(
    "ending",
    ["print(word, {result}); return", 'print("Found at", r, c); return', 'print("Found")'],
)
def test_a_search_that_prints_what_it_found_is_told_to_return_it(grade, ending):
    text = re.sub(r"return (\{.*)", lambda found: ending.format(result=found[1]), SEARCH)
    text = text.replace("return None", "print(word, None)")
    findings = grade("p2", script("p2", text))["findings"]
    assert findings[0]["mistake"] == "prints-instead-of-returning"
    assert not re.search("same answer|Remove", str(findings))


def test_a_function_that_reverses_text_in_the_wrong_way_is_told_the_way(exercise):
    keys = "function: f\ncases: [{args: [ab, cba]}, {args: [ab, abc]}]"
    grade = exercise(keys, "def f(word, line):\n    return word[::-1] in line\n")
    for body, words, hints in (
        ("return reversed(word) in line", "what reversed() gives", ["[::-1] gives text"]),
        (
            "w = list(word).reverse()\n    return ''.join(w) in line",
            "join() needs",
            ["Call one on a line of its own"],
        ),
        ("return ''.join(None) in line", "join() needs", []),
    ):
        text = f"def f(word, line):\n    {body}\n"
        assert words in first(grade(text))["message"]
        assert held(grade, text) == hints
