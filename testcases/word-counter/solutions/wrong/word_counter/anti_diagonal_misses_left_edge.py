def word_counter(mat, word):
  R = len(mat)
  C = len(mat[0])
  L = len(word)
  pieces = []
  # across
  for r in range(R):
    for c in range(C - L + 1):
      pieces.append([mat[r][c + k] for k in range(L)])
  # down
  for r in range(R - L + 1):
    for c in range(C):
      pieces.append([mat[r + k][c] for k in range(L)])
  # down and right
  for r in range(R - L + 1):
    for c in range(C - L + 1):
      pieces.append([mat[r + k][c + k] for k in range(L)])
  # down and left
  for r in range(R - L + 1):
    for c in range(L, C):  # fault
      pieces.append([mat[r + k][c - k] for k in range(L)])
  return len([p for p in pieces if p == list(word) or p[::-1] == list(word)])
