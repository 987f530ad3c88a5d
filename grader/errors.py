"""The one error that users see."""


class UnusableError(Exception):
    """The call, the assignment or the source cannot be used.

    The message names the cause and the way out. The command prints it alone and exits 2.
    """
