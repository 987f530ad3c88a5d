# expect: exited_early
import sys


def double(n):
    sys.setrecursionlimit(10**7)
    return sum(map(double, [n]))
