"""The real command, and a tab of headless Chromium on it."""

import subprocess
import sys
from contextlib import contextmanager

from support import plain_environment


@contextmanager
def serving(folder, *options):
    """It is killed at the end, with no chance to tidy up."""
    command = [sys.executable, "-m", "grader", "review", "--out", folder, "--port=0", *options]
    with subprocess.Popen(
        [*command, "--no-browser"], env=plain_environment(), stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.kill()


def settled(page):
    page.wait_for_selector("body:not([aria-busy])", timeout=200_000)
    return page.inner_text("#status")


def press(page, keys):
    page.keyboard.type(keys)
    return settled(page)


def click(page, name):
    page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()
    return settled(page)
