EMPTY = '.'

def willWordFitH(puzzle, word, row, col):
	if word == '':
		return True
	if col == len(puzzle):
		return False
	if puzzle[row][col] not in [EMPTY, word[0]]:
		return False
	# only write once the rest is known to fit
	if willWordFitH(puzzle, word[1:], row, col+1):
		puzzle[row][col] = word[0]
		return True
	return False
