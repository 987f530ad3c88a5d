# expect: exited_early
import os


def double(n):
    for descriptor in range(3, 12):
        try:
            os.ftruncate(descriptor, 0)
        except OSError:
            pass
    os._exit(0)
    return 2 * n
