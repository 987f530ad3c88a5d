"""In a browser every library is in a zip, for which Python keeps no bytecode. This keeps it."""

from __future__ import annotations

import marshal
import zipimport
from _io import FileIO
from time import process_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOLDER = "/bytecode/"  # It outlasts a job, so each library is compiled once.
compiling_seconds = 0.0


def keep_bytecode() -> None:
    real = vars(zipimport)["_compile_source"]

    def compile_source(path: str, source: bytes) -> Any:
        global compiling_seconds
        with FileIO(FOLDER + path.replace("/", "-"), "a+") as file:
            file.seek(0)
            if kept := file.read():
                return marshal.loads(kept)
            began = process_time()
            code = real(path, source)
            file.write(marshal.dumps(code))
        compiling_seconds += process_time() - began
        return code

    vars(zipimport)["_compile_source"] = compile_source
