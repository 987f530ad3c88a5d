def findHorizontally(puzzle,word):
    word2=word[::-1]
    for row in range(len(puzzle)):
        letters="".join(puzzle[row])
        a=letters.find(word)
        b=letters.find(word2)
        if a > 0:
            return {"row":row,"column":a,"direction":DIR_R}
        if b > 0:
            return {"row":row,"column":b+len(word)-1,"direction":DIR_L}
    return "None"
