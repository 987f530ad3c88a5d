"""The sandbox starts no process. A test that starts a Python file gets it run in this one."""

from __future__ import annotations

import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PIPE, _STDOUT, _DEVNULL = -1, -2, -3
_HARMLESS_FLAGS = ("-u", "-B", "-E", "-s")


class _Written(io.BytesIO):
    def close(self) -> None:
        """What has been written is still to be read."""


class _Awaited(io.RawIOBase):
    """A pipe from the script, which runs when the pipe is first read."""

    def __init__(self, wait: Callable[[], object], written: io.BytesIO) -> None:
        self.wait, self.written = wait, written

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.wait()
        return self.written.readinto(buffer)


def _command(args: Any, in_a_shell: bool) -> tuple[list[str], str | None] | None:
    """The script's `sys.argv`, and any file that is its input. None if it is no Python file."""
    import re
    import shlex

    if in_a_shell and isinstance(args, str):
        bare = re.sub(r"""'[^']*'|"[^"]*\"""", "", args)
        if re.search(r"[|&;>$`*]", bare):
            return None
        words = shlex.split(args.replace("\\", "/") if os.sep == "\\" else args)
    else:
        words = list(map(os.fsdecode, args if isinstance(args, list | tuple) else [args]))
    given = None
    if in_a_shell and words[-2:-1] == ["<"]:
        *words, _, given = words
    name = os.path.basename(words[0]) if words else ""
    if words[:1] == [sys.executable] or re.fullmatch(r"(py|python[\d.]*)(\.exe)?", name):
        words = words[1:]
        while words and words[0] in _HARMLESS_FLAGS:
            del words[0]
        module = "".join(words[1:2]).replace(".", "/") + ".py"
        if words[:1] == ["-m"] and os.path.isfile(module):
            words[:2] = [module]
    return (words, given) if words and words[0].endswith(".py") else None


def _run(argv: list[str], given: bytes, output: Any, errors: Any, folder: str) -> int:
    """As a new interpreter would, with none of the folder's modules imported. Gives its status."""
    import tempfile
    import traceback

    def own_modules() -> dict[str, Any]:
        files = {name: getattr(each, "__file__", None) for name, each in sys.modules.items()}
        own = [name for name, file in files.items() if str(file).startswith(folder)]
        return {name: sys.modules.pop(name) for name in own}

    path, main = os.path.abspath(argv[0]), type(sys)("__main__")
    kept = {name: getattr(sys, name) for name in ("argv", "path", "stdin", "stdout", "stderr")}
    modules, descriptor = {"__main__": sys.modules["__main__"], **own_modules()}, os.dup(0)
    with tempfile.TemporaryFile() as file:
        file.write(given)
        file.seek(0)
        os.dup2(file.fileno(), 0)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(each, "utf-8", newline="\n", write_through=True)
        for each in (output, errors)
    )
    sys.argv, sys.path = list(argv), [os.path.dirname(path), *sys.path]
    main.__file__, sys.modules["__main__"] = path, main
    try:
        with open(path, "rb") as source:
            code = compile(source.read(), path, "exec", dont_inherit=True)
        exec(code, vars(main))
        return 0
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return leaving.code or 0
        errors.write(f"{leaving.code}\n".encode())
        return 1
    except Exception as error:
        inner = error.__traceback__ and error.__traceback__.tb_next
        errors.write("".join(traceback.format_exception(type(error), error, inner)).encode())
        return 1
    finally:
        vars(main).clear()  # This closes the files that it left open.
        vars(sys).update(kept)
        own_modules()
        sys.modules.update(modules)
        os.dup2(descriptor, 0)
        os.close(descriptor)


def run_scripts_here(folder: str) -> None:
    """`subprocess` does all its work through `Popen`, so that is what gives way."""
    import subprocess

    real: Any = subprocess.Popen

    class Script:
        def __new__(cls, args: Any, *rest: Any, **options: Any) -> Any:
            is_ours = not rest and _command(args, options.get("shell", False))
            return super().__new__(cls) if is_ours else real(args, *rest, **options)

        def __init__(self, args: Any, **options: Any) -> None:
            self.args, self.options = args, options
            self.returncode: int | None = None
            self.given, self.output, self.errors = _Written(), _Written(), _Written()
            self.stdin = self.piped("stdin", self.given)
            self.stdout, self.stderr = (
                self.piped(name, io.BufferedReader(_Awaited(self.wait, written)))
                for name, written in (("stdout", self.output), ("stderr", self.errors))
            )

        def piped(self, name: str, pipe: Any) -> Any:
            if self.options.get(name) != _PIPE:
                return None
            is_text = any(map(self.options.get, ("text", "universal_newlines", "encoding")))
            return io.TextIOWrapper(pipe, "utf-8", write_through=True) if is_text else pipe

        def wait(self, timeout: float | None = None) -> int:
            """The test's own time limit stands for `timeout`."""
            if self.returncode is None:
                here, environment = os.getcwd(), dict(os.environ)
                try:
                    os.chdir(self.options.get("cwd") or here)
                    os.environ.update(self.options.get("env") or {})
                    self.returncode = self.run()
                finally:
                    os.chdir(here)
                    os.environ.clear()
                    os.environ.update(environment)
            return self.returncode

        def run(self) -> int:
            argv, name = _command(self.args, self.options.get("shell", False)) or ([], None)
            given, source = self.given.getvalue(), self.options.get("stdin")
            if name or hasattr(source, "fileno"):
                with open(name or os.dup(source.fileno()), "rb") as file:  # type: ignore[union-attr]
                    given = file.read()
            errors = self.output if self.options.get("stderr") == _STDOUT else self.errors
            status = _run(argv, given, self.output, errors, folder)
            for key, written, descriptor in (
                ("stdout", self.output, 1),
                ("stderr", self.errors, 2),
            ):
                target = self.options.get(key)
                if target not in (_PIPE, _STDOUT, _DEVNULL):
                    os.write(target.fileno() if target else descriptor, written.getvalue())
                written.seek(0)
            return status

        def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
            if input and self.stdin:
                self.stdin.write(input)
            self.wait()
            return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

        def kill(self) -> None:
            """Nothing is running."""

        poll, terminate = wait, kill

        def __enter__(self) -> Script:
            return self

        def __exit__(self, error: object, *_: object) -> None:
            if error is None:
                self.wait()

    vars(subprocess)["Popen"] = Script
