# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  - id: quiz
    # Each time that a conversation is played, the program draws other numbers.
    cases:
      - {talk: player.py:answers_rightly, times: 5}
      - {talk: player.py:answers_wrongly_at_first, times: 5}
