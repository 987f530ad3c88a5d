import re
from collections import defaultdict


def word_counter(matrix, word):
    lines = defaultdict(str)
    for y, row in enumerate(matrix):
        for x, ch in enumerate(row):
            for key in ("-", y), ("|", x), ("\\", y - x), ("/", y + x):
                lines[key] += ch
    pattern = re.compile("(?=%s|%s)" % (re.escape(word), re.escape(word[::-1])))
    return sum(len(pattern.findall(line)) for line in lines.values())


assert word_counter([list("pop")], "pop") == 1
assert word_counter([list("on"), list("no")], "no") == 4
