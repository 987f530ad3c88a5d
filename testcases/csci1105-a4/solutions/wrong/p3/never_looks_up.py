def findVertically(puzzle, word):
	for j in range(len(puzzle)):
		for i in range(len(puzzle) - len(word) + 1):
			correct = 0
			for k in range(len(word)):
				if puzzle[i+k][j] == word[k]:
					correct += 1
			if correct == len(word):
				return {"row": i, "column": j, "direction": DIR_D}
	return None  # fault
