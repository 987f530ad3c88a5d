def findVertically(puzzle, word):
    for j in range(len(puzzle)):
        for i in range(len(puzzle)-len(word)+1):
            count=0
            for k in range(len(word)):
                if puzzle[i+k][j]==word[k]:
                    count+=1
            if count==len(word):
                d={"row":i,"column":j,"direction":DIR_D}
                return d
    return None
