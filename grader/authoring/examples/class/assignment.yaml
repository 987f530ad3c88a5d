# After each change, run: grader verify --assignment THIS_FOLDER
format: 2
problems:
  - id: tank
    # Each statement is a step. Its value, its output and any exception are compared.
    cases:
      - steps: |
          tank = Tank(10)
          tank.fill(4)
          tank.drain(5)
          str(tank)
    # Longer sequences. A student is shown the shortest part of one that goes wrong.
    generator: sequences.py:sequences
