"""What the two pages say, read without a browser."""

import html
import random
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import report_samples as samples

import grader
from grader.report import overview
from grader.report.class_page import render_class_page
from grader.report.drawing import draw
from grader.report.listing import highlighted
from grader.report.student_page import render_student_page


def page(student, **heading):
    return render_student_page(samples.results(**heading), student)


def words(markup):
    markup = re.sub(r"<(style|script)\b.*?</\1>", "", markup, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def test_a_page_is_self_contained_and_its_links_lead_somewhere():
    markup = page(samples.varied_student())
    targets = set(re.findall(r'(?:href|src)="([^"]*)"', markup)) - {"data:,"}
    assert targets
    assert targets <= {f"#{name}" for name in re.findall(r' id="([^"]*)"', markup)}


def test_a_page_tells_adjustments_cells_and_notes():
    text = words(page(samples.varied_student()))
    for part in (
        "Automatic mark: 12 / 30. Final mark: 12.5 / 30.",
        "8 / 10automatic mark 6",
        "Late (-1.5). One day late.",
        "letters_at, cell 4, line 1",
        "cell 3, line 4, in find",
        "Row 1, column 3 is outside the grid.",
        r"B\xa0B\tB",
        "the newer one counts",
    ):
        assert part in text
    assert "line 11" not in text


def test_a_page_shows_repairs_and_owns_up_to_a_guess():
    text = words(page(samples.student(), public_only=True))
    for part in (
        "Fix this first · Search the columns A colon is missing",
        "it would score 6 / 10. That score is provisional",
        "Line 9: added a colon",
        "line 10 of p3.py (this line is a guess)",
        "public checks only",
    ):
        assert part in text


@pytest.mark.parametrize("status", ["needs_review", "grader_error"])
def test_a_pending_page_shows_no_zero(status):
    text = words(page(samples.student(problems=[samples.unrun("p1", status, "The reason.")])))
    assert "Mark pending" in text
    assert "The reason." in text
    assert "0 /" not in text


@pytest.mark.parametrize("line", [-3, 0, 1, 18, 999])
@pytest.mark.parametrize("source", [None, "", samples.SOURCE])
def test_odd_findings_still_render(line, source):
    odd = samples.finding(
        kind="a_new_kind",
        line=line,
        replay=samples.replay(steps=[samples.step(line, {})]),
        example=samples.example(
            call=None,
            stdin=None,
            args=[{"a": None}, 1.5],
            actual="",
            picture=samples.picture(grid=[[], ["A"]], actual_cells=[[-1, 10**30]]),
        ),
    )
    student = samples.student(problems=[samples.problem(findings=[odd], source=source)])
    assert "[{'a': None}, 1.5]" in words(page(student))
    assert "[{'a': None}, 1.5]" in words(render_class_page(samples.results([student])))


def test_highlighting_keeps_every_character_and_closes_its_tags():
    generator = random.Random(2)
    pieces = [
        "'",
        '"',
        "'''",
        '"""',
        "\\",
        "#",
        "\n",
        "if",
        " ",
        "f(",
        "1",
        "<",
        "&",
        ">",
        "\t",
        "é",
    ]
    for _ in range(2000):
        lines = "".join(generator.choices(pieces, k=14)).split("\n")
        coloured = highlighted(lines)
        assert [html.unescape(re.sub(r"<[^>]*>", "", line)) for line in coloured] == lines
        assert all(line.count("<i ") == line.count("</i>") for line in coloured)


def test_a_form_feed_does_not_shift_the_line_at_fault():
    problem = samples.problem(source="a\x0cb\r\nc\rat_fault\n", findings=[samples.finding(line=3)])
    assert 'line-3"><b>3</b><code>at_fault' in page(samples.student(problems=[problem]))


def test_a_huge_source_and_a_flood_of_output_make_a_small_page():
    finding = samples.finding(example=samples.example(actual="again and again\n" * 100_000))
    problem = samples.problem(source=samples.SOURCE * 10_000, findings=[finding])
    assert len(page(samples.student(problems=[problem]))) < 100_000


def test_a_page_with_every_field_at_its_worst_is_bounded_and_shows_the_line_at_fault():
    huge = "<\x00" * 20_000
    grid = [[huge] * 40] * 40
    variables = {f"{number}{huge}": huge for number in range(40)}
    steps = [
        samples.step(number, {"v": f"{number}{huge[:500]}"}, grid=grid) for number in range(1, 5000)
    ]
    finding = samples.finding(
        title=huge,
        message=huge,
        hint=huge,
        line=50_001,
        variables=variables,
        frames=[{"function": huge, "line": 1}] * 1000,
        replay=samples.replay(steps=steps),
        example=samples.example(
            call=huge, stdin=huge, actual=f"{huge}\n" * 99, picture=samples.picture(grid=grid)
        ),
    )
    source = f"{huge[:400]}\n" * 50_000 + "at_fault = 1\n" + "x\n" * 1000
    problem = samples.problem(source=source, findings=[finding] * 100)
    markup = page(samples.student(name=huge, problems=[problem], notes=[huge] * 500))
    assert len(markup) < 3_000_000
    assert "at_fault" in markup
    assert "lines not shown" in markup


def test_cells_off_the_grid_are_drawn_when_near_and_named_when_far():
    near = draw([["A"]], [[0, 0], [0, -1]], "")
    assert near.rows == [(0, [(None, True, 2), ("A", True, 1)])]
    far = draw([["A"]], [[500, 0]], "")
    assert (len(far.rows), far.remark) == (1, "Row 500, column 0 is outside the grid.")


def test_a_large_grid_is_cropped_round_the_answer():
    drawing = draw([["A"] * 50] * 50, [[49, 30]], "")
    assert [row for row, squares in drawing.rows if any(each.marked for each in squares)] == [49]
    assert drawing.remark == "Part of a grid of 50 rows and 50 columns."


def test_pages_render_from_a_zip_and_survive_a_damaged_cache(tmp_path):
    package = Path(grader.__file__).parent
    with zipfile.ZipFile(tmp_path / "kit.zip", "w") as kit:
        for path in *package.glob("*.py"), *package.glob("report/**/*.*"):
            if "__pycache__" not in path.parts:
                kit.write(path, path.relative_to(package.parent))
        kit.write(samples.__file__, "report_samples.py")
    script = (
        "import sys; sys.path.insert(0, sys.argv[1])\n"
        "from grader.report import student_page, terminal\n"
        "assert sys.argv[1] in student_page.__file__ and 'jinja2' not in sys.modules\n"
        "import report_samples as samples\n"
        "student_page.warm_up()\n"
        "print(ascii(student_page.render_student_page(samples.results(), samples.student())))"
    )

    def render(place):
        command = [sys.executable, "-c", script, place]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    expected = ascii(page(samples.student()))
    shutil.unpack_archive(tmp_path / "kit.zip", tmp_path / "unpacked")
    assert render("unpacked") == render("unpacked") == expected
    cached = list((tmp_path / "unpacked").rglob("*.template"))
    assert len(cached) == 4
    for path in cached:
        path.write_bytes(path.read_bytes()[:20])
    assert render("unpacked") == render("kit.zip") == expected


def test_the_class_page_opens_with_who_needs_a_person():
    text = words(render_class_page(samples.whole_class()))
    order = ["3 students need a person", "no space left", "work.zip", "Provisional score", "s999"]
    order += ["Containment: full", "Mean19.5 / 30", "Add 1 to the bound"]
    assert sorted(order, key=text.index) == order


def test_an_empty_class_has_a_page():
    assert "No student needs a person" in render_class_page(samples.results())


def test_links_are_quoted():
    student = samples.student(report="students/Zoë #1?%.html")
    assert 'href="students/Zo%C3%AB%20%231%3F%25.html"' in render_class_page(
        samples.results([student])
    )


@pytest.mark.parametrize(("decision", "waits"), [("accept", False), ("total", False), (None, True)])
def test_a_provisional_score_waits_until_it_is_decided(decision, waits):
    student = samples.student(problems=[samples.uncompiled() | {"decision": decision}])
    assert bool(overview.concerns_of(student)) == waits


def test_the_figures_leave_out_what_is_pending_or_only_repaired():
    results = samples.whole_class()
    assert [bar.students for bar in overview.histogram(results)] == [0] * 4 + [1, 1, 0, 0, 0, 0, 1]
    rates = overview.pass_rates(results)
    assert (rates["p2"][1], rates["p3"][1]) == (
        ("Words at the edges", 2, 4),
        ("Words at the edges", 1, 1),
    )


def test_the_class_page_says_where_things_are_and_tells_namesakes_apart(tmp_path):
    untouched = [samples.problem(is_starter=True, score=0.0)]
    students = [samples.student(f"s{n}", "Same Name", untouched) for n in range(3)]
    absent = {"id": "s9", "name": "Student Nine", "ids": {}, "student": None, "doubt": ""}
    results = samples.results([*students, samples.student("s5")], enrolled=[absent])
    page = render_class_page(results, tmp_path / "my $labs")
    text = words(page)
    for command in "review", "similar":
        assert f"grader {command} --out '{tmp_path}/my $labs'" in text
    assert f"{tmp_path}/my $labs/overrides.csv" in text
    assert "1 student on the roster handed in nothing Student Nine s9" in text
    assert "3 students handed in the starter of p2, with nothing written Same Name (s0)" in text
    assert "Same Name" not in page.partition('id="mistakes"')[2].partition("</section>")[0]
