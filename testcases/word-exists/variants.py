"""What a search would answer if it made the mistakes listed in mistakes.yaml.

`slips` maps each mistake's id to its form. Where the order in which a program looks round a cell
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


def search(slips: Slips, board: Grid, word: str) -> Iterator[Any]:
    height, width = len(board), len(board[0])
    if "reads-past-the-edge" in slips or ("assumes-square" in slips and height != width):
        yield IndexError
    if form := slips.get("ignores-adjacency"):
        spare = Counter(cell for row in board for cell in row)
        yield all(spare[x] >= (word.count(x) if form == "counted" else 1) for x in word)
        return
    longest = {"full": height * width - 1, "side": max(height, width)}
    if len(word) > longest.get(slips.get("gives-up-on-long-word", ""), len(word)):
        yield False
        return
    if "misses-one-letter-word" in slips and len(word) == 1:
        yield False
        return
    if slips.get("skips-a-letter") == "last" and len(word) == 1:
        yield from (True, bool(holding(board, word)))
        return
    lost = slips.get("misses-a-direction", "").split("-")
    steps = [step for name, step in STEP.items() if name not in lost]
    if form := slips.get("allows-diagonals"):
        steps += CORNERS if form == "all" else [CORNERS[int(form)]]
    orders = permutations(steps) if len(steps) < 5 else [steps, sorted(steps)]
    for order in orders if ORDER_MATTERS & slips.keys() else [steps]:
        yield Search(slips, board, word, order).run()


class Search:
    def __init__(self, slips: Slips, board: Grid, word: str, steps: Sequence[Cell]) -> None:
        self.slips, self.board, self.word, self.steps = slips, board, word, steps
        self.height, self.width = len(board), len(board[0])
        self.marked: set[Cell] = set()

    def run(self) -> bool:
        slips = self.slips
        starts = holding(self.board, self.word[0])
        if slips.get("skips-a-letter") == "first":
            starts = list(product(range(self.height), range(self.width)))
        starts = [cell for cell in starts if self.is_reachable(cell, "start")]
        form = slips.get("one-start-only")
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
                "marks-outlive-their-start" not in slips
                and slips.get("cells-not-unmarked") != "ever"
            ):
                self.marked.clear()
            if start not in self.marked and self.follow([start]):
                return True
            if "marks-outlive-their-start" in slips:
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
            edge, _, when = self.slips.get(slip, "").partition(":")
            if edges.get(edge) and when in (stage, "always"):
                return False
        return True

    def onward(self, path: list[Cell]) -> Iterator[Cell]:
        slips, (row, column) = self.slips, path[-1]
        steps = self.steps
        if "straight-lines-only" in slips and len(path) > 1:
            steps = [(row - path[-2][0], column - path[-2][1])]
        wraps = slips.get("wraps-negative-index")
        top = -self.height if wraps and wraps != "columns" else 0
        left = -self.width if wraps and wraps != "rows" else 0
        for down, right in steps:
            r, c = row + down, column + right
            if wraps == "every-edge":
                r, c = r % self.height, c % self.width
            if top <= r < self.height and left <= c < self.width:
                stuck = slips.get("misses-near-edge", "").endswith(":moving") and (
                    (down < 0 and not self.is_reachable((r, 1), "moving"))
                    or (right < 0 and not self.is_reachable((1, c), "moving"))
                )
                if not stuck and self.is_reachable((r, c), "step"):
                    yield r, c

    def is_free(self, cell: Cell, path: list[Cell]) -> bool:
        slips = self.slips
        if slips.get("wraps-negative-index") == "marked":  # on the board, so -1 is the last cell
            cell, *path = ((r % self.height, c % self.width) for r, c in (cell, *path))
        if "reuses-cells" in slips:
            return True
        if "remembers-previous-cell-only" in slips:
            return cell not in path[-2:]
        if "start-cell-not-marked" in slips:
            return cell not in path[1:]
        if "marks-letters-not-cells" in slips:
            return self.board[cell[0]][cell[1]] not in self.word[: len(path)]
        return cell not in path and cell not in self.marked

    def follow(self, path: list[Cell]) -> bool:
        slips = self.slips
        sticky = slips.get("cells-not-unmarked")
        if sticky:
            self.marked.add(path[-1])
        if len(path) == len(self.word):
            form = slips.get("last-letter-needs-a-neighbour")
            around = beside(self.board, path[-1])
            return not form or any(form == "any" or self.is_free(cell, path) for cell in around)
        anything = slips.get("skips-a-letter") == "last" and len(path) == len(self.word) - 1
        if anything:
            return True
        found = False
        # A program that lists its free neighbours first does not see marks that are made later.
        onward = (cell for cell in self.onward(path) if self.is_free(cell, path))
        for cell in list(onward) if sticky == "listed-first" else onward:
            if self.board[cell[0]][cell[1]] == self.word[len(path)]:
                found = self.follow([*path, cell])
                if "no-backtracking" in slips or (found and "last-neighbour-decides" not in slips):
                    return found
            elif sticky in ("wrong-letters-too", "listed-first"):
                self.marked.add(cell)
            elif slips.get("no-backtracking") == "first-neighbour":
                return False
            elif slips.get("last-neighbour-decides") == "any":
                found = False
        return found
