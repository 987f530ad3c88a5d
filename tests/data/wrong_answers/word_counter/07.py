def word_counter(matrix, word):
    size = len(matrix)

    def follow(r, c, dr, dc, rest):
        if rest == "":
            return 1
        if r < 0 or c < 0 or r >= size or c >= size:
            return 0
        if matrix[r][c] != rest[0]:
            return 0
        return follow(r + dr, c + dc, dr, dc, rest[1:])

    count = 0
    for r in range(size):
        for c in range(size):
            for w in {word, word[::-1]}:
                count += follow(r, c, 0, 1, w)
                count += follow(r, c, 1, 0, w)
                count += follow(r, c, 1, 1, w)
                count += follow(r, c, 1, -1, w)
    return count
