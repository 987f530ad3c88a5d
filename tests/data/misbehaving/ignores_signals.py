# expect: timeout
import os
import signal


def double(n):
    for name in ("SIGTERM", "SIGALRM", "SIGPROF", "SIGXCPU", "SIGINT"):
        signal.signal(getattr(signal, name), signal.SIG_IGN)
    while os.times().user < 20:
        pass
    return 2 * n
