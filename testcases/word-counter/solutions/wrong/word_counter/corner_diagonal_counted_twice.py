import re


def word_counter(grid, word):
    h, w = len(grid), len(grid[0])
    starts = [(r, 0, 0, 1) for r in range(h)]
    starts += [(0, c, 1, 0) for c in range(w)]
    starts += [(0, c, 1, 1) for c in range(w)]
    starts += [(r, 0, 1, 1) for r in range(1, h)]
    starts += [(h - 1, c, -1, 1) for c in range(w)]
    starts += [(r, 0, -1, 1) for r in range(h)]  # fault
    lines = []
    for r, c, dr, dc in starts:
        cells = [(r + k * dr, c + k * dc) for k in range(max(h, w))]
        lines.append("".join(grid[y][x] for y, x in cells if 0 <= y < h and x < w))
    return len(re.findall(f"(?={word}|{word[::-1]})", " ".join(lines)))
