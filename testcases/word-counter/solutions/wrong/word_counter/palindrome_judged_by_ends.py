def is_palindrome(text):
    return text[0] == text[-1]  # fault


def word_counter(matrix, word):
    cells = {complex(x, y): ch for y, row in enumerate(matrix) for x, ch in enumerate(row)}
    found = sum(
        all(cells.get(start + k * step) == ch for k, ch in enumerate(word))
        for start in cells
        for step in (1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)
    )
    return found // 2 if is_palindrome(word) else found
