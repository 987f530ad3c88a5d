def exists(board, word):
    # Return True if a path through the board spells the word, and False if none does.
    pass
