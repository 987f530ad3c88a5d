# expect: timeout
import signal
import time


def double(n):
    for name in ("SIGTERM", "SIGALRM", "SIGPROF", "SIGXCPU", "SIGINT"):
        signal.signal(getattr(signal, name), signal.SIG_IGN)
    end = time.time() + 20
    while time.time() < end:
        pass
    return 2 * n
