# Acted out by placement_variants.py. Where two would explain a program, the earlier one is named.

- id: rejects-exact-fit
  title: Refuses a word that ends in the last column
  hint: Try your length check by hand on a word whose last letter lands in the last cell.
  forms: [any, whole-row]
  look_at: [bound]

- id: allows-one-too-long
  title: Lets through a word that is one letter too long
  hint: Try your length check by hand on a word that needs just one cell more than there is.
  look_at: [bound]

- id: length-ignores-start
  title: The length check ignores where the word starts
  hint: How much room there is depends on the starting column.
  look_at: [bound]

- id: length-uses-row
  title: The length check uses the row, not the column
  hint: Check which of the two indexes grows as the word is written.
  look_at: [bound]

- id: no-length-check
  title: Never checks that the word stays inside the grid
  hint: Before you look at a cell, be sure that the row has one there.

- id: writes-cut-off-word
  title: Accepts a word that is cut off by the edge
  hint: Running out of cells is not the same as fitting.
  look_at: [bound, slice, loop]

- id: wraps-round
  title: Wraps round to the start of the row
  hint: A word that reaches the edge has nowhere else to go.
  look_at: [match]

- id: half-written-word
  title: Writes part of a word that does not fit
  hint: Think about what is in the puzzle at the moment when you find that the word cannot fit.
  forms: [up-to-the-clash, round-the-clash, too-long, both, erased]
  look_at: [write]

- id: writes-despite-refusing
  title: Writes the word even when it refuses it
  hint: Follow which lines still run once you know that the word does not fit.
  look_at: [write]

- id: true-despite-clash
  title: Returns True although a letter is in the way
  hint: Follow what you return after meeting a different letter.
  forms: [nothing, round-the-clash, up-to-the-clash]
  look_at: [last-return]

- id: never-writes
  title: Never writes the word into the caller's puzzle
  hint: Check that you assign to the cells of the very list that you were given, not to a copy.
  look_at: [write, assignment, last-return]

- id: rejects-shared-letters
  title: Refuses to share a letter
  hint: A cell that is taken may still be usable.
  look_at: [match]

- id: rejects-empty-cells
  title: Treats an empty cell as a clash
  hint: Check what an empty cell holds, and what your test does with it.
  look_at: [match]

- id: rejects-word-already-there
  title: Refuses a word whose letters are all there already
  hint: A word can fit without needing a single empty cell.
  look_at: [match]

- id: shares-too-little
  title: Shares a letter only in some places
  hint: Any of the word's letters may be shared, and any number of them.
  forms: [first, ends, one]
  look_at: [match]

- id: needs-an-empty-row
  title: Refuses any row that is in use
  hint: Only the cells that the word would cover matter.
  look_at: [match]

- id: overwrites-letters
  title: Writes over other words
  hint: Look at what each cell holds before you decide that the word fits.
  look_at: [write]

- id: checks-first-cell-only
  title: Checks only the first cell
  hint: You can only be sure that the word fits once every cell has been looked at.
  look_at: [early-return, match]

- id: last-cell-decides
  title: The last cell checked decides alone
  hint: Once one cell has clashed, a later good cell must not undo that.
  forms: [any, last-letter]
  look_at: [assignment]

- id: skips-a-cell
  title: One cell is never checked
  hint: Count the cells that you check for a three-letter word.
  forms: [last, first]
  look_at: [range, loop]

- id: one-good-cell-is-enough
  title: One good cell is enough
  hint: Every cell has to suit the word, not just one of them.
  forms: [any, shared]
  look_at: [assignment, match]

- id: letter-anywhere-in-word
  title: Accepts any letter that is somewhere in the word
  hint: A shared letter has to be the one that the word needs in that very cell.
  look_at: [match]

- id: forgets-start-column
  title: Works from column 0, not from the starting column
  hint: The word's first letter is at index 0 of the word, but not of the row.
  forms: [checking, writing, both]
  look_at: [match, write]

- id: word-indexed-by-column
  title: Uses the column as an index into the word
  hint: A position in the row and a position in the word are different numbers.
  forms: [checking, writing, both]

- id: same-cell-every-time
  title: Uses the same cell for every letter
  hint: Check that the column moves on as you go through the word.
  forms: [checking, writing, both]
  look_at: [write]

- id: same-letter-every-time
  title: Uses the first letter for every cell
  hint: Check that the letter moves on as you go along the row.
  forms: [checking, writing, both]
  look_at: [write]

- id: row-column-swapped
  title: Row and column are swapped
  hint: In puzzle[a][b], check which index picks the row.
  forms: [both, unmeasured, checking, writing, index, checking-index, writing-index]
  look_at: [write]

- id: writes-downwards
  title: Goes down a column, not along the row
  hint: Check which index has to change as you move along the word.
  forms: [both, unmeasured, checking, writing]
  look_at: [write]

- id: writes-too-few-letters
  title: Writes only part of an accepted word
  hint: Count the letters that your writing loop gets to before the function returns.
  forms: [first-only, not-last, not-first]
  look_at: [write]

- id: repeated-letter-found-by-index
  title: Misplaces a letter that the word repeats
  hint: Looking a letter up in the word always finds its first copy.
  look_at: [lookup]

- id: inserts-letters
  title: Inserts letters, so the row grows
  hint: A letter should take the place of what is in its cell.
  look_at: [write]

- id: wipes-rest-of-row
  title: Wipes the rest of the row
  hint: The cells that the word does not cover must keep their letters.
  look_at: [write]
