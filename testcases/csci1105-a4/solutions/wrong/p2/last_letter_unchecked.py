def findHorizontally(puzzle, word):
  for r in range(len(puzzle)):
    for step, way in [(1, DIR_R), (-1, DIR_L)]:
      for c in range(len(puzzle)):
        end = c + step * (len(word) - 1)
        if puzzle[r][c] == word[0] and 0 <= end < len(puzzle):
          good = True
          for i in range(1, len(word) - 1):  # fault
            if puzzle[r][c + step * i] != word[i]:
              good = False
          if good:
            return {"row": r, "column": c, "direction": way}
  return None
