"""Grades on an existing Dask cluster. The assignment and the code travel with the tasks."""

import hashlib
import pickle
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from grader.errors import UnusableError
from grader.grading.examiner import Examined, Examiner, Task
from grader.run.policy import Sandbox
from grader.store.cache import grader_digest
from grader.suite.guide import Gradable

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
_this_thread = threading.local()


def _examine(
    parcel: bytes, pickled_task: bytes, expected_grader: str, require_sandbox: bool
) -> Examined | str:
    """Runs on a worker. Text in place of a result says why this worker will not do."""
    if grader_digest() != expected_grader:
        return "A worker has another version of grader. Install this version on every worker."
    key = hashlib.sha256(parcel).digest()
    task: Task = pickle.loads(pickled_task)  # Dask would take a tuple apart.
    if getattr(_this_thread, "key", None) != key:
        if hasattr(_this_thread, "examiner"):
            _this_thread.examiner.close()
        _this_thread.key, _this_thread.examiner = key, Examiner(*pickle.loads(parcel))
    examiner: Examiner = _this_thread.examiner
    limits = examiner.problems[task.problem].limits
    if require_sandbox and examiner.runner.containment(limits) != "full":
        return (
            "A worker lacks the full sandbox. Run `grader doctor` there, or drop --require-sandbox."
        )
    return examiner.examine(task)


def on_cluster(
    address: str,
    require_sandbox: bool,
    assignment: Gradable,
    sandbox: Sandbox,
    tasks: Sequence[Task],
) -> Iterator[tuple[int, Examined | None]]:
    """Yields (index, result) as they finish. The scheduler repeats what a lost worker had."""
    try:
        import distributed
    except ImportError as error:
        raise UnusableError(
            '--cluster needs Dask. From the checkout: pip install ".[cluster]"'
        ) from error
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError, TypeError) as error:
        raise UnusableError(
            f"No Dask scheduler answers at {address}. Start one, or drop --cluster."
        ) from error
    with client:
        _require_workers(client, address)
        # A task's result, unlike scattered data, is made again if the worker that holds it is lost.
        parcel = client.submit(bytes, pickle.dumps((assignment, sandbox)), pure=False)
        running = {
            client.submit(
                _examine, parcel, pickle.dumps(task), grader_digest(), require_sandbox, pure=False
            ): index
            for index, task in enumerate(tasks)
        }
        while running:
            try:
                done = dask.wait(
                    list(running), timeout=CONNECT_SECONDS, return_when="FIRST_COMPLETED"
                ).done
            except dask.TimeoutError:
                _require_workers(client, address)
                continue
            except (OSError, dask.CancelledError) as error:
                raise UnusableError(
                    f"The cluster at {address} went away. A new run will resume."
                ) from error
            for future in done:
                yield running.pop(future), _result(future, dask)


def _result(future: Any, dask: Any) -> Examined | None:
    try:
        result: Examined | str = future.result()
    except dask.KilledWorker:
        return None
    except Exception as error:
        raise UnusableError(
            f"The cluster could not grade ({type(error).__name__}: "
            f"{error}). Check that the scheduler "
            "is up and that grader is installed on it and on every worker. A new run will resume."
        ) from error
    if isinstance(result, str):
        raise UnusableError(result)
    return result


def _require_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except Exception as error:
        raise UnusableError(
            f"The cluster at {address} has no workers. Start one; a new run will resume."
        ) from error
