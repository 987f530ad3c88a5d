# Acted out by variants.py. Where two would explain a program, the earlier one is named.

- id: misses-one-letter-word
  title: Misses a word of one letter
  hint: Follow your code for a word that needs no step at all.
  look_at: [base-case]

- id: last-letter-needs-a-neighbour
  title: The last letter needs a free neighbour
  hint: Ask at what moment you declare success, and whether the path needs one more step to get there.
  forms: [any, free]
  look_at: [base-case]

- id: gives-up-on-long-word
  title: Gives up on a long word too soon
  hint: A path may wind through every cell of the board.
  forms: [full, side]
  look_at: [bound]

- id: reuses-cells
  title: Uses a cell twice
  hint: Your search has to remember which cells are already on the path.
  look_at: [recursion, match]

- id: remembers-previous-cell-only
  title: Avoids only the cell that it just left
  hint: A path can come back to a cell by going round in a loop.
  look_at: [recursion, match]

- id: start-cell-not-marked
  title: Can use the starting cell twice
  hint: The first cell is part of the path too.
  look_at: [write]

- id: marks-letters-not-cells
  title: Refuses a letter that it has used before
  hint: Two different cells can hold the same letter.
  look_at: [write, match]

- id: allows-diagonals
  title: Steps diagonally
  hint: Count the neighbours that your code gives a cell.
  forms: [all, 0, 1, 2, 3]
  look_at: [table, range]

- id: misses-a-direction
  title: Never steps in one of the directions
  hint: List the four ways in which a path can step, and tick off the ones that you try.
  forms: [up, down, left, right, up-left]
  look_at: [table, recursion]

- id: straight-lines-only
  title: Follows only straight lines
  hint: A path may turn at every cell.
  look_at: [table]

- id: one-start-only
  title: Only some of the starting cells count
  hint: One failed start does not mean that the word is absent.
  forms: [first, last, each-row, corner, top-row]
  look_at: [lookup, break, early-return]

- id: marks-outlive-their-start
  title: A failed starting cell stays marked
  hint: When one start fails, the next should find the board as it was.
  look_at: [write]

- id: misses-far-edge
  title: Misses the last row or column
  hint: Check your bounds against the highest index that the board really has.
  forms: [last:always, last-row:always, last-column:always, last:start, last-row:start,
    last-column:start, last:step, last-row:step, last-column:step]
  look_at: [bound, range]

- id: misses-near-edge
  title: Misses row 0 or column 0
  hint: Index 0 is a real cell, so see whether your search is allowed to use it.
  forms: [first:always, first-row:always, first-column:always, first:moving, first-row:moving,
    first-column:moving, first:step, first-row:step, first-column:step, first:start]
  look_at: [zero-bound]

- id: cells-not-unmarked
  title: Cells stay marked after a dead end
  hint: A cell that led nowhere on one path may be just the one that another path needs.
  forms: [each-start, ever, wrong-letters-too, listed-first]
  look_at: [write]

- id: no-backtracking
  title: Never tries a second way on
  hint: When the first promising neighbour leads nowhere, the others are still worth a try.
  forms: [first-match, first-neighbour]
  look_at: [break, recursion, assignment]

- id: last-neighbour-decides
  title: A later neighbour wipes out a success
  hint: Follow what happens to your result when the search carries on after finding the word.
  forms: [matching, any]
  look_at: [recursion]

- id: assumes-square
  title: Mixes up the height and the width
  hint: The number of rows and the number of columns can differ.
  forms: [square:always, square:start, square:step]
  look_at: [size]

- id: wraps-negative-index
  title: Wraps round the edge of the board
  hint: A negative index is no error in Python, as it counts from the other end of the list.
  forms: [both, marked, rows, columns, every-edge]
  look_at: [try, bound]

- id: skips-a-letter
  title: One letter of the word is never compared
  hint: Follow a two-letter word, and see which of its letters you compare with a cell.
  forms: [last, first]
  look_at: [base-case]

- id: ignores-adjacency
  title: Checks only that the letters are on the board
  hint: The letters have to be next to each other, in order.
  forms: [present, counted]
  look_at: [match]

- id: reads-past-the-edge
  title: An index runs past the edge
  hint: Before you use an index, be sure that the grid or the word has a cell there.
