class Column:
    def __init__(self, grid, index):
        self.index = index
        self.text = "".join(line[index] for line in grid)

    def hit(self, row, direction):
        return {"direction": direction, "row": row, "column": self.index}

    def locate(self, word):
        try:
            return self.hit(self.text.rindex(word), DIR_D)
        except ValueError:
            pass
        try:
            return self.hit(len(self.text) - 1 - self.text[::-1].rindex(word), DIR_U)
        except ValueError:
            return None


def findVertically(puzzle, word):
    for index in range(len(puzzle)):
        place = Column(puzzle, index).locate(word)
        if place:
            return place
    return None
