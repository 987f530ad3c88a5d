# "returns" and "prints" are typed in only for worked examples, which check the reference.

- name: CAT with room to spare
  item: fits
  stdin: |
    5
    2
    CAT 0 0
    CAT 1 1
  returns: [true, true]
  prints: |
    True
    True
    C A T . .
    . C A T .
    . . . . .
    . . . . .
    . . . . .

- name: CAT up to the last column
  item: edge
  stdin: |
    5
    1
    CAT 0 2
  returns: [true]
  prints: |
    True
    . . C A T
    . . . . .
    . . . . .
    . . . . .
    . . . . .

- name: CAT starts too far right
  item: too-long
  stdin: |
    5
    2
    CAT 0 3
    CAT 0 4
  returns: [false, false]

- name: ZEBRA fills a row
  item: edge
  stdin: |
    5
    1
    ZEBRA 0 0
  returns: [true]

- name: ZEBRA anywhere but the first column
  item: too-long
  stdin: |
    5
    4
    ZEBRA 0 1
    ZEBRA 0 2
    ZEBRA 0 3
    ZEBRA 0 4
  returns: [false, false, false, false]

- name: CAT meets the G of DOG
  item: clash
  stdin: |
    5
    2
    DOG 0 0
    CAT 0 2
  returns: [true, false]

- name: GOT shares the G of DOG
  item: shares
  stdin: |
    5
    2
    DOG 0 0
    GOT 0 2
  returns: [true, true]
  prints: |
    True
    True
    D O G O T
    . . . . .
    . . . . .
    . . . . .
    . . . . .

- name: CAT, DOG, SCAT and ZEBRA in turn
  item: shares
  stdin: |
    4
    4
    CAT 0 1
    DOG 0 1
    SCAT 0 0
    ZEBRA 2 0
  returns: [true, false, true, false]
  prints: |
    True
    False
    True
    False
    S C A T
    . . . .
    . . . .
    . . . .

- name: a grid of one cell
  item: edge
  stdin: |
    1
    1
    I 0 0

- name: two words side by side
  item: fits
  stdin: |
    7
    2
    OWL 3 0
    ELK 3 3

- name: the same word twice
  item: shares
  stdin: |
    4
    2
    FOX 2 0
    FOX 2 0

- name: a clash at the last letter
  item: clash
  stdin: |
    6
    2
    YAK 1 3
    MOLE 1 0

- name: words in every row
  item: fits
  hidden: true
  stdin: |
    6
    6
    EMU 0 1
    GNU 1 0
    KOI 2 2
    ANT 3 1
    BEE 4 0
    COD 5 2

- name: a two-digit row and column
  item: fits
  hidden: true
  stdin: |
    13
    2
    OX 11 10
    WALRUS 10 3

- name: the bottom right corner
  item: edge
  hidden: true
  stdin: |
    7
    2
    HERON 6 2
    Q 0 6

- name: a full row and then the next
  item: edge
  hidden: true
  stdin: |
    6
    2
    BADGER 4 0
    FERRET 5 0

- name: a word inside a longer one
  item: shares
  hidden: true
  stdin: |
    8
    3
    PELICAN 2 0
    LICA 2 2
    PELICANS 2 0

- name: a word that bridges two others
  item: shares
  hidden: true
  stdin: |
    9
    3
    TO 5 1
    SE 5 7
    TORTOISE 5 1

- name: one letter too long
  item: too-long
  hidden: true
  stdin: |
    6
    3
    IGUANA 3 1
    NEWT 0 3
    JACKDAW 5 0

- name: too long although its letters agree
  item: too-long
  hidden: true
  stdin: |
    7
    2
    MAR 4 4
    MARMOT 4 4

- name: a clash in the middle
  item: clash
  hidden: true
  stdin: |
    8
    3
    U 6 3
    GECKO 6 1
    GOURD 6 1

- name: the right letters in the wrong order
  item: clash
  hidden: true
  stdin: |
    7
    3
    RAM 1 2
    ARM 1 2
    MAR 1 2

- name: accepted and refused words in turn
  item: clash
  stdin: |
    3
    10
    A 0 0
    A 1 0
    B 0 1
    AC 1 0
    AC 0 0
    ABBA 2 0
    B 2 2
    AB 0 0
    CB 2 1
    CCC 2 0

- name: many words in one run
  item: clash
  hidden: true
  stdin: |
    5
    13
    MN 1 1
    MN 3 1
    NNM 1 2
    NM 1 1
    MNM 3 1
    MMMMMM 0 0
    MN 1 1
    NMNNM 1 0
    NN 3 3
    M 4 4
    NM 4 3
    MM 4 4
    MMNMM 3 0
