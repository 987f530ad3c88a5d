# Model-labelled. The programs, `fault` and `lines` were written without sight of the known mistakes.
# `mistakes` was added afterwards, with the grader's answers in view: the ids that `fault` describes.
p1/01.py:
  fault: Writes each letter while still checking, so a clash later in the word returns False with the
    earlier letters left in the grid.
  lines: [6]
  mistakes: [half-written-word]
p1/02.py:
  fault: The length test uses >= and so refuses a word that ends exactly in the last column.
  lines: [4]
  mistakes: [rejects-exact-fit]
p1/03.py:
  fault: The flag is set back to True by every acceptable cell, so only the last letter's cell decides
    and earlier clashes are overwritten.
  lines: [15, 17]
  mistakes: [last-cell-decides]
p1/04.py:
  fault: Compares the word's length with the whole row and ignores the starting column, so a word that
    runs off the right edge raises IndexError.
  lines: [3]
  mistakes: [length-ignores-start]
p1/05.py:
  fault: Demands that every cell be empty, so a word that shares an equal letter with one already placed
    is refused.
  lines: [5]
  mistakes: [rejects-shared-letters]
p1/06.py:
  fault: Checks only the starting cell for a clash, so letters further along the row are overwritten.
  lines: [6]
  mistakes: [checks-first-cell-only]
p1/07.py:
  fault: Accepts an occupied cell if its letter is anywhere in the word, not only when it equals the letter
    that would go there.
  lines: [13]
  mistakes: [letter-anywhere-in-word]
p1/08.py:
  fault: The return True is inside the writing loop, so only the first letter is put in the grid.
  lines: [13]
  mistakes: [writes-too-few-letters]
p1/09.py:
  fault: The trial row is the real row and not a copy, so letters written before a clash stay in the grid
    when False is returned.
  lines: [6]
  mistakes: [half-written-word]
p1/10.py:
  fault: Builds the updated row in a local variable and never stores it, so it returns True with the grid
    unchanged.
  lines: [11]
  mistakes: [never-writes]
p1/11.py:
  fault: Lets through a word that is one cell too long and then raises IndexError, and also writes letters
    before the rest of the word has been checked.
  lines: [5, 11]
  mistakes: [allows-one-too-long, half-written-word]
p1/12.py:
  fault: The clash test reads the row from column 0 and not from the starting column, so it checks the
    wrong cells.
  lines: [8]
  mistakes: [forgets-start-column]
p2/01.py:
  fault: For a backward word it reports the leftmost column of the match, which holds the last letter,
    not the first.
  lines: [8]
  mistakes: [backward-start-at-wrong-end]
p2/02.py:
  fault: The range of starting columns is one short, so a word that touches the right edge is missed.
  lines: [7]
  mistakes: [misses-far-edge]
p2/03.py:
  fault: Keeps searching after a match and overwrites the answer, so the last row holding the word wins
    instead of the first.
  lines: [10, 19, 23]
  mistakes: [last-match-wins]
p2/04.py:
  fault: Returns None from inside the row loop, so only the first row is ever searched.
  lines: [9, 10]
  mistakes: [first-line-only]
p2/05.py:
  fault: The leftward check has no lower bound, so negative indexes wrap round to the end of the row and
    match a word that is not there.
  lines: [14]
  mistakes: [wraps-negative-index]
p2/06.py:
  fault: Takes the column from the first occurrence of the word's first letter in the row, which need
    not be where the word starts.
  lines: [8, 13]
  mistakes: [position-of-wrong-letter]
p2/07.py:
  fault: Searches every row forward before any row backward, so a forward match in a later row beats a
    backward match in an earlier one.
  lines: [6, 15]
  mistakes: [one-direction-first]
p2/08.py:
  fault: For a backward word it reports the index in the reversed row without converting it back to a
    column of the grid.
  lines: [16]
  mistakes: [position-in-reversed-line]
p2/09.py:
  fault: The rightward check has no bound, so a partial match that reaches the end of the row raises IndexError.
  lines: [11]
  mistakes: [reads-past-the-edge]
p2/10.py:
  fault: Tests find() with > 0 so a match that begins at column 0 is missed, and returns the string "None"
    in place of None.
  lines: [7, 9, 11]
  mistakes: [misses-near-edge, none-as-text]
p2/11.py:
  fault: After a mismatch the match counter restarts at 0 without going back, so a word that begins inside
    a failed partial match is missed.
  lines: [10]
  mistakes: [no-restart-after-partial-match]
p2/12.py:
  fault: Reverses each row of the caller's grid in place and never turns it back, so the grid is left
    changed.
  lines: [13]
  mistakes: [changes-its-arguments]
p3/01.py:
  fault: Searches the transposed grid but does not swap the coordinates back, so row and column are exchanged
    in the answer.
  lines: [8, 11]
  mistakes: [row-column-swapped]
p3/02.py:
  fault: For an upward word it reports the top row of the match, which holds the last letter, not the
    first.
  lines: [19]
  mistakes: [backward-start-at-wrong-end]
p3/03.py:
  fault: Loops over rows on the outside, so the match that starts highest wins instead of the one in the
    first column.
  lines: [3, 4]
  mistakes: [scans-across-the-lines]
p3/04.py:
  fault: The column string is never emptied between columns, so letters pile up, giving rows beyond the
    grid and matches that span two columns.
  lines: [2, 4]
  mistakes: [runs-into-next-line]
p3/05.py:
  fault: The downward bound uses < where <= is needed, so a downward word that ends in the bottom row
    is missed.
  lines: [14]
  mistakes: [misses-far-edge]
p3/06.py:
  fault: Converts the index in the reversed column without subtracting 1, so the row of an upward word
    is one too large.
  lines: [17]
  mistakes: [position-off-by-one]
p3/07.py:
  fault: Returns the horizontal constants DIR_R and DIR_L in place of DIR_D and DIR_U.
  lines: [12, 14]
  mistakes: [wrong-direction-constant]
p3/08.py:
  fault: The break leaves only the row loop, so later columns overwrite the answer and the last column
    holding the word wins.
  lines: [26, 32]
  mistakes: [last-match-wins]
p3/09.py:
  fault: The bounds test checks only the bottom edge, so an upward search wraps through negative indexes
    to the bottom of the column.
  lines: [3]
  mistakes: [wraps-negative-index]
p3/10.py:
  fault: Searches only downward, so a word written upward is never found.
  lines: [8, 10]
  mistakes: [forward-only]
p3/11.py:
  fault: Tries only the first cell in each column that holds the word's first letter, so a word starting
    at a later copy of that letter is missed.
  lines: [6]
  mistakes: [tries-first-start-only]
p3/12.py:
  fault: The upward loop stops before row 0 so an upward word ending in the top row is missed, and the
    string "None" is returned in place of None.
  lines: [11, 24]
  mistakes: [misses-near-edge, none-as-text]
word_counter/01.py:
  fault: Counts all eight directions with no allowance for palindromes, so each place of a palindrome
    counts twice.
  lines: [22]
  mistakes: [palindrome-counted-twice]
word_counter/02.py:
  fault: Uses str.count, which skips overlapping places in a line.
  lines: [15, 17]
  mistakes: [skips-overlaps]
word_counter/03.py:
  fault: Adds at most one for each line, so several places in the same row, column or diagonal count once.
  lines: [33, 34]
  mistakes: [once-per-line]
word_counter/04.py:
  fault: Relies on IndexError for the edges, so negative indexes wrap round the grid and count words that
    are not there.
  lines: [12, 13]
  mistakes: [wraps-negative-index]
word_counter/05.py:
  fault: Never searches the diagonals that run from top right to bottom left.
  lines: [19, 21]
  mistakes: [misses-one-diagonal]
word_counter/06.py:
  fault: Collects only the diagonals that begin in the top row, so words on diagonals that begin lower
    down are missed.
  lines: [16]
  mistakes: [misses-some-diagonals]
word_counter/07.py:
  fault: Uses the number of rows as the width too, so it misses columns of a wide grid and raises IndexError
    on a tall one.
  lines: [2, 7, 15]
  mistakes: [assumes-square]
word_counter/08.py:
  fault: The column range for the down-left diagonal starts one too late, so a word on that diagonal that
    touches the first column is missed.
  lines: [43]
  mistakes: [misses-near-edge]
word_counter/09.py:
  fault: Looks only right, down and down the two diagonals and never for the reversed word, so words written
    backward are not counted.
  lines: [2, 16]
  mistakes: [forward-only]
word_counter/10.py:
  fault: Returns 0 when the word is longer than either side of the grid, though it may still fit along
    the other side.
  lines: [4]
  mistakes: [gives-up-on-long-word]
word_counter/11.py:
  fault: Chains the directions with elif, so a cell from which the word runs in several directions counts
    only once.
  lines: [19, 21, 23, 25, 27, 29, 31]
  mistakes: [once-per-start]
word_counter/12.py:
  fault: Both diagonal loops include the diagonal that starts in the corner, so words on it count twice,
    and str.count skips overlapping places.
  lines: [6, 22, 24]
  mistakes: [corner-diagonal-counted-twice, skips-overlaps]
exists/01.py:
  fault: Cells stay in the visited set after a dead end, so a later path from the same start cannot use
    them.
  lines: [9, 13]
  mistakes: [cells-not-unmarked]
exists/02.py:
  fault: Keeps no record of the cells used, so a path may use the same cell more than once.
  lines: [5, 8, 10]
  mistakes: [reuses-cells]
exists/03.py:
  fault: Always steps to the first matching neighbour and never goes back to try another, so it misses
    words that need a different choice.
  lines: [19, 21, 23, 25, 28]
  mistakes: [no-backtracking]
exists/04.py:
  fault: Returns the result from the first cell that holds the first letter, so other starting cells are
    never tried.
  lines: [21]
  mistakes: [one-start-only]
exists/05.py:
  fault: Has no check for negative indexes, so a path wraps from the top or left edge round to the opposite
    side.
  lines: [5, 6]
  mistakes: [wraps-negative-index]
exists/06.py:
  fault: Forbids only the cell it just came from, so a path that loops round can use an earlier cell again.
  lines: [18, 21]
  mistakes: [remembers-previous-cell-only]
exists/07.py:
  fault: Falls off the end of the function when the word is absent, so it returns None in place of False.
  lines: [8, 19]
  mistakes: [missing-return]
exists/08.py:
  fault: Never marks the starting cell as used, so the path can step back onto it.
  lines: [25, 26]
  mistakes: [start-cell-not-marked]
exists/09.py:
  fault: The up and left tests use > 0 where >= 0 is needed, so a path can never step into the top row
    or the first column.
  lines: [10, 14]
  mistakes: [misses-near-edge]
exists/10.py:
  fault: Treats diagonal cells as neighbours too, so it accepts paths that move diagonally.
  lines: [2]
  mistakes: [allows-diagonals]
exists/11.py:
  fault: Returns the result of the first matching neighbour without trying the others, and also keeps
    cells marked from earlier failed attempts.
  lines: [2, 9, 13]
  mistakes: [no-backtracking, cells-not-unmarked]
exists/12.py:
  fault: Notices that the word is finished only after stepping onto a further free cell, so it fails when
    the last letter has no unused neighbour.
  lines: [3, 6, 9]
  mistakes: [last-letter-needs-a-neighbour]
