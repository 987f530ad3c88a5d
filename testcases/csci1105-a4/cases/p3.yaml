# "returns" and "prints" are typed in only for worked examples, which check the reference.

- name: BEAK downwards and BET upwards
  item: edges
  stdin: |
    C A T X R
    D T E B L
    A R B E Z
    X Q E A U
    J S O K W
    BEAK
    BET
    STOP!
  returns: [{row: 1, column: 3, direction: 4}, {row: 2, column: 2, direction: 0}]

- name: WORN downwards
  item: edges
  stdin: |
    Q W E R
    W O R D
    Z R C V
    V N N M
    WORN
    STOP!
  returns: [{row: 0, column: 1, direction: 4}]

- name: RAKE upwards
  item: edges
  stdin: |
    Q W E R E
    W O R D K
    S C N D A
    E L O V R
    V B N M S
    RAKE
    STOP!
  returns: [{row: 3, column: 4, direction: 0}]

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
    Q X Z V H
    Z H T P K
    V J A Q Z
    K P B X V
    W Q K J P
    BAT
    STOP!

- name: a false start before the word
  item: forward
  stdin: |
    X P Z V J
    Q K A W H
    Z H A X Q
    V J B K Z
    K W Q P V
    AB
    STOP!

- name: a word as long as the line
  item: edges
  stdin: |
    H L Z B
    W Y K M
    Q N V A
    X X P L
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
    Q X Z V H
    Z H E P K
    V J W Q Z
    K P E X V
    W Q K J P
    EWE
    STOP!

- name: the word in two lines
  item: first-match
  stdin: |
    Q X Z O H
    Z O H W K
    V W J L Z
    K L P X V
    W Q K J P
    OWL
    STOP!

- name: backward in one line and forward in a later one
  item: first-match
  stdin: |
    Q X Z P H
    Z K H E X
    V L J L Z
    K E P K V
    W Q V J P
    ELK
    STOP!

- name: a word longer than the grid
  item: absent
  stdin: |
    H E Q
    A X V
    R Z K
    HARE
    STOP!

- name: a word that would have to wrap round
  item: absent
  stdin: |
    O Z G H
    X V I Q
    Q K J Z
    F W P V
    FOX
    PIG
    STOP!

- name: several words inside the grid
  item: forward
  hidden: true
  stdin: |
    Q X Z V H J W
    Z O H Q K S X
    V T J M Z E Q
    K T P I V A J
    W E K N P L H
    X R V K Q Z K
    J Q W J X V P
    SEAL
    OTTER
    MINK
    STOP!

- name: a word whose start repeats
  item: forward
  hidden: true
  stdin: |
    Q X Z V H J W K
    Z H C P K W X V
    V J O Q Z X Q H
    K P C X V Q J Z
    W Q O J P Z H W
    X Z C H Q V K P
    J V A K X H P J
    H K W Z J P V Q
    COCA
    STOP!

- name: several backward words
  item: backward
  hidden: true
  stdin: |
    Q X Z V H J W
    Z N H Q K D X
    V O J M Z A Q
    K S P A V O J
    W I K L P T H
    X B V C Q Z K
    J Q W J X V P
    CLAM
    BISON
    TOAD
    STOP!

- name: backward after a false start
  item: backward
  hidden: true
  stdin: |
    Q X Z V H J W
    Z H A P K W X
    V J M Q Z X Q
    K P A X V Q J
    W Q L J P Z H
    X Z L H Q V K
    J V L K X H P
    LLAMA
    STOP!

- name: all four corners
  item: edges
  hidden: true
  stdin: |
    A X Z V H J U
    N H V P K W M
    T J K Q Z X E
    Q P W X V Q Q
    E Q X J P Z C
    E Z J H Q V O
    B V H K X H D
    ANT
    BEE
    EMU
    COD
    STOP!

- name: two-digit rows and columns
  item: edges
  hidden: true
  stdin: |
    K T M G V A W Y D S B E
    D F B U J N Q L H C Z T
    P Y X C H R K E M T V T
    W C Q L Z T P F J G D E
    Q N J S B E X U Z F W R
    Z R D Y M G V R K L H E
    H G K A P U Z S Q N P G
    V S W F X F B T V Y U J
    B L P R D C J G W E F Q
    X U H N Q Y M C X A F K
    J E Z T K L H A B R I M
    M A V E W S D N P U N X
    PUFFIN
    GERETTE
    STOP!

- name: the later line has the word further left
  item: first-match
  hidden: true
  stdin: |
    Q X G V H J
    Z H N Q K W
    V J U U Z X
    K G P N V Q
    W N K G P Z
    X U V J Q V
    GNU
    STOP!

- name: near misses
  item: absent
  hidden: true
  stdin: |
    Q M X E V H
    Z O H S Q K
    V U J U R Z
    K S P O X V
    W S Q H A P
    X E Z K T Q
    MOUSE
    LOUSE
    RAT
    STOP!

- name: words that run the other way or slant
  item: absent
  hidden: true
  stdin: |
    D X Z V H J
    Q U V P K W
    Z H C Q Z X
    V J W K V Q
    K P X J P Z
    B O A R Q V
    DUCK
    BOAR
    STOP!

- name: found, absent and repeated words in turn
  item: absent
  stdin: |
    C D A X J
    A T R Q S
    T E B E O
    X Z E A K
    R L Z U W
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
    M N M N M N
    N N M M M M
    N N N N M M
    M N M M N M
    N M M N N M
    M M M N M N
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
