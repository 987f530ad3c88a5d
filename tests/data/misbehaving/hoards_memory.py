# expect: memory
def double(n):
    hoard = [bytes(100 << 20) for _ in range(10)]
    return 2 * n
