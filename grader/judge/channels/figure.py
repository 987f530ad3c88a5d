"""The matplotlib charts that a case makes. `run/inside/figures.py` captures them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from grader.cases import Captured, Compare
from grader.judge.channels.base import CannotTell, Difference, Outcomes, Sides, StepRun
from grader.judge.chart_differences import Flaw, described, mismatches
from grader.judge.charts import Chart, read_chart
from grader.judge.faults import WRONG_CHART, WRONG_LABEL
from grader.results import Image
from grader.values import shown

_DRAWN, _SAVED = "figure/", "figure/saved/"
_NOTHING = Chart([])
# From the gravest to the least.
_TITLES = {
    "count": "A chart is missing, or there is one too many",
    "sort": "The sort of chart is wrong",
    "data": "The chart's data is wrong",
    "names": "The chart's data is wrongly labelled",
    "unknown": "",
    "label": "Right, but for a label",
}
_BLANK = '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="480"/>'


def saved_in(captured: Captured) -> dict[str, Chart]:
    """By the name of its file."""
    saved = ((key, text) for key, text in captured if key.startswith(_SAVED))
    return {key.removeprefix(_SAVED): read_chart(text or "") for key, text in saved}


def charts_in(captured: Captured) -> list[Chart]:
    """To show the same chart twice is to show it once."""
    drawn = (t for key, t in captured if key.startswith(_DRAWN) and not key.startswith(_SAVED))
    charts = (read_chart(text or "") for text in dict.fromkeys(drawn))
    return [chart for chart in charts if chart.panels or chart.unreadable]


def images(captured: Captured) -> list[Image]:
    return [_image(chart) for chart in charts_in(captured) if chart.picture]


def complaints(captured: Captured) -> Iterator[str]:
    """Why the reference's own charts are nothing to hold a program to."""
    for chart in charts_in(captured):
        if chart.unreadable:
            yield (
                f"the reference's chart {chart.unreadable}, so it cannot be compared. Use less or "
                'simpler data, or mark it by hand with "checks: manual".'
            )
    for name, chart in saved_in(captured).items():
        if not (chart.panels or chart.unreadable) and charts_in(captured):
            yield f"the reference saves a blank {name}. Save the chart before it is shown."


def compare(step: StepRun) -> Outcomes:
    check, seen, rules = step.check, step.seen, step.problem.compare
    if check.captured == seen.captured:
        return
    pairs = list(_unlike(charts_in(seen.captured), charts_in(check.captured), rules))
    if not (charts_in(check.captured) or (pairs and _draws_on_other_input(step))):
        return
    saved = saved_in(seen.captured)
    for name, wanted in saved_in(check.captured).items():
        if name in saved and (found := _gravest(saved[name], wanted, rules)):
            sentence = f"{found.sentence}, as it is saved in {name}"
            if not (saved[name].panels or saved[name].unreadable):
                sentence = f"The picture {name} is blank. Save it after drawing and before show()"
            pairs.append((saved[name], wanted, found._replace(sentence=sentence)))
        elif name not in saved and seen.written.get(name):
            pairs.append((_NOTHING, wanted, Flaw("unknown", f"savefig did not write {name}")))
    for ours, theirs, found in pairs:
        if found.part == "unknown":
            reason = f"{found.sentence}, so it cannot be compared. Mark it by hand."
            yield CannotTell(step.opened(reason))
        else:
            fault = WRONG_LABEL if found.part == "label" else WRONG_CHART
            yield ChartDifference(step, (fault,), ours, theirs, found)


def _draws_on_other_input(step: StepRun) -> bool:
    """Then to draw nothing is the answer here. Otherwise a chart costs nothing."""
    texts = [each.text for each in step.case.steps]
    alike = (case for case in step.problem.cases if [s.text for s in case.steps] == texts)
    return step.check is step.case.checks[-1] and any(
        charts_in(c.checks[-1].captured) for c in alike
    )


def _gravest(actual: Chart, expected: Chart, rules: Compare) -> Flaw | None:
    return min(mismatches(actual, expected, rules), key=_lightness, default=None)


def _lightness(flaw: Flaw) -> int:
    return list(_TITLES).index(flaw.part)


def _unlike(
    actual: list[Chart], expected: list[Chart], rules: Compare
) -> Iterator[tuple[Chart, Chart, Flaw]]:
    """Charts may come in any order. Of those with no like, the nearest are paired first."""
    ours, theirs = dict(enumerate(actual)), dict(enumerate(expected))
    flaws = {}
    for a, e in product(ours, theirs):
        if found := _gravest(actual[a], expected[e], rules):
            flaws[a, e] = found
        else:
            ours.pop(a, None)
            theirs.pop(e, None)
    for a, e in sorted(flaws, key=lambda pair: -_lightness(flaws[pair])):
        if a in ours and e in theirs:
            yield ours.pop(a), theirs.pop(e), flaws[a, e]
    if ours or theirs:
        extra, missing = (next(iter(each.values()), _NOTHING) for each in (ours, theirs))
        counts = f"The number of charts is {len(actual)}, and should be {len(expected)}"
        found = Flaw("count", counts if actual else "No chart is shown, saved or left open")
        if unreadable := next((each.unreadable for each in actual if each.unreadable), ""):
            found = Flaw("unknown", f"A chart {unreadable}")
        yield extra, missing, found


def _caption(chart: Chart) -> str:
    panels = (
        described(panel) + (f" with the title {shown(panel.titles[0], 80)}" if panel.titles else "")
        for panel in chart.panels[:6]
    )
    return "; ".join(panels) or ("a chart" if chart.unreadable else "no chart")


def _image(chart: Chart) -> Image:
    if chart.picture:
        return {"format": "png", "content": chart.picture, "alt": _caption(chart)}
    return {"format": "svg", "content": _BLANK, "alt": _caption(chart)}


@dataclass(frozen=True)
class ChartDifference(Difference):
    actual: Chart
    expected: Chart
    mismatch: Flaw

    kind = WRONG_CHART

    @property
    def title(self) -> str:
        return _TITLES[self.mismatch.part]

    def sentence(self) -> str:
        sentence = f"{self.mismatch.sentence}."
        return sentence if self.step.is_statement else self.step.opened(sentence)

    def sides(self) -> Sides:
        images = _image(self.expected), _image(self.actual)
        return Sides(images[0]["alt"], images[1]["alt"], "The chart", images=images)
