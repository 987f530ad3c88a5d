import unittest
from collections import Counter
from functools import lru_cache


def exists(board: list[list[str]], word: str) -> bool:
    width = len(board[0])
    flat = [ch for row in board for ch in row]
    supply = Counter(flat)
    if Counter(word) - supply:
        return False
    # starting from the rarer end tries fewer paths
    if supply[word[-1]] < supply[word[0]]:
        word = word[::-1]

    @lru_cache(maxsize=50_000)
    def extend(cell: int, mask: int, depth: int) -> bool:
        if mask >> cell & 1 or flat[cell] != word[depth]:
            return False
        if depth + 1 == len(word):
            return True
        near = [n for n in (cell - width, cell + width) if 0 <= n < len(flat)]
        near += [n for n in (cell - 1, cell + 1) if n // width == cell // width]
        return any(extend(n, mask | 1 << cell, depth + 1) for n in near)

    return any(extend(cell, 0, 0) for cell in range(len(flat)))


class ExistsTest(unittest.TestCase):
    def test_one_cell(self):
        self.assertTrue(exists([["Q"]], "Q"))


if __name__ == "__main__":
    unittest.main()
