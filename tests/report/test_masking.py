import pytest

from grader.report.masking import ClassNames, Mask


def masked(name, program):
    return Mask([name], ["4021"], [program], ClassNames([name, "twosample"])).code(program)


@pytest.mark.parametrize(
    ("name", "program", "shown"),
    [
        ("onestudent", "# Student One (A00100000, s1@example.edu)", "# ? ? (?, ?)"),
        ("onestudent", "# student one, 123-456-789, 4021", "# ? ?, ?, ?"),
        ("onestudent", '"""StudentOne_lab2"""', '"""?_lab2"""'),
        ("onestudent", "print('Made for One')", "print('Made for ?')"),
        ("s1", "# Your name: Nick Name (A00100000, s1@example.edu)", "# Your ?: ? ? (?, ?)"),
        ("s1", "# Nick Name, s1@example.edu, lab 2", "# ? ?, ?, lab 2"),
        ("onestudent", "# with sample two", "# with ? ?"),
        ("onestudent", "# Author: Nickname\nstudent_id = 20261234", "# Author: ?\nstudent_id = ?"),
        ("deexamplefirstsecond", "# First Second de Example", "# ? ? de ?"),
        ("exampleeleve", "# Élève Example", "# ? ?"),
        ("学生一", "# 作者学生一", "# ?"),
        ("Max Sample", "best = max(1, 2)  # max SAMPLE", "best = max(1, 2)  # ? ?"),
    ],
)
def test_names_numbers_and_addresses_are_hidden(name, program, shown):
    assert masked(name, program) == shown.replace("?", "[name]")


def test_the_rest_of_the_program_is_left_as_it_is():
    program = "n = m @ x.T % 1000000007  # do the sum by hand, to 3.1415926\nname = input('Name: ')"
    program += '\n"""name: the list\n:param id: which one"""'
    assert masked("theodo", program) == program
