# Acted out by search_variants.py. Where two would explain a program, the earlier one is named.

- id: misses-full-length-word
  title: Misses a word as long as the grid
  hint: Ask whether a word that exactly fills its row or column gets past your length check.
  forms: [both]
  look_at: [bound, size]

- id: misses-far-edge
  title: Misses words at the far edge
  hint: Work out the last place where the word could start, and see whether your search ever tries it.
  forms: [both, forward, backward, ahead]
  look_at: [range, bound, loop]

- id: misses-near-edge
  title: Misses words that reach index 0
  hint: Index 0 is a real cell, so see whether your search is allowed to use it.
  forms: [both, backward, forward, behind, first-found, forward-first-found, backward-first-found]
  look_at: [zero-bound, range, slice, bound, lookup]

- id: forward-only
  title: Never finds a backward word
  hint: A word can read in two directions, so follow what your code does with one that is written in reverse.
  look_at: [match, last-return]

- id: backward-only
  title: Never finds a forward word
  hint: A word can read in two directions, so follow what your code does with one that is written the usual way.
  look_at: [match, last-return]

- id: skips-last-line
  title: Skips the last row or column
  hint: Count how many rows or columns your outer loop visits, and how many the puzzle has.
  forms: [both, forward, backward]
  look_at: [outer-loop, loop]

- id: skips-first-line
  title: Skips the first row or column
  hint: See which index your outer loop starts from.
  forms: [both, forward, backward]
  look_at: [outer-loop, loop]

- id: first-line-only
  title: Gives up after the first row or column
  hint: You can only be sure that a word is absent once every row or column has been searched.
  forms: [both]
  look_at: [early-return, break]

- id: last-line-only
  title: A later row or column wipes out the match
  hint: Follow what happens to your result when the search carries on after finding the word.
  forms: [both]
  look_at: [assignment, result]

- id: too-few-lines
  title: Leaves out the later rows or columns
  hint: The word's length limits where it can start along a line, not which lines can hold it.
  forms: [both]
  look_at: [outer-loop, range]

- id: whole-line-only
  title: Finds only words that fill a whole row or column
  hint: The word may take up just part of a row or column.
  forms: [both, forward, backward]
  look_at: [match]

- id: one-start-per-line
  title: Tries only one starting place in each row or column
  hint: The word can begin anywhere along a row or column, so see how many places you try.
  forms: [both, behind]
  look_at: [slice, match]

- id: gives-up-after-first-start
  title: Gives up at the first cell that has the first letter
  hint: One false start does not mean that the word is absent.
  forms: [both]
  look_at: [early-return, break]

- id: tries-first-start-only
  title: Tries only the first copy of the first letter
  hint: The first letter can occur twice in a row or column, and the word may start at the second one.
  forms: [from-the-left, in-its-direction]
  look_at: [lookup, break, match]

- id: no-restart-after-partial-match
  title: Loses the word after a false start
  hint: When a partial match breaks off, the real word may already have begun inside it.
  forms: [plain, looks-again]
  look_at: [assignment]

- id: last-match-wins
  title: The last match wins, not the first
  hint: Think about what your code does after it has found the word for the first time.
  forms: [lines, backward-lines, forward-lines, across, backward-across, forward-across]
  look_at: [assignment, break, result]

- id: one-direction-first
  title: Searches the whole grid one way before the other
  hint: The first row or column that holds the word wins, whichever way the word reads in it.
  forms: [forward, backward]
  look_at: [outer-loop, loop]

- id: scans-across-the-lines
  title: Visits the cells in the wrong order
  hint: Finish one whole line of the search before you start the next, so look at which loop is on the outside.
  look_at: [outer-loop]

- id: row-column-swapped
  title: Row and column are swapped
  hint: Check which of your variables counts rows and which counts columns.
  forms: [both, forward, backward]
  look_at: [result]

- id: backward-start-at-wrong-end
  title: Reports the wrong end of a backward word
  hint: The position is that of the word's first letter, wherever that letter lies.
  look_at: [result, lookup]

- id: reports-last-letter
  title: Reports where the word ends
  hint: The position is that of the word's first letter.
  forms: [both, forward]
  look_at: [result]

- id: position-in-reversed-line
  title: Reports a position in the reversed line
  hint: An index into a reversed copy is not an index into the puzzle.
  forms: [start, end]
  look_at: [result, lookup]

- id: position-off-by-one
  title: The position is off by one
  hint: Take a two-letter word and work out by hand the index that you report.
  forms: [backward-over, backward-under, forward-over, forward-under, over, under]
  look_at: [result, lookup]

- id: counts-from-one
  title: Counts rows and columns from 1
  hint: The top left cell is row 0, column 0.
  look_at: [result]

- id: position-of-wrong-letter
  title: Reports another copy of the first letter
  hint: The word's first letter may also occur elsewhere in that row or column.
  forms: [both, rightmost, forward, backward, backward-rightmost]
  look_at: [lookup, result]

- id: directions-swapped
  title: The two directions are swapped
  hint: Check which constant goes with which way of reading.
  look_at: [result]

- id: wrong-direction-constant
  title: Reports the wrong direction constant
  hint: Compare the direction that you return with the constants that this problem asks for.
  forms: [both, backward, forward]
  look_at: [result]

- id: searches-the-other-way
  title: Searches rows for columns, or columns for rows
  hint: In puzzle[a][b], check which index has to change as you move along the word.
  forms: [copied, in-place]
  look_at: [match]

- id: wraps-negative-index
  title: Wraps round the edge of the grid
  hint: A negative index is no error in Python, as it counts from the other end of the list.
  forms: [backward, backward-measured, both]
  look_at: [try, bound, match]

- id: accepts-cut-off-word
  title: Accepts a word that is cut off by the edge
  hint: Running out of cells is not the same as matching every letter.
  forms: [both, forward, backward, reversed-word]
  look_at: [bound, try, match]

- id: runs-into-next-line
  title: Lets a word run on into the next row or column
  hint: A word must lie within one row or column, so each one needs a fresh start.
  forms: [in-place, joined, growing]
  look_at: [count, outer-loop]

- id: skips-a-letter
  title: One letter of the word is never compared
  hint: Count the comparisons that you make for a three-letter word.
  forms: [last, last-but-first, far, first, forward-last, backward-last]
  look_at: [range, match]

- id: last-letter-decides
  title: The last letter compared decides alone
  hint: Once one letter has failed to match, a later match must not undo that.
  forms: [with-first, alone, far]
  look_at: [assignment]

- id: first-letter-only
  title: Accepts the word after its first letter or two
  hint: Be sure that every letter has been compared before you say that the word is there.
  forms: [one, two]
  look_at: [early-return, match]

- id: any-letter-is-enough
  title: One matching letter is enough
  hint: Every letter has to match, not just one of them.
  look_at: [match]

- id: letters-not-adjacent
  title: Accepts letters with gaps between them
  hint: Think about what should happen to your progress when a cell does not match.
  look_at: [match]

- id: letters-in-any-order
  title: Accepts the letters in any order
  hint: The letters must be next to each other, in the word's own order.
  forms: [window, line]
  look_at: [match]

- id: reads-past-the-edge
  title: An index runs past the edge
  hint: Before you use an index, be sure that the grid or the word has a cell there.
  forms: [after-partial-match, after-first-letter, always, anywhere]
