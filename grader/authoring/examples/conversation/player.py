import re
from random import Random
from typing import Any


def sum_asked(screen: str) -> int:
    question = re.search(r"(\d+) *\+ *(\d+)", screen)
    assert question, "The program should ask for a sum, such as 3 + 4."
    return int(question[1]) + int(question[2])


def answers_rightly(program: Any, rng: Random) -> None:
    program.type(sum_asked(program.screen))
    assert "well done" in program.screen.lower(), "A right answer should get 'Well done'."
    assert program.ended, "The program should then end."


def answers_wrongly_at_first(program: Any, rng: Random) -> None:
    total = sum_asked(program.screen)
    for wrong in rng.sample([total - 1, total + 1], 2):
        program.type(wrong)
        assert "try again" in program.screen.lower(), "A wrong answer should get 'Try again'."
        assert sum_asked(program.screen) == total, "The same sum should be asked again."
    answers_rightly(program, rng)
