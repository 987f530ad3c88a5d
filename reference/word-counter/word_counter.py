STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def word_counter(matrix: list[list[str]], word: str) -> int:
    """Count the straight runs of cells that spell the word from either end."""
    count = 0
    for row in range(len(matrix)):
        for column in range(len(matrix[0])):
            for down, right in STEPS:
                letters, r, c = "", row, column
                while len(letters) < len(word) and r < len(matrix) and 0 <= c < len(matrix[0]):
                    letters += matrix[r][c]
                    r, c = r + down, c + right
                if word in (letters, letters[::-1]):
                    count += 1
    return count
