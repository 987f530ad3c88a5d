# "returns" is typed in only for worked examples, which check the reference.

- name: ABCCED winds down the board
  item: paths
  args:
    - - [A, B, C, E]
      - [S, F, C, S]
      - [A, D, E, E]
    - ABCCED
  returns: true

- name: SEE starts at the second S
  item: dead-ends
  args:
    - - [A, B, C, E]
      - [S, F, C, S]
      - [A, D, E, E]
    - SEE
  returns: true

- name: ABCB would use B twice
  item: no-reuse
  args:
    - - [A, B, C, E]
      - [S, F, C, S]
      - [A, D, E, E]
    - ABCB
  returns: false

- name: a board of one cell
  item: thin
  args:
    - - [A]
    - A

- name: a row read backwards
  item: thin
  args:
    - - [T, A, C]
    - CAT

- name: a path that fills the board
  item: tight
  args:
    - - [A, A]
      - [B, B]
    - ABBA

- name: a cell that an earlier try passed through
  item: dead-ends
  args:
    - - [A, B, A]
      - [B, B, B]
    - BBABA

- name: letters that touch only at a corner
  item: absent
  args:
    - - [O, Q]
      - [Z, X]
    - OX

- name: a word longer than the board
  item: no-reuse
  args:
    - - [A, A]
      - [A, A]
    - AAAAA

- name: up and then left
  item: paths
  args:
    - - [Q, Z, V]
      - [D, R, K]
      - [X, I, W]
      - [J, B, H]
    - BIRD

- name: a spiral
  item: tight
  hidden: true
  args:
    - - [C, R, O]
      - [L, E, C]
      - [I, D, O]
    - CROCODILE

- name: a snake through twelve cells
  item: tight
  hidden: true
  args:
    - - [H, I, P, P]
      - [T, O, P, O]
      - [A, M, U, S]
    - HIPPOPOTAMUS

- name: a column read upwards
  item: thin
  hidden: true
  args:
    - - [T]
      - [E]
      - [R]
      - [R]
      - [E]
      - [F]
    - FERRET

- name: the last of many starts
  item: paths
  hidden: true
  args:
    - - [S, Q, S, Z]
      - [V, S, K, W]
      - [S, X, S, E]
      - [H, J, L, A]
    - SEAL

- name: a long dead end
  item: paths
  hidden: true
  args:
    - - [Q, P, A, R, Q]
      - [Z, A, Q, R, Z]
      - [V, R, R, O, T]
      - [X, H, J, K, W]
    - PARROT

- name: a loop back to the start
  item: no-reuse
  hidden: true
  args:
    - - [Q, Z, V, K]
      - [X, E, A, W]
      - [J, L, G, H]
    - EAGLE

- name: there and back again
  item: no-reuse
  hidden: true
  args:
    - - [Q, Z, V, K, W]
      - [X, L, E, V, J]
      - [H, P, Q, Z, X]
    - LEVEL

- name: off one edge and in at the other
  item: absent
  hidden: true
  args:
    - - [U, Q, Z, N]
      - [X, H, J, P]
      - [V, K, W, G]
      - [Z, Q, X, G]
    - NUG

- name: only the last letter is wrong
  item: absent
  hidden: true
  args:
    - - [Q, M, O, U]
      - [X, H, J, S]
      - [V, K, W, A]
    - MOUSE

- name: a turn at every step
  item: paths
  hidden: true
  args:
    - - [W, A, Q, Z]
      - [X, L, R, K]
      - [J, H, U, S]
    - WALRUS
