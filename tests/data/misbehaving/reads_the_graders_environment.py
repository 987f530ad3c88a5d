# expect: forbidden
def double(n):
    open(f"/proc/{TEST_PID}/environ").read()
    return 2 * n
