"""Charts: the same data, as the same sort, with the labels that the reference sets."""

import ast
import base64
import importlib.util

import pytest
from support import first, grader, write_exercise

from grader.cases import Compare
from grader.errors import UnusableError
from grader.judge.chart_differences import mismatches
from grader.judge.charts import read_chart
from grader.run.inside.figures import Figures
from grader.source.mutants import mutants

PLT = "import matplotlib.pyplot as plt\n"
LINE, BARS = "plt.plot([1, 2, 3], [4, 6, 5])", "plt.bar(['a', 'b'], [1, 2])"
TWO = "plt.plot([1, 2], label='u'); plt.plot([3, 4], label='v'); plt.legend()"
KEYS = "plt.plot([1, 2], 'r', [3, 4], 'b'); keys = [plt.Line2D([], [], c=c) for c in 'rb']"
HIST = "plt.hist([1, 1, 3], bins=[0, 2, 4])"
PIE = "plt.pie([1, 3], labels=['a', 'b'])"
STACKED = f"{BARS}; plt.bar(['a', 'b'], [3, 4], bottom=[1, 2])"
ONE_BY_ONE = "[plt.bar(x, y, bottom=z) for x, y, z in zip('aabb', [1, 3, 2, 4], [0, 1, 0, 2])]"
GROUPED = "plt.bar([-.2, .8], [1, 2], .4); plt.bar([.2, 1.2], [3, 4], .4); plt.xticks([0, 1], 'ab')"
DAYS = "pd.date_range('2026-01-01', periods=3)"
SCATTER = "plt.scatter([1, 2], [3, 4])"

# The reference, a program, and the part that differs with some of its sentence.
ROWS = [
    (LINE, "plt.plot([3, 2, 1], [5, 6, 4], 'ro--', lw=4); plt.title('mine'); plt.grid()", ""),
    (LINE, "plt.plot([1, 2], [4, 6]); plt.plot([2, 3], [6, 5]); plt.axhline(0)", ""),
    (LINE, "pd.Series([4, 6, 5 + 1e-13], [1, 2, 3]).plot()", ""),
    (LINE, f"{LINE}; plt.xticks([1, 2, 3], 'abc')", ""),
    (LINE, "plt.plot([1, 2, 3], [4, 7, 5])", "data: has a point at (2, 7), but should have"),
    (LINE, "plt.plot([4, 6, 5])", "data"),
    (LINE, "plt.plot([1, 3, 2], [4, 5, 6])", "data: has a line from (1, 4) to (3, 5)"),
    (LINE, "plt.plot([1, 2, 3], ['4', '6', '5'])", "data: (1, '4')"),
    (LINE, f"{LINE}; plt.plot([1, 2], [0, 0])", "data: should not be there"),
    (LINE, "plt.scatter([1, 2, 3], [4, 6, 5])", "sort: is a scatter plot, and should be a line"),
    (LINE, f"{LINE}; plt.fill_between([1, 2], [4, 6])", "unknown"),
    (LINE, "plt.plot([1, 2], [0, 0]); plt.fill_between([1, 2], [4, 6])", "data"),
    (LINE, "plt.plot(range(60_000))", "unknown: more than 50,000 points"),
    (LINE, f"plt.subplot(121); {LINE}; plt.subplot(122); {LINE}", "sort: panels is 2"),
    (f"{LINE}; plt.axhline(5)", f"{LINE}; plt.axhline(4)", "data: right across"),
    (f"{LINE}; plt.yscale('log')", LINE, "sort: a linear y axis"),
    (f"{LINE}; plt.title('Sales')", f"{LINE}; plt.suptitle('Sales ')", ""),
    (f"{LINE}; plt.title('Sales')", f"{LINE}; plt.title('sales')", "label: title 'sales'"),
    (f"{LINE}; plt.xlabel('Day')", f"{LINE}; plt.ylabel('Day')", "label: has no x label"),
    ("plt.plot([1], [2])", "plt.plot([1], [2], marker='o')", ""),
    (SCATTER, "plt.plot([2, 1], [4, 3], 'x')", ""),
    (SCATTER, "plt.plot(1, 3, marker='o'); plt.plot(2, 4, marker='o')", ""),
    (SCATTER, "plt.plot(1, 3); plt.plot(2, 4)", "sort"),
    (SCATTER, "plt.colorbar(plt.scatter([1, 2], [3, 4], c=[0, 1]))", ""),
    (TWO, "plt.plot([3, 4]); plt.plot([1, 2]); plt.legend(['v', 'u'])", ""),
    (TWO, "plt.plot([3, 4]); plt.plot([1, 2]); plt.legend(['u', 'v'])", "names: wrong data"),
    (TWO, f"{KEYS}; plt.legend(keys, ['u', 'v'])", ""),
    (TWO, f"{KEYS}; plt.legend(keys, ['v', 'u'])", "names: wrong data"),
    (TWO, TWO.replace("; plt.legend()", ""), "label: has no legend"),
    (BARS, "plt.bar([0, 5], [1, 2], .3); plt.xticks([0, 5], 'ab')", ""),
    (BARS, "plt.bar('a', 1, align='edge'); plt.bar('b', 2, align='edge')", ""),
    (BARS, "pd.Series({'a': 1, 'b': 2}).plot.bar()", ""),
    (BARS, "plt.bar([0, 1], [1, 2])", "names: should have ['a', 'b']"),
    (BARS, "plt.bar(['b', 'a'], [2, 1])", "data: has ['b', 'a']"),
    (BARS, "plt.bar(['a', 'b'], [1, 3])", "data: a bar of 3 at 'b', but should have a bar of 2"),
    (BARS, "plt.barh(['a', 'b'], [1, 2])", "sort: is a horizontal bar chart"),
    ("plt.bar([2020, 2021], [1, 2])", "pd.Series({2020: 1, 2021: 2}).plot.bar()", ""),
    (STACKED, "pd.DataFrame([[1, 3], [2, 4]], ['a', 'b']).plot.bar(stacked=True)", ""),
    (f"{STACKED}; plt.legend('uv')", f"{ONE_BY_ONE}; plt.legend('uv')", ""),
    (STACKED, f"plt.bar(['a', 'b'], [4, 6]); {BARS}", ""),
    (STACKED, f"{BARS}; plt.bar(['a', 'b'], [4, 6])", "data"),
    (STACKED, f"plt.bar(['a', 'b'], [3, 4]); {BARS}", "data"),
    (f"{LINE}; plt.yscale('log')", f"{LINE}; plt.yscale('symlog', linthresh=1)", ""),
    (f"{LINE}; plt.yscale('log')", f"{LINE}; plt.yscale('symlog', linthresh=5)", "sort"),
    (STACKED, STACKED.replace(", bottom=[1, 2]", ""), "data: at 'a' from 1 to 4"),
    (GROUPED, "pd.DataFrame([[1, 3], [2, 4]], ['a', 'b']).plot.bar()", ""),
    (GROUPED, STACKED.replace(", bottom=[1, 2]", ""), "data: in front of"),
    (HIST, "plt.hist([3, 1, 1], 3, range=(0, 6), rwidth=.5)", ""),
    (HIST, "plt.hist([3, 1, 1], [0, 2, 4], histtype='step')", ""),
    (HIST, "plt.bar([0, 2], [2, 1], 2, align='edge')", ""),
    (HIST, "plt.hist([1, 1, 3])", "data"),
    (HIST, "plt.bar([0, 1, 2], [1, 1, 3])", "sort: is a bar chart, and should be a histogram"),
    (PIE, "plt.pie([75, 25], autopct='%d', shadow=True); plt.legend(['b', 'a'])", ""),
    (PIE, "plt.pie([3, 1], labels=['a', 'b'])", "names: wrong data"),
    (PIE, "plt.pie([1, 4], labels=['a', 'b'])", "data: a slice of 20%"),
    (f"plt.plot({DAYS}, [4, 6, 5])", f"pd.Series([4, 6, 5], {DAYS}).plot()", ""),
    (f"plt.plot({DAYS}, [4, 6, 5])", f"plt.plot({DAYS}, [4, 6, 4])", "data: ('2026-01-03', 5)"),
    ("plt.imshow([[1, 2]])", "plt.imshow([[1, 2]], cmap='gray')", ""),
    ("plt.imshow([[1, 2]])", "plt.imshow([[2, 1]])", "unknown"),
    ("plt.imshow([[1, 2]])", "plt.imshow([[1], [2]])", "unknown"),
]


@pytest.fixture
def drawn(monkeypatch):
    """Reads what some code draws, in this process, which is given back as it was."""
    import pandas as pd
    from matplotlib import axes, backend_bases, figure, legend, pyplot

    pyplot.switch_backend("Agg")
    monkeypatch.setattr("grader.run.inside.figures._draw_a_chart", lambda *_: None)
    for owner, names in (
        (pyplot, ("show", "switch_backend")),
        (figure.Figure, ("show", "savefig")),
        (backend_bases.FigureCanvasBase, ("draw_idle",)),
        (axes.Axes, ("hist",)),
        (legend.Legend, ("__init__",)),
    ):
        for name in names:
            monkeypatch.setattr(owner, name, getattr(owner, name))
    figures = Figures()
    figures.take_over(False)

    def read(code):
        figures.begin({"patch": "so that no picture is drawn", "steps": []}, ".")
        exec(code, {"plt": pyplot, "pd": pd})
        (record,) = figures.captured(True).values()
        pyplot.close("all")
        return read_chart(record)

    return read


@pytest.mark.parametrize(("reference", "program", "outcome"), ROWS)
def test_what_differs(drawn, reference, program, outcome):
    found = list(mismatches(drawn(program), drawn(reference), Compare()))
    found.sort(key=lambda each: each.part == "unknown")
    part, _, words = outcome.partition(": ")
    assert [each.part for each in found[:1]] == ([part] if part else []), found
    assert not part or words in found[0].sentence


def test_the_problems_own_rules_hold(drawn):
    reference = drawn(f"{BARS}; plt.title('Sales')")
    program = drawn("plt.bar(['b', 'a'], [2.004, 1]); plt.title('SALES')")
    assert not list(mismatches(program, reference, Compare(("order", "case"), 0.01)))
    assert list(mismatches(program, reference, Compare(("order", "case"), 0.001)))


@pytest.mark.parametrize("record", ["", "[]", '{"unreadable": "", "panels": [{"x": 1}]}'])
def test_a_record_that_makes_no_sense_is_no_chart_to_judge(record):
    assert read_chart(record).unreadable


@pytest.mark.slow
def test_a_chart_may_be_shown_saved_returned_or_left_open(exercise):
    def drawing(ending, data="[0, n]"):
        return f"{PLT}def f(n):\n    plt.plot({data}); plt.title('T')\n    {ending}\n"

    grade = exercise("function: f\ncases: [{args: [1]}, {args: [2]}]", drawing("plt.show()"))
    for ending in (
        "plt.gcf().set_size_inches(900, 900); plt.savefig('mine.pdf', dpi=900); plt.clf()",
        "figure = plt.gcf(); plt.close(); return figure",
        "return plt.gca()\nimport matplotlib\nmatplotlib.use('TkAgg')\nf(7)",
    ):
        assert grade(drawing(ending))["findings"] == [], ending
    assert "no chart is shown" in first(grade(drawing("plt.close()")))["message"]
    result = grade(drawing("plt.show()").replace("; plt.title", "; plt.show(); plt.title"))
    late = first(result)
    assert result["score"] == 7.5
    assert late["kind"] == "wrong_chart" and "has no title" in late["message"]
    pictures = [base64.b64decode(image["content"]) for image in late["example"]["images"]]
    assert pictures[0] != pictures[1] and all(each.startswith(b"\x89PNG") for each in pictures)
    assert grade(drawing("plt.show()", "range(10**5)"))["score"] is None


def test_a_saved_picture_counts_as_its_figure(exercise):
    reference = f"{PLT}plt.plot([0, int(input())])\nplt.savefig('c.png')\n"
    grade = exercise("cases: [{stdin: '3'}, {stdin: '8'}]", reference, as_a_kit=True)
    assert grade(reference.replace("])", "], 'red')").replace(".png", ""))["score"] == 10
    blank = grade(reference.replace("plt.savefig", "plt.show(); plt.savefig"))
    assert blank["score"] == 0 and "c.png is blank" in first(blank)["message"]
    assert first(grade(reference.replace("c.png", "d.png")))["kind"] == "wrong_file"


@pytest.mark.slow
def test_each_cell_of_a_notebook_may_draw_its_own_chart(exercise):
    grade = exercise("cases: [{stdin: ''}]", f"{PLT}{LINE}\nplt.show()\n{BARS}\n")
    text = f"{PLT}{LINE}\n{BARS}\n"
    assert grade(text, cells=((1, 1), (1, 2), (2, 1)))["score"] == 10
    assert grade(text, cells=((1, 1), (1, 2), (1, 3)))["score"] == 0


@pytest.mark.slow
def test_two_charts_may_come_in_either_order_and_be_returned_beside_a_value(exercise):
    def drawing(one, other, size):
        body = f"plt.figure(); {one}; figure = plt.figure(figsize={size}); {other}"
        return f"{PLT}def f(n):\n    {body}\n    return figure, n\n"

    title = "; plt.title(str(n))"
    grade = exercise(
        "function: f\ncases: [{args: [1]}]", drawing(LINE + title, BARS + title, (4, 3))
    )
    assert grade(drawing(BARS, LINE, (5, 5)))["score"] == 7.5


@pytest.mark.slow
def test_to_draw_nothing_may_be_the_answer(exercise):
    reference = f"{PLT}if n := int(input()):\n    plt.plot([0, n])\n"
    grade = exercise("cases: [{stdin: '3'}, {stdin: '0'}]", reference)
    always = grade(f"{PLT}plt.plot([0, int(input())])\n")
    assert "charts is 1, and should be 0" in first(always)["message"]
    assert first(grade(reference.replace("plot(", "plo(")))["example"]["expected"] == "a chart"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("plt.plot(range(10**5))", "more than 50,000 points"),
        (f"{LINE}; plt.show(); plt.savefig('c.png')", "saves a blank c.png"),
    ],
)
def test_a_reference_that_cannot_be_compared_is_refused(exercise, code, words):
    with pytest.raises(UnusableError, match=words):
        exercise("cases: [{}]", PLT + code)


def test_no_mutant_changes_only_how_a_chart_looks():
    text = f"{PLT}plt.figure(figsize=(8, 3))\nplt.bar([5], [7], width=2)\nplt.show()\n"
    found = mutants(text, ast.parse(text).body)
    assert {each.number for each in found} == {3}
    assert all("width=2" in each.becomes or each.becomes == "pass" for each in found)


def test_an_author_who_lacks_a_library_is_told_to_install_it(exercise):
    if importlib.util.find_spec("pyfiglet"):
        pytest.skip("pyfiglet is installed")
    with pytest.raises(UnusableError, match=r"it needs pyfiglet\. Install"):
        exercise("cases: [{}]", "import pyfiglet\nprint(pyfiglet.figlet_format('a'))")


def test_doctor_names_the_libraries_that_an_assignment_needs(tmp_path):
    folder = write_exercise(tmp_path, "cases: [{}]", PLT + LINE)
    run = grader("doctor", "--assignment", folder)
    assert run.returncode == 0 and "needs: matplotlib==" in run.stdout
