"""The launcher with no sandbox, for every platform: a new interpreter for each job."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack

from grader.run.inside.messages import Job
from grader.run.inside.timing import backstop
from grader.run.launcher import Allowance, Ending, ProcessLauncher, framed
from grader.run.policy import command


class PortableLauncher(ProcessLauncher):
    def request(self, job: Job, allowance: Allowance) -> bytes:
        return framed((self.policy, tuple(allowance))) + framed(job)

    def run_process(self, allowance: Allowance) -> Ending:
        with ExitStack() as stack:
            process = subprocess.Popen(
                command("grader.run.inside.single"),
                stdin=self.input,
                stdout=self.output,
                stderr=self.log,
                env=self.environment,
                cwd=self.scratch,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            exit_code: Callable[[], int | None] = process.poll
            if sys.platform == "win32":
                from grader.run.windows import job_object, unless_done

                exit_code = unless_done(exit_code, self.log.name)
                if self.policy["limits"]:
                    stack.enter_context(job_object(process.pid, self.policy["limits"][0] << 20))
            files = self.log.fileno(), self.output.fileno()
            return Ending(*backstop(exit_code, *files, allowance))
