# expect: needs_review
import marshal


def double(n):
    marshal.dumps = None
    return 2 * n
