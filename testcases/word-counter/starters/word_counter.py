def word_counter(matrix, word):
    # Return the number of places in the matrix that spell the word.
    pass
