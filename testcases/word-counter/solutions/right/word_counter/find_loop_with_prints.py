def occurrences(text, part):
    n = 0
    at = text.find(part)
    while at != -1:
        n += 1
        at = text.find(part, at + 1)
    return n


def word_counter(table, w):
    height = len(table)
    width = len(table[0])
    lines = ["".join(row) for row in table]
    for j in range(width):
        lines.append("".join(row[j] for row in table))
    for s in range(height + width - 1):
        lines.append("".join(table[i][s - i] for i in range(height) if 0 <= s - i < width))
        lines.append("".join(table[i][-1 - (s - i)] for i in range(height) if 0 <= s - i < width))
    text = "\n".join(lines)
    answer = occurrences(text, w)
    if w != w[::-1]:
        answer += occurrences(text, w[::-1])
    return answer


sample = [list("sun"), list("uuu"), list("nun")]
print("sun:", word_counter(sample, "sun"))
print(word_counter(sample, "moon") == 0)
