def willWordFitH(puzzle, word, row, col):
  last = col + len(word) - 1
  if last > len(puzzle) - 1:
    return False
  pos = col
  while pos < last:  # fault
    if not (puzzle[row][pos] == '.' or puzzle[row][pos] == word[pos - col]):
      return False
    pos += 1
  puzzle[row][col:last + 1] = word
  return True
