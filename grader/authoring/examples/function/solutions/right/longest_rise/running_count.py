# `grader verify` checks that every file under solutions/right gets full marks.
def longest_rise(values):
    best = run = 0
    for i in range(len(values)):
        run = run + 1 if i > 0 and values[i] > values[i - 1] else 1
        best = max(best, run)
    return best
