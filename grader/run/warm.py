"""The Linux launcher: a server that stays warm, and forks for each job."""

import marshal
import os
import signal
import subprocess
import threading

from grader.assignment.suite import Limits
from grader.run.launcher import Allowance, Ending, Launcher, SandboxError
from grader.run.policy import Sandbox, command, environment

# The paths and the filters are cached. Threads that start together would each work them out.
_SHARED_WORK = threading.Lock()


class WarmLauncher(Launcher):
    def __init__(self, sandbox: Sandbox, limits: Limits, preload: tuple[str, ...]) -> None:
        from grader.run import kernel

        with _SHARED_WORK:
            super().__init__(sandbox, limits, preload)
            filters = kernel.seccomp_programs() if sandbox.seccomp else None
        policy = self.policy
        ruleset = None
        if sandbox.landlock:
            ruleset = kernel.landlock_ruleset(policy["readable"], policy["private"], self.scratch)
        policy["landlock"] = ruleset.fileno() if ruleset else None
        policy["seccomp"] = filters
        self.layers = tuple(name for name in ("landlock", "seccomp") if policy[name] is not None)
        policy["kernel_layers"] = len(self.layers)
        their_commands, self.commands = os.pipe()
        self.replies, their_replies = os.pipe()
        self.server = subprocess.Popen(
            command("grader.run.inside.server", str(their_commands), str(their_replies)),
            stdin=self.input,
            stdout=self.output,
            stderr=self.channel,
            pass_fds=[their_commands, their_replies, *([ruleset.fileno()] if ruleset else [])],
            env=environment(self.scratch),
            cwd=self.scratch,
            start_new_session=True,  # Ctrl-C must not look like a fault in a student's program.
        )
        os.close(their_commands)
        os.close(their_replies)
        if ruleset:
            ruleset.close()
        try:
            self.ask(policy)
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
            complaint = self.start_of(self.channel, 2000).decode("utf-8", "replace")
            started = complaint.startswith("Traceback")
            raise SandboxError(f"The sandbox's server stopped. {complaint if started else ''}")
        return reply

    def run_process(self, allowance: Allowance) -> Ending:
        ending = Ending(*marshal.loads(self.ask(tuple(allowance))))
        killed = ending.exit_code in (-signal.SIGKILL, -signal.SIGTERM) and not ending.limit
        if killed and "seccomp" in self.layers:  # under which a program cannot signal itself
            raise SandboxError("Something else on this machine killed the student's process.")
        return ending

    def close(self) -> None:
        self.server.kill()  # Its child, if there is one, has asked to die with it.
        self.server.wait()
        os.close(self.commands)
        os.close(self.replies)
        super().close()
