def findHorizontally(puzzle, word):
    answer = None
    found = False
    size = len(puzzle)
    r = 0
    while r < size and not found:
        c = 0
        while c < size and not found:
            right = 0
            while right < len(word) and c + right < size and puzzle[r][c + right] == word[right]:
                right = right + 1
            left = 0
            while left < len(word) and c - left >= 0 and puzzle[r][c - left] == word[left]:
                left = left + 1
            if right == len(word):
                answer = {"row": r, "column": c, "direction": DIR_R}
                found = True
            elif left == len(word):
                answer = {"row": r, "column": c, "direction": DIR_L}
                found = True
            c = c + 1
        r = r + 1
    return answer
