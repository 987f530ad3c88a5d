def ray(matrix, r, c, dr, dc):
    out = ""
    while 0 <= r < len(matrix) and 0 <= c < len(matrix[0]):
        out += matrix[r][c]
        r += dr
        c += dc
    return out


def word_counter(matrix, word):
    lines = []
    for c in range(len(matrix[0])):
        lines.append(ray(matrix, 0, c, 1, 0))
        lines.append(ray(matrix, 0, c, 1, 1))
        lines.append(ray(matrix, 0, c, 1, -1))
    for r in range(len(matrix)):
        lines.append(ray(matrix, r, 0, 0, 1))
        if r > 0:
            lines.append(ray(matrix, r, 0, 1, 1))  # fault
    return sum(line.startswith((word, word[::-1]), i) for line in lines for i in range(len(line)))


def main():
    print(word_counter([list("map"), list("aaa"), list("pap")], "map"))


if __name__ == "__main__":
    main()
