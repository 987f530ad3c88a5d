def findVertically(puzzle, word):
    colText = ""
    reverseWord = word[::-1]
    for c in range(len(puzzle[0])):
        for r in range(len(puzzle)):
            colText += puzzle[r][c]
        if word in colText:
            return {'row': colText.find(word), 'column': c, 'direction': DIR_D}
        elif reverseWord in colText:
            return {'row': colText.find(reverseWord) + len(word) - 1, 'column': c, 'direction': DIR_U}
    return None
