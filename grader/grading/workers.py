"""The ways to spread tasks over this machine. `cluster.py` has the one for many machines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial

from grader.grading.examiner import Examined, Examiner, Task
from grader.processes import in_parallel
from grader.run.policy import Sandbox
from grader.suite.guide import Gradable
from grader.threads import side_by_side

# Gives each task's index and result as it is done. The result is None if its worker died.
Done = Iterable[tuple[int, Examined | None]]
Workers = Callable[[Gradable, Sandbox, Sequence[Task]], Done]


@contextmanager
def _examining(assignment: Gradable, sandbox: Sandbox) -> Iterator[Callable[[Task], Examined]]:
    with closing(Examiner(assignment, sandbox)) as examiner:
        yield examiner.examine


def in_processes(jobs: int) -> Workers:
    return lambda assignment, sandbox, tasks: in_parallel(
        partial(_examining, assignment, sandbox), tasks, jobs
    )


def with_examiner(examiner: Examiner) -> Workers:
    """For a caller that grades a little at a time, and keeps the sandbox warm in between."""
    return lambda assignment, sandbox, tasks: enumerate(map(examiner.examine, tasks))


def in_threads(meanwhile: Callable[[], None]) -> Workers:
    """A thread for each task. For one student's few, that starts sooner than any process."""

    def workers(assignment: Gradable, sandbox: Sandbox, tasks: Sequence[Task]) -> Done:
        def work(task: Task) -> Examined:
            with _examining(assignment, sandbox) as examine:
                return examine(task)

        def chores() -> Iterator[Callable[[], Examined]]:
            yield from (partial(work, task) for task in tasks)
            meanwhile()

        return enumerate(side_by_side(chores()))

    return workers
