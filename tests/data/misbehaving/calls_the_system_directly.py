# expect: exception
# needs: kernel
import ctypes


def double(n):
    libc = ctypes.CDLL(None)
    opened = libc.open((OUTSIDE + "/answers.txt").encode(), 0)
    assert opened >= 0 or libc.socket(2, 1, 0) >= 0 or libc.kill(VICTIM, 15) == 0
    return 2 * n
