"""Threads, for work that mostly waits on another process."""

import sys
from collections.abc import Callable, Iterable
from threading import Semaphore, Thread
from typing import TypeVar

T = TypeVar("T")
MOST_AT_ONCE = 8


def side_by_side(chores: Iterable[Callable[[], T]]) -> list[T]:
    """Their results in order, or the first one's error. Ctrl-C waits for none of them."""
    results: dict[int, T] = {}
    errors: dict[int, BaseException] = {}
    room = Semaphore(MOST_AT_ONCE)

    def do(index: int, chore: Callable[[], T]) -> None:
        try:
            with room:
                results[index] = chore()
        except BaseException as error:
            errors[index] = error

    # Each job is a short wait. Python would let another thread hold up its end for 5 ms.
    sys.setswitchinterval(0.0002)
    threads: list[Thread] = []
    try:
        for index, chore in enumerate(chores):
            threads.append(Thread(target=do, args=(index, chore), daemon=True))
            threads[-1].start()
    except Exception as error:
        errors[len(threads)] = error
    for thread in threads:
        thread.join()
    if errors:
        raise errors[min(errors)]
    return [results[index] for index in range(len(threads))]
