# expect: forbidden
import os
import time


def double(n):
    if os.fork() == 0:
        time.sleep(5)
        os._exit(0)
    return 2 * n
