# expect: exited_early
import marshal


def double(n):
    marshal.dumps = None
    return 2 * n
