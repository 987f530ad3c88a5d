# "returns" is typed in only for worked examples, which check the reference.

- name: ivan three times
  item: shapes
  args:
    - - [i, v, a, n]
      - [e, v, n, h]
      - [i, n, a, v]
      - [m, v, v, n]
      - [q, r, i, t]
    - ivan
  returns: 3

- name: actually in a wide grid
  item: shapes
  args:
    - - [i, v, a, n, q, h, r, e, z, g, t, z, o, y, m]
      - [e, v, n, h, t, r, x, e, k, y, d, a, i, l, c]
      - [i, a, c, t, u, a, l, l, y, m, c, x, r, l, e]
      - [m, v, c, n, p, u, a, m, n, t, l, u, e, a, a]
      - [q, r, i, t, w, e, a, q, u, p, r, x, t, u, z]
      - [p, e, a, c, t, u, a, l, l, y, w, p, y, t, m]
      - [o, y, h, t, r, e, l, u, f, p, q, n, z, c, s]
      - [p, a, c, t, u, a, l, l, y, u, r, e, q, a, r]
    - actually
  returns: 4

- name: the palindrome madam
  item: palindromes
  args:
    - - [z, v, a, n, q, h, r, e, z, g, t, z]
      - [e, v, m, h, t, r, x, e, k, y, m, a]
      - [i, a, c, a, u, a, l, l, y, a, c, x]
      - [m, v, c, n, d, u, a, m, d, t, l, u]
      - [q, t, i, t, w, a, a, a, u, p, r, x]
      - [p, e, m, a, d, a, m, l, l, y, w, p]
      - [o, y, h, t, e, e, l, u, f, p, q, n]
      - [p, a, c, t, u, a, l, l, y, u, r, e]
    - madam
  returns: 3

- name: python is not there
  item: absent
  args:
    - - [r, u, b, y]
      - [r, u, b, y]
      - [r, u, b, y]
      - [r, u, b, y]
    - python
  returns: 0

- name: a row and a column
  item: straight
  args:
    - - [c, a, t, q]
      - [a, z, v, k]
      - [t, j, p, w]
      - [h, x, q, z]
    - cat

- name: backwards along a row
  item: backward
  args:
    - - [q, z, v, k]
      - [x, g, o, d]
      - [h, j, p, w]
      - [v, q, z, x]
    - dog

- name: both diagonals
  item: diagonals
  args:
    - - [o, q, o]
      - [z, w, v]
      - [l, k, l]
    - owl

- name: three letters hold two places
  item: overlaps
  args:
    - - [a, a, a]
    - aa
  returns: 2

- name: a single column
  item: overlaps
  args:
    - - [e]
      - [l]
      - [k]
      - [l]
      - [e]
    - elk

- name: a word longer than the grid
  item: absent
  args:
    - - [o, t]
      - [t, e]
    - otter

- name: the last row and the last column
  item: straight
  hidden: true
  args:
    - - [q, z, v, k, m]
      - [x, h, j, p, o]
      - [z, v, k, w, l]
      - [v, p, q, x, e]
      - [m, o, l, e, q]
    - mole

- name: upwards in the first column
  item: backward
  hidden: true
  args:
    - - [n, q, z, v, k]
      - [i, x, h, j, p]
      - [u, z, v, k, w]
      - [r, v, p, q, x]
      - [b, h, k, z, v]
    - bruin

- name: short diagonals in the corners
  item: diagonals
  hidden: true
  args:
    - - [q, o, q, o, q]
      - [x, z, v, k, x]
      - [z, v, k, w, j]
      - [x, p, q, h, x]
      - [q, o, q, o, q]
    - ox

- name: diagonals low in a tall grid
  item: shapes
  hidden: true
  args:
    - - [q, z, v]
      - [x, h, j]
      - [z, v, k]
      - [v, p, q]
      - [a, h, k]
      - [z, n, v]
      - [w, q, t]
      - [z, n, a]
      - [w, v, q]
    - ant

- name: diagonals far right in a wide grid
  item: shapes
  hidden: true
  args:
    - - [q, z, v, k, w, x, j, e, q, e]
      - [x, h, j, p, q, z, v, k, m, z]
      - [z, v, k, w, x, j, h, u, v, u]
    - emu

- name: a palindrome of even length
  item: palindromes
  hidden: true
  args:
    - - [n, o, o, n, q]
      - [o, o, z, v, k]
      - [o, j, o, p, w]
      - [n, x, q, n, z]
      - [h, v, k, z, q]
    - noon

- name: the same letter at both ends
  item: backward
  hidden: true
  args:
    - - [q, z, v, k, w]
      - [e, a, g, l, e]
      - [x, h, j, p, q]
      - [e, l, g, a, e]
      - [z, v, k, w, x]
    - eagle

- name: overlaps of two letters
  item: overlaps
  hidden: true
  args:
    - - [q, z, v, k, w, x, j]
      - [d, o, d, o, d, o, d]
      - [x, h, j, p, q, z, v]
    - dodo

- name: twice in one row, apart
  item: shapes
  hidden: true
  args:
    - - [q, z, v, k, w, x, j]
      - [b, a, t, q, b, a, t]
      - [x, h, j, p, q, z, v]
    - bat

- name: a word that would have to wrap round
  item: absent
  hidden: true
  args:
    - - [e, p, q, a]
      - [z, v, k, w]
      - [x, h, j, q]
    - ape

- name: a bent word
  item: absent
  hidden: true
  args:
    - - [f, r, q]
      - [z, o, v]
      - [k, g, w]
    - frog
