"""check.html beside check.pyz: the same scores, and how long each takes.

Give folders of work for the shipped assignment, to try those too.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.classes import write_class
from benchmarks.speed import GRADER, medians, row, seconds

REPEATS = 3
# Playwright's own waiting looks only twice a second.
_UNTIL_IDLE = """async () => {
  while (["starting", "checking"].includes(document.body.dataset.state)) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}"""


def _marks(report: str) -> list[str]:
    return re.findall(r'<p class="mark">([^<]*)', report)


def _in_the_page(page: Page, files: list[Path]) -> None:
    page.evaluate("setChosen([])")
    page.set_input_files("#files", files)
    page.evaluate(_UNTIL_IDLE)


def _compare(page: Page, work: Path, folder: Path) -> None:
    files = sorted(path for path in folder.iterdir() if path.is_file())
    command = [sys.executable, work / "check.pyz", *files, "--out", work / "out"]
    run_the_kit = partial(subprocess.run, command, stdout=subprocess.DEVNULL)
    kit, browser = medians(REPEATS, run_the_kit, partial(_in_the_page, page, files))
    marks = _marks(page.inner_html("#report"))
    if not marks or marks != _marks((work / "out" / "report.html").read_text("utf-8")):
        raise RuntimeError(f"check.html and check.pyz disagree on {folder}.")
    row(f"{folder.name}: {', '.join(marks)}", browser, f"{browser / kit:.1f} × check.pyz")


def main(folders: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        work = Path(temporary)
        for name in ("check.pyz", "check.html"):
            subprocess.run([*GRADER, "kit", "student", "--to", work / name], check=True)
        write_class(work, 2, half_wrong=True)
        own = [(work / "s0000").rename(work / "right"), (work / "s0001").rename(work / "wrong")]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(offline=True).new_page()

        def start() -> None:
            page.goto((work / "check.html").as_uri())
            page.evaluate(_UNTIL_IDLE)

        row("check.html starts", seconds(start), f"{(work / 'check.html').stat().st_size:,} bytes")
        for folder in (*own, *folders):
            _compare(page, work, folder)


if __name__ == "__main__":
    main([Path(each).resolve() for each in sys.argv[1:]])
