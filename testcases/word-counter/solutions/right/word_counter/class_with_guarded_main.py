from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    y: int
    x: int

    def __add__(self, other: Point) -> Point:
        return Point(self.y + other.y, self.x + other.x)


class Grid:
    HEADINGS = [Point(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]

    def __init__(self, rows: list[list[str]]) -> None:
        self.cells = {Point(y, x): ch for y, row in enumerate(rows) for x, ch in enumerate(row)}

    def places(self, word: str):
        for start, letter in self.cells.items():
            if letter != word[0]:
                continue
            for heading in self.HEADINGS:
                here = start
                for ch in word[1:]:
                    here += heading
                    if self.cells.get(here) != ch:
                        break
                else:
                    yield frozenset((start, here))


def word_counter(matrix: list[list[str]], word: str) -> int:
    return len(set(Grid(matrix).places(word)))


def main() -> None:
    print(word_counter([list("level"), list("eeeee")], "level"))


if __name__ == "__main__":
    main()
