"""What runs on a CI service or a grading platform. The students' kit holds this package too."""

import os


def on_github_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"
