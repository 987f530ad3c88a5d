# expect: exception
import sys


def double(n):
    for limit in range(5, 60):
        try:
            sys.setrecursionlimit(limit)
            break
        except RecursionError:
            pass
    return double(n)
