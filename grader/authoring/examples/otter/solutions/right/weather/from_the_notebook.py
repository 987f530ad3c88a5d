import otter

grader = otter.Notebook()


def fahrenheit(celsius):
    return 32 + 1.8 * celsius


grader.check("q1")

boiling = 212
grader.check("q2")
