class Solution:
    def exist(self, board, word):
        self.board, self.word = board, word
        return any(self.dfs(i, j, 0) for i in range(len(board)) for j in range(len(board[0])))

    def dfs(self, i, j, k):
        if k == len(self.word):
            return True
        if not (0 <= i < len(self.board) and 0 <= j < len(self.board[0])):
            return False
        if self.board[i][j] != self.word[k]:
            return False
        self.board[i][j] = "#"
        for a, b in (i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j):
            if self.dfs(a, b, k + 1):
                return True
        self.board[i][j] = self.word[k]
        return False


exists = Solution().exist
