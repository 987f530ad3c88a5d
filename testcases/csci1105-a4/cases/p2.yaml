# "returns" and "prints" are typed in only for worked examples, which check the reference.

- name: CAT rightwards and ZEBRA leftwards
  item: edges
  stdin: |
    C A T X R
    D T E Z L
    A R B E Z
    X Q E A U
    J S O K W
    CAT
    ZEBRA
    STOP!
  returns: [{row: 0, column: 0, direction: 2}, {row: 2, column: 4, direction: 6}]

- name: WORD rightwards
  item: edges
  stdin: |
    Q W E R
    W O R D
    Z X C V
    V B N M
    WORD
    STOP!
  returns: [{row: 1, column: 0, direction: 2}]

- name: VOLE leftwards
  item: edges
  stdin: |
    Q W E R T
    W O R D K
    S C N D A
    E L O V R
    V B N M S
    VOLE
    STOP!
  returns: [{row: 3, column: 3, direction: 6}]

- name: DOG is not there
  item: absent
  stdin: |
    Q W E
    W O R
    V B N
    DOG
    STOP!
  returns: [null]

- name: a backward word inside the grid
  item: backward
  stdin: |
    Q Z V K W
    X H J P Q
    Z T A B K
    V P Q X J
    H K Z V P
    BAT
    STOP!

- name: a false start before the word
  item: forward
  stdin: |
    X Q Z V K
    P K H J W
    Z A A B Q
    V W X K P
    J H Q Z V
    AB
    STOP!

- name: a word as long as the line
  item: edges
  stdin: |
    H W Q X
    L Y N X
    Z K V P
    B M A L
    LYNX
    LAMB
    STOP!

- name: a grid of one cell
  item: edges
  stdin: |
    I
    I
    STOP!

- name: a palindrome
  item: forward
  stdin: |
    Q Z V K W
    X H J P Q
    Z E W E K
    V P Q X J
    H K Z V P
    EWE
    STOP!

- name: the word in two lines
  item: first-match
  stdin: |
    Q Z V K W
    X O W L Q
    Z H J P K
    O W L X J
    H K Z V P
    OWL
    STOP!

- name: backward in one line and forward in a later one
  item: first-match
  stdin: |
    Q Z V K W
    X K L E Q
    Z H J P V
    P E L K J
    H X Z V P
    ELK
    STOP!

- name: a word longer than the grid
  item: absent
  stdin: |
    H A R
    E X Z
    Q V K
    HARE
    STOP!

- name: a word that would have to wrap round
  item: absent
  stdin: |
    O X Q F
    Z V K W
    G I J P
    H Q Z V
    FOX
    PIG
    STOP!

- name: several words inside the grid
  item: forward
  hidden: true
  stdin: |
    Q Z V K W X J
    X O T T E R Q
    Z H J P K V W
    V Q M I N K J
    H K Z V P Q X
    J S E A L Z V
    W X Q J H K P
    SEAL
    OTTER
    MINK
    STOP!

- name: a word whose start repeats
  item: forward
  hidden: true
  stdin: |
    Q Z V K W X J H
    X H J P Q Z V K
    Z C O C O C A W
    V P Q X J H K Z
    H K Z V P Q X J
    J W X Q Z V H P
    W X Q J H K P V
    K V H Z W P J Q
    COCA
    STOP!

- name: several backward words
  item: backward
  hidden: true
  stdin: |
    Q Z V K W X J
    X N O S I B Q
    Z H J P K V W
    V Q M A L C J
    H K Z V P Q X
    J D A O T Z V
    W X Q J H K P
    CLAM
    BISON
    TOAD
    STOP!

- name: backward after a false start
  item: backward
  hidden: true
  stdin: |
    Q Z V K W X J
    X H J P Q Z V
    Z A M A L L L
    V P Q X J H K
    H K Z V P Q X
    J W X Q Z V H
    W X Q J H K P
    LLAMA
    STOP!

- name: all four corners
  item: edges
  hidden: true
  stdin: |
    A N T Q E E B
    X H J P Q Z V
    Z V K W X J H
    V P Q X J H K
    H K Z V P Q X
    J W X Q Z V H
    U M E Q C O D
    ANT
    BEE
    EMU
    COD
    STOP!

- name: two-digit rows and columns
  item: edges
  hidden: true
  stdin: |
    K D P W Q Z H V B X J M
    T F Y C N R G S L U E A
    M B X Q J D K W P H Z V
    G U C L S Y A F R N T E
    V J H Z B M P X D Q K W
    A N R T E G U F C Y L S
    W Q K P X V Z B J M H D
    Y L E F U R S T G C A N
    D H M J Z K Q V W X B P
    S C T G F L N Y E A R U
    B Z V D W H P U F F I N
    E T T E R E G J Q K M X
    PUFFIN
    GERETTE
    STOP!

- name: the later line has the word further left
  item: first-match
  hidden: true
  stdin: |
    Q Z V K W X
    X H J G N U
    G N U P K V
    V Q U N G J
    H K Z V P Q
    J W X Q Z V
    GNU
    STOP!

- name: near misses
  item: absent
  hidden: true
  stdin: |
    Q Z V K W X
    M O U S S E
    X H J P Q Z
    E S U O H K
    V Q R X A T
    H K Z V P Q
    MOUSE
    LOUSE
    RAT
    STOP!

- name: words that run the other way or slant
  item: absent
  hidden: true
  stdin: |
    D Q Z V K B
    X U H J P O
    Z V C W X A
    V P Q K J R
    H K Z V P Q
    J W X Q Z V
    DUCK
    BOAR
    STOP!

- name: found, absent and repeated words in turn
  item: absent
  stdin: |
    C A T X R
    D T E Z L
    A R B E Z
    X Q E A U
    J S O K W
    CAT
    DOG
    ZEBRA
    EMU
    CAT
    CAT
    TE
    DOG
    ZEBRA
    OK
    STOP!

- name: many words in one run
  item: absent
  hidden: true
  stdin: |
    M N N M N M
    N N N N M M
    M M N M M M
    N M N M N N
    M M M N N M
    N M M M M N
    NMMMMN
    MNMNMN
    NNMM
    NNNNN
    MMMM
    MMMNN
    NNMM
    MNMNM
    NNNNNN
    MNN
    MMMMM
    NMMMMN
    MMNMM
    NNMNNM
    N
    STOP!
