import report_samples as samples

from grader.analysis import groups as analysis


def test_groups_are_by_mistake_then_by_behaviour_with_the_smallest_example():
    def student(key, behaviour, **changes):
        problem = samples.problem(behaviour=behaviour, findings=[samples.finding(**changes)])
        return samples.student(key, problems=[problem])

    tiny = samples.example(args=[[["A"]], "A"])
    students = [student("a", "x"), student("b", "y", example=tiny), student("c", "z")]
    students += [student(key, like, mistake=None) for key, like in ("dx", "ey", "fx")]
    groups = analysis.groups(samples.results(students))
    assert ["".join(each.student["id"] for each in group.members) for group in groups] == [
        "abc",
        "df",
        "e",
    ]
    assert groups[0].smallest.student["id"] == "b"
