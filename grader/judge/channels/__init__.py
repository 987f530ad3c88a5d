"""A channel is one thing that comes out of a step, such as its value or what it prints.

Each has a module here, whose `compare` yields nothing if the program did as the reference did,
a `Difference` for each way in which it did not, or `CannotTell`.
"""

from collections.abc import Callable

from grader.cases import Captured
from grader.judge.channels import arguments, conduct, drawing, ending, figure, files, screen, value
from grader.results import Image

# Where several differ, the student is shown the first.
CHANNELS = (
    ending.compare,
    drawing.compare,
    figure.compare,
    screen.compare,
    files.compare,
    value.compare,
    arguments.compare,
    conduct.compare,
)
# Each gives the pictures in what a step has left, for a person who marks them.
IMAGES: tuple[Callable[[Captured], list[Image]], ...] = (drawing.images, figure.images)
