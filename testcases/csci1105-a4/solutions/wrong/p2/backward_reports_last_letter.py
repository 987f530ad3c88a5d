def findHorizontally(puzzle, word):
    backwards = "".join(reversed(word))
    for i, letters in enumerate(puzzle):
        line = "".join(letters)
        if line.count(word) > 0:
            return {'row': i, 'column': line.find(word), 'direction': DIR_R}
        elif line.count(backwards) > 0:
            return {'row': i, 'column': line.find(backwards), 'direction': DIR_L}  # fault
    return None
