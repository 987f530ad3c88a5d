from collections import defaultdict


def word_counter(matrix, word):
    lines = defaultdict(str)
    for i, row in enumerate(matrix):
        for j, char in enumerate(row):
            lines["row", i] += char
            lines["col", j] += char
            lines["diag", i - j] += char
            lines["anti", i + j] += char

    result = 0
    for line in lines.values():
        result += line.count(word)
        if word != word[::-1]:
            result += line.count(word[::-1])
    return result
