import numpy as np


def word_counter(matrix, word):
    a = np.array(matrix)
    rows, cols = a.shape
    lines = [*a, *a.T]
    for k in range(1 - rows, cols):
        lines += [a.diagonal(k), np.fliplr(a).diagonal(k)]
    total = 0
    for line in lines:
        text = "".join(line)
        total += sum(text.startswith((word, word[::-1]), i) for i in range(len(text)))
    return total
