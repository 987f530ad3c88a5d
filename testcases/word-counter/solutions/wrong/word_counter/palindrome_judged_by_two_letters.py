def word_counter(matrix, word):
    rows = len(matrix)
    cols = len(matrix[0])
    count = 0
    for r in range(rows):
        for c in range(cols):
            for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1)]:
                text = ""
                for k in range(len(word)):
                    y, x = r + dr * k, c + dc * k
                    if 0 <= y < rows and 0 <= x < cols:
                        text += matrix[y][x]
                if text == word:
                    count += 1
    if word[0] == word[-1] and word[1] == word[-2]:
        return count // 2
    return count
