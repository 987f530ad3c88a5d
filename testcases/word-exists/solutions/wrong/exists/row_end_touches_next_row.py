def exists(matrix, string):
    width = len(matrix[0])
    flat = "".join("".join(row) for row in matrix)
    stack = [(p,) for p in range(len(flat)) if flat[p] == string[0]]
    while stack:
        path = stack.pop()
        if len(path) == len(string):
            return True
        for move in {1, -1, width, -width}:  # fault
            p = path[-1] + move
            if 0 <= p < len(flat) and p not in path and flat[p] == string[len(path)]:
                stack.append(path + (p,))
    return False
