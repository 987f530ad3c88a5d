def willWordFitH(puzzle: list[list[str]], word: str, row: int, col: int) -> bool:
    """Write the word into the row, rightwards from col, if all of it fits."""
    if col + len(word) > len(puzzle):
        return False
    for offset, letter in enumerate(word):
        if puzzle[row][col + offset] not in (".", letter):
            return False
    for offset, letter in enumerate(word):
        puzzle[row][col + offset] = letter
    return True
