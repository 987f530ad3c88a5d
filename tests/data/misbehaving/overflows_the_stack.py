# expect: exited_early|exception
# Newer versions of Python notice in time.
import sys


def double(n):
    sys.setrecursionlimit(10**7)
    return sum(map(double, [n]))
