# expect: output_limit
def double(n):
    for _ in range(10**6):
        try:
            print("x" * 50)
        except BaseException:
            pass
    return 2 * n
