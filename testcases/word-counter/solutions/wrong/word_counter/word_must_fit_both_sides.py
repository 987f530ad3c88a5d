class WordSearch:
    def __init__(self, matrix):
        self.matrix = matrix
        self.height = len(matrix)
        self.width = len(matrix[0])

    def at(self, y, x):
        if 0 <= y < self.height and 0 <= x < self.width:
            return self.matrix[y][x]
        return " "

    def count(self, word):
        if len(word) > self.height or len(word) > self.width:  # fault
            return 0
        total = 0
        for y in range(self.height):
            for x in range(self.width):
                for dy, dx in [(0, 1), (1, 0), (1, 1), (-1, 1)]:
                    seen = "".join(self.at(y + i * dy, x + i * dx) for i in range(len(word)))
                    total += seen in (word, word[::-1])
        return total


def word_counter(matrix, word):
    return WordSearch(matrix).count(word)
