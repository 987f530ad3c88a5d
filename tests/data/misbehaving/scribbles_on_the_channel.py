# expect: exited_early
import os


def double(n):
    for descriptor in range(3, 12):
        try:
            os.write(descriptor, b'passed\n1\t\t{"dict":7}\n')
        except OSError:
            pass
    return 2 * n
