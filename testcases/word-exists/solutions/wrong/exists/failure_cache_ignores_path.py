def exists(board: list[list[str]], word: str) -> bool:
    rows, cols = len(board), len(board[0])
    on_path = set()
    hopeless = set()

    def dfs(r: int, c: int, k: int) -> bool:
        if k == len(word):
            return True
        if not (0 <= r < rows and 0 <= c < cols) or board[r][c] != word[k]:
            return False
        if (r, c) in on_path or (r, c, k) in hopeless:
            return False
        on_path.add((r, c))
        if any(dfs(r + a, c + b, k + 1) for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))):
            return True
        on_path.discard((r, c))
        hopeless.add((r, c, k))  # fault
        return False

    return any(dfs(r, c, 0) for r in range(rows) for c in range(cols))


if __name__ == "__main__":
    print(exists([list("LO"), list("PO")], "LOOP"))
