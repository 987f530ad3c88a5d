"""What a search would answer if it made the mistakes listed in mistakes.yaml.

`mistakes` maps each mistake's id to its form. Where the order in which a program looks round a cell
decides its answer, the answer for every order is yielded.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import Any

from rules import STEPS, Cell, Grid, beside, holding

Slips = Mapping[str, str]
STEP = dict(zip(("up", "down", "left", "right"), STEPS, strict=True))
CORNERS = list(product((1, -1), (1, -1)))
ORDER_MATTERS = frozenset(
    {"cells-not-unmarked", "no-backtracking", "last-neighbour-decides", "marks-outlive-their-start"}
)


def search(mistakes: Slips, board: Grid, word: str) -> Iterator[Any]:
    height, width = len(board), len(board[0])
    if "reads-past-the-edge" in mistakes or ("assumes-square" in mistakes and height != width):
        yield IndexError
    if form := mistakes.get("ignores-adjacency"):
        spare = Counter(cell for row in board for cell in row)
        yield all(spare[x] >= (word.count(x) if form == "counted" else 1) for x in word)
        return
    longest = {"full": height * width - 1, "side": max(height, width)}
    if len(word) > longest.get(mistakes.get("gives-up-on-long-word", ""), len(word)):
        yield False
        return
    if "misses-one-letter-word" in mistakes and len(word) == 1:
        yield False
        return
    if mistakes.get("skips-a-letter") == "last" and len(word) == 1:
        yield from (True, bool(holding(board, word)))
        return
    lost = mistakes.get("misses-a-direction", "").split("-")
    steps = [step for name, step in STEP.items() if name not in lost]
    if form := mistakes.get("allows-diagonals"):
        steps += CORNERS if form == "all" else [CORNERS[int(form)]]
    orders = permutations(steps) if len(steps) < 5 else [steps, sorted(steps)]
    for order in orders if ORDER_MATTERS & mistakes.keys() else [steps]:
        yield Search(mistakes, board, word, order).run()


class Search:
    def __init__(self, mistakes: Slips, board: Grid, word: str, steps: Sequence[Cell]) -> None:
        self.mistakes, self.board, self.word, self.steps = mistakes, board, word, steps
        self.height, self.width = len(board), len(board[0])
        self.marked: set[Cell] = set()

    def run(self) -> bool:
        mistakes = self.mistakes
        starts = holding(self.board, self.word[0])
        if mistakes.get("skips-a-letter") == "first":
            starts = list(product(range(self.height), range(self.width)))
        starts = [cell for cell in starts if self.is_reachable(cell, "start")]
        form = mistakes.get("one-start-only")
        if form == "each-row":
            starts = list({row: (row, column) for row, column in reversed(starts)}.values())
        elif form:
            corner = [cell for cell in starts if cell == (0, 0)]
            top_row = [cell for cell in starts if cell[0] == 0]
            starts = {
                "first": starts[:1],
                "last": starts[-1:],
                "corner": corner,
                "top-row": top_row,
            }[form]
        for start in starts:
            if (
                "marks-outlive-their-start" not in mistakes
                and mistakes.get("cells-not-unmarked") != "ever"
            ):
                self.marked.clear()
            if start not in self.marked and self.follow([start]):
                return True
            if "marks-outlive-their-start" in mistakes:
                self.marked.add(start)
        return False

    def is_reachable(self, cell: Cell, stage: str) -> bool:
        row, column = cell
        edges = {
            "last-row": row == self.height - 1,
            "last-column": column == self.width - 1,
            "last": row == self.height - 1 or column == self.width - 1,
            "first-row": row == 0,
            "first-column": column == 0,
            "first": row == 0 or column == 0,
            "square": max(row, column) >= min(self.height, self.width),
        }
        for slip in ("misses-far-edge", "misses-near-edge", "assumes-square"):
            edge, _, when = self.mistakes.get(slip, "").partition(":")
            if edges.get(edge) and when in (stage, "always"):
                return False
        return True

    def onward(self, path: list[Cell]) -> Iterator[Cell]:
        mistakes, (row, column) = self.mistakes, path[-1]
        steps = self.steps
        if "straight-lines-only" in mistakes and len(path) > 1:
            steps = [(row - path[-2][0], column - path[-2][1])]
        wraps = mistakes.get("wraps-negative-index")
        top = -self.height if wraps and wraps != "columns" else 0
        left = -self.width if wraps and wraps != "rows" else 0
        for down, right in steps:
            r, c = row + down, column + right
            if wraps == "every-edge":
                r, c = r % self.height, c % self.width
            if top <= r < self.height and left <= c < self.width:
                stuck = mistakes.get("misses-near-edge", "").endswith(":moving") and (
                    (down < 0 and not self.is_reachable((r, 1), "moving"))
                    or (right < 0 and not self.is_reachable((1, c), "moving"))
                )
                if not stuck and self.is_reachable((r, c), "step"):
                    yield r, c

    def is_free(self, cell: Cell, path: list[Cell]) -> bool:
        mistakes = self.mistakes
        if mistakes.get("wraps-negative-index") == "marked":  # on the board, so -1 is the last cell
            cell, *path = ((r % self.height, c % self.width) for r, c in (cell, *path))
        if "reuses-cells" in mistakes:
            return True
        if "remembers-previous-cell-only" in mistakes:
            return cell not in path[-2:]
        if "start-cell-not-marked" in mistakes:
            return cell not in path[1:]
        if "marks-letters-not-cells" in mistakes:
            return self.board[cell[0]][cell[1]] not in self.word[: len(path)]
        return cell not in path and cell not in self.marked

    def follow(self, path: list[Cell]) -> bool:
        mistakes = self.mistakes
        sticky = mistakes.get("cells-not-unmarked")
        if sticky:
            self.marked.add(path[-1])
        if len(path) == len(self.word):
            form = mistakes.get("last-letter-needs-a-neighbour")
            around = beside(self.board, path[-1])
            return not form or any(form == "any" or self.is_free(cell, path) for cell in around)
        anything = mistakes.get("skips-a-letter") == "last" and len(path) == len(self.word) - 1
        if anything:
            return True
        found = False
        # A program that lists its free neighbours first does not see marks that are made later.
        onward = (cell for cell in self.onward(path) if self.is_free(cell, path))
        for cell in list(onward) if sticky == "listed-first" else onward:
            if self.board[cell[0]][cell[1]] == self.word[len(path)]:
                found = self.follow([*path, cell])
                if "no-backtracking" in mistakes or (
                    found and "last-neighbour-decides" not in mistakes
                ):
                    return found
            elif sticky in ("wrong-letters-too", "listed-first"):
                self.marked.add(cell)
            elif mistakes.get("no-backtracking") == "first-neighbour":
                return False
            elif mistakes.get("last-neighbour-decides") == "any":
                found = False
        return found
