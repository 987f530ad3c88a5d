def check(board, word, index, row, col, visited):
	if board[row][col] != word[index] or (row, col) in visited:
		return False
	if index == len(word) - 1:
		return True
	visited = visited + [(row, col)]
	if col > 0 and check(board, word, index+1, row, col-1, visited):
		return True
	if col < len(board[0]) - 1 and check(board, word, index+1, row, col+1, visited):
		return True
	if row > 0 and check(board, word, index+1, row-1, col, visited):
		return True
	if row < len(board) and check(board, word, index+1, row+1, col, visited):  # fault
		return True
	return False

def exists(board, word):
	for row in range(len(board)):
		for col in range(len(board[0])):
			if check(board, word, 0, row, col, []):
				return True
	return False
