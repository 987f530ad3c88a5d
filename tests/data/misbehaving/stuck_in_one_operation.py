# expect: timeout
def double(n):
    sum(range(2 * 10**9))
    return 2 * n
