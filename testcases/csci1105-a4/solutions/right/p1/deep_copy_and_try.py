import copy

def willWordFitH(puzzle, word, row, col):
    draft = copy.deepcopy(puzzle)
    try:
        for place, letter in enumerate(word, col):
            if draft[row][place] == ".":
                draft[row][place] = letter
            elif draft[row][place] != letter:
                raise ValueError("clash")
    except (IndexError, ValueError):
        return False
    puzzle[:] = draft
    return True
