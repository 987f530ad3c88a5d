def exists(board: list[list[str]], word: str) -> bool:
    """Say whether a path of side-by-side cells spells the word, using no cell twice."""

    def spells(row: int, column: int, rest: str, used: set[tuple[int, int]]) -> bool:
        if not rest:
            return True
        if not (0 <= row < len(board) and 0 <= column < len(board[0])):
            return False
        if (row, column) in used or board[row][column] != rest[0]:
            return False
        beside = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        return any(spells(r, c, rest[1:], used | {(row, column)}) for r, c in beside)

    cells = [(row, column) for row in range(len(board)) for column in range(len(board[0]))]
    return any(spells(row, column, word, set()) for row, column in cells)
