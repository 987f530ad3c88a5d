# Acted out by variants.py. Where two would explain a program, the earlier one is named.

- id: palindrome-counted-twice
  title: Counts a palindrome twice
  hint: A word that reads the same both ways is found from both ends of one place.
  forms: [all, diagonals, straight, rows, columns, falling, rising]
  look_at: [reversal, last-return]

- id: halves-every-count
  title: Halves the count for every word
  hint: Only some words are found twice in each place.
  look_at: [last-return]

- id: mistakes-word-for-palindrome
  title: Takes an ordinary word for a palindrome
  hint: Equal first and last letters do not make a word read the same both ways.
  look_at: [match]

- id: forward-only
  title: Misses words that read backwards
  hint: The word can start at either end of a run of cells.
  forms: [backward, leftward, backward-straight, upward-diagonals, leftward-diagonals]
  look_at: [table, match]

- id: misses-diagonals
  title: Never looks along diagonals
  hint: List the directions in which a word can run, and compare them with the ones that you search.
  forms: [diagonals]
  look_at: [table, last-return]

- id: misses-one-diagonal
  title: Misses one of the two kinds of diagonal
  hint: Diagonals can slope either way.
  forms: [rising, falling]
  look_at: [table, last-return]

- id: misses-a-direction
  title: Misses a direction
  hint: List the eight directions in which a word can run, and tick off the ones that you search.
  forms: [right, left, down, up, down-right, down-left, up-left, up-right, rows, columns]
  look_at: [table, last-return]

- id: direction-counted-twice
  title: Searches one direction twice
  hint: Check that no direction appears twice among those that you search.
  forms: [right, left, down, up, down-right, down-left, up-left, up-right, rows, columns, falling,
    rising]
  look_at: [table]

- id: corner-diagonal-counted-twice
  title: Counts the diagonal from the corner twice
  hint: The corner cell belongs to both the top row and the side, so see how often you start from it.
  forms: [diagonals, falling, rising]
  look_at: [outer-loop]

- id: skips-overlaps
  title: Skips places that overlap
  hint: The next place may begin before the last one has ended.
  forms: [all, rows, columns, straight, diagonals]
  look_at: [lookup, count]

- id: once-per-line
  title: Counts a line once, however often it holds the word
  hint: One row, column or diagonal can hold the word more than once.
  forms: [each-way, either-way]
  look_at: [count, match]

- id: once-per-start
  title: Counts a starting cell only once
  hint: The word can leave one cell in several directions.
  look_at: [break, count]

- id: stops-at-first
  title: Stops at the first place
  hint: Follow what your code does after it has found the word once.
  look_at: [early-return, break]

- id: misses-far-edge
  title: Misses words at the far edge
  hint: Work out the last place where the word could start, and see whether your search ever tries it.
  forms: [last:all, last-row:all, last-column:all, ahead:all, line-end:all, line-end-upwards:all,
    ends-last:all, starts-last:all, no-spare-cell:all, last-column:rows, last-row:columns,
    last-row:rows, last-column:columns, ahead:straight, last:diagonals, last:falling,
    last-row:diagonals, last-column:diagonals, last-row:falling, last-column:falling,
    last-row:rising, last-column:rising, last-column:right, last-row:down]
  look_at: [range, bound]

- id: misses-near-edge
  title: Misses words that reach index 0
  hint: Index 0 is a real cell, so see whether your search is allowed to use it.
  forms: [first:all, ends-first:all, moves-to-first:all, first-row:all, first-column:all,
    ends-first-row:all, ends-first-column:all, first-column:rising, first-row:rising,
    first-column:down-left, first-column:left, first-row:up]
  look_at: [zero-bound, range]

- id: misses-some-diagonals
  title: Searches only some of the diagonals
  hint: Diagonals start all along the top row and all down one side.
  forms: [corner:diagonals, from-top:diagonals, from-side:diagonals, from-top:falling,
    from-top:rising, from-side:falling, from-side:rising, from-left:rising, corner:falling,
    corner:rising]
  look_at: [outer-loop, loop]

- id: gives-up-on-long-word
  title: Gives up on a word that is longer than one side
  hint: A word that is too long for a column may still fit in a row, and the other way round.
  forms: [either, height, width]
  look_at: [bound]

- id: assumes-square
  title: Mixes up the height and the width
  hint: The number of rows and the number of columns can differ.
  forms: [square:all, starts-square:all, square:columns, square:diagonals, square:rows]
  look_at: [size]

- id: wraps-negative-index
  title: Wraps round the edge of the grid
  hint: A negative index is no error in Python, as it counts from the other end of the list.
  forms: [both, columns, rows, falling-left, rising-right, down-left]
  look_at: [try, bound, match]

- id: accepts-cut-off-word
  title: Counts a word that is cut off by the edge
  hint: Running out of cells is not the same as matching every letter.
  look_at: [bound, try, match]

- id: runs-into-next-line
  title: Lets a word run on into the next row
  hint: A word must lie within one straight run of cells.
  look_at: [count, outer-loop]

- id: skips-a-letter
  title: One letter of the word is never compared
  hint: Count the comparisons that you make for a three-letter word.
  forms: [last, first, unmeasured]
  look_at: [range, match]

- id: last-letter-decides
  title: The last letter compared decides alone
  hint: Once one letter has failed to match, a later match must not undo that.
  forms: [with-first, alone]
  look_at: [assignment]

- id: reads-past-the-edge
  title: An index runs past the edge
  hint: Before you use an index, be sure that the grid or the word has a cell there.
