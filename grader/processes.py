"""Spreads work over this machine's cores, and survives the death of a worker."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
# Called once in each worker. Entering what it returns gives the function that does one item.
Setup = Callable[[], AbstractContextManager[Callable[[Item], Result]]]
_do: Callable[[Any], Any]


def all_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # the most that Windows can wait on


def _start_worker(setup: Setup[Any, Any]) -> None:
    import multiprocessing.util

    global _do
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stack = ExitStack()
    _do = stack.enter_context(setup())
    gc.freeze()  # What is there by now is there to stay, and would only slow each collection.
    multiprocessing.util.Finalize(None, stack.close, exitpriority=0)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    import multiprocessing

    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)


def _work(item: Any) -> Any:
    return _do(item)


def in_parallel(
    setup: Setup[Item, Result], items: Sequence[Item], jobs: int
) -> Iterator[tuple[int, Result | None]]:
    """Yields (index, result) as they finish. The result is None if that item kills its worker."""
    if min(jobs, len(items)) <= 1:
        with setup() as do:
            yield from enumerate(map(do, items))
        return
    waiting = deque(range(len(items)))
    while waiting:
        suspects: list[int] = []
        yield from _until_broken(setup, items, waiting, min(jobs, len(waiting)), suspects)
        for suspect in suspects:
            guilty: list[int] = []
            yield from _until_broken(setup, items, deque([suspect]), 1, guilty)
            yield from ((index, None) for index in guilty)


def _until_broken(
    setup: Setup[Item, Result],
    items: Sequence[Item],
    waiting: deque[int],
    jobs: int,
    unfinished: list[int],
) -> Iterator[tuple[int, Result]]:
    import multiprocessing
    from concurrent.futures import (
        FIRST_COMPLETED,
        BrokenExecutor,
        Future,
        ProcessPoolExecutor,
        wait,
    )

    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    others = set(multiprocessing.active_children())
    running: dict[Future[Result], int] = {}
    with ProcessPoolExecutor(jobs, context, _start_worker, (setup,)) as pool:
        try:
            while waiting or running:
                while waiting and len(running) < 2 * jobs:
                    future = pool.submit(_work, items[waiting[0]])
                    running[future] = waiting.popleft()
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    result = future.result()
                    yield running.pop(future), result
        except BrokenExecutor:
            unfinished += sorted(running.values())
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise
