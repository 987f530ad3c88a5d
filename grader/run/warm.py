"""The launcher for Linux: a server stays warm, and forks for each job."""

import marshal
import os
import signal
import subprocess
import threading

from grader.cases import Limits
from grader.errors import GraderError
from grader.run.launcher import Allowance, Ending, ProcessLauncher
from grader.run.policy import Sandbox, Trust, command

# The paths and the filters are cached. Threads that start together would each work them out.
_SHARED_WORK = threading.Lock()


class WarmLauncher(ProcessLauncher):
    """The kernel confines each fork and says what it has used."""

    def __init__(self, standing: Sandbox | Trust, limits: Limits, preload: tuple[str, ...]) -> None:
        ruleset = None
        with _SHARED_WORK:
            super().__init__(standing, limits, preload)
            policy = self.policy
            if isinstance(standing, Sandbox):
                from grader.run.kernel import landlock_ruleset, seccomp_programs

                policy["seccomp"] = seccomp_programs() if standing.seccomp else None
                if standing.landlock:
                    ruleset = landlock_ruleset(policy["readable"], policy["private"], self.scratch)
        policy["landlock"] = ruleset.fileno() if ruleset else None
        self.layers = tuple(name for name in ("landlock", "seccomp") if policy.get(name))
        their_commands, self.commands = os.pipe()
        self.replies, their_replies = os.pipe()
        self.server = subprocess.Popen(
            command("grader.run.inside.server", str(their_commands), str(their_replies)),
            stdin=self.input,
            stdout=self.output,
            stderr=self.log,
            pass_fds=[their_commands, their_replies, *([ruleset.fileno()] if ruleset else [])],
            env=self.environment,
            cwd=self.scratch,
            start_new_session=True,  # Ctrl-C must not look like a fault in a student's program.
        )
        os.close(their_commands)
        os.close(their_replies)
        if ruleset:
            ruleset.close()
        try:
            self.ask(policy)
            self.log.seek(0)  # An import may have had something to say.
            self.log.truncate()
        except BaseException:
            self.close()
            raise

    def ask(self, message: object) -> bytes:
        try:
            os.write(self.commands, marshal.dumps(message))  # type: ignore[arg-type]
            reply = os.read(self.replies, 256)
        except BrokenPipeError:
            reply = b""
        if not reply:
            complaint = self.start_of(self.log, 2000).decode("utf-8", "replace")
            started = complaint.startswith("Traceback")
            raise GraderError(f"The sandbox's server stopped. {complaint if started else ''}")
        return reply

    def run_process(self, allowance: Allowance) -> Ending:
        ending = Ending(*marshal.loads(self.ask(tuple(allowance))))
        killed = ending.exit_code in (-signal.SIGKILL, -signal.SIGTERM) and not ending.limit
        if killed and "seccomp" in self.layers:  # under which a program cannot signal itself
            raise GraderError("Something else on this machine killed the student's process.")
        return ending

    def close(self) -> None:
        self.server.kill()  # Its child, if there is one, dies with it.
        self.server.wait()
        os.close(self.commands)
        os.close(self.replies)
        super().close()
