class Board:
    def __init__(self, rows):
        self.rows = rows
        self.cells = {(y, x) for y in range(len(rows)) for x in range(len(rows[0]))}

    def spells(self, text, cell, free):
        if not text:  # fault
            return True
        y, x = cell
        if self.rows[y][x] != text[0]:
            return False
        free = free - {cell}
        around = {(y, x + 1), (y, x - 1), (y + 1, x), (y - 1, x)}
        return any(self.spells(text[1:], other, free) for other in around & free)


def exists(board, word):
    game = Board(board)
    return any(game.spells(word, cell, game.cells) for cell in game.cells)
