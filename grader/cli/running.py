"""What every entry point does: no traceback for bad input, and output that any console can show."""

import gc
import io
import os
import sys
from contextlib import suppress

import click

from grader.errors import GraderError, UnusableError
from grader.report.plain import printable

INTERRUPTED = 130


def run(command: click.Command, name: str) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    gc.set_threshold(50_000)  # Most of what is made is thousands of tuples, with no cycle in them.
    colour = None if not os.environ.get("NO_COLOR") and _console_has_colour() else False
    try:
        status = command.main(prog_name=name, standalone_mode=False, color=colour)
    except UnusableError as error:
        click.echo(f"{name}: {printable(str(error))}", err=True)
        status = 2
    except GraderError as error:
        click.echo(f"{name}: The grader itself failed. {printable(str(error))}", err=True)
        status = 3
    except click.ClickException as error:
        error.show()
        status = 2
    except click.Abort:
        click.echo("Stopped.", err=True)
        status = INTERRUPTED
    gc.freeze()  # spares the interpreter a last collection on its way out
    sys.exit(status if isinstance(status, int) else 0)


def _console_has_colour() -> bool:
    """A Windows console shows escape codes as text until it is asked not to."""
    if sys.platform == "win32":
        import ctypes

        with suppress(OSError):
            kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_uint32()
            kernel.GetStdHandle.restype = ctypes.c_void_p
            console = ctypes.c_void_p(kernel.GetStdHandle(-11))
            virtual_terminal = 4
            return bool(
                kernel.GetConsoleMode(console, ctypes.byref(mode))
                and kernel.SetConsoleMode(console, mode.value | virtual_terminal)
            )
        return False
    return os.environ.get("TERM") != "dumb"
