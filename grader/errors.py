"""The two errors that users see."""


class UnusableError(Exception):
    """The call, the assignment or the source cannot be used.

    The message names the cause and the way out. The command prints it alone and exits 2.
    """


class GraderError(Exception):
    """The grader's own machinery failed. That gives `grader_error` and exit 3, never a mark."""
