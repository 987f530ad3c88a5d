import report_samples as samples

from grader.report import groups as by_mistake


def test_groups_are_by_mistake_then_by_behaviour_with_the_smallest_example():
    def student(key, behaviour, **changes):
        problem = samples.problem(behaviour=behaviour, findings=[samples.finding(**changes)])
        return samples.student(key, problems=[problem])

    tiny = samples.example(args=[[["A"]], "A"])
    students = [student("a", "x"), student("b", "y", example=tiny), student("c", "z")]
    students += [student(key, like, mistake=None) for key, like in ("dx", "ey", "fx")]
    groups = by_mistake.groups(samples.results(students))
    assert ["".join(each.student["id"] for each in group.members) for group in groups] == [
        "abc",
        "df",
        "e",
    ]
    assert groups[0].smallest.student["id"] == "b"


def test_one_mistake_in_two_problems_is_one_group_and_counts_each_student_once():
    def student(key, *problem_ids, **changes):
        findings = [samples.finding(**changes)]
        problems = [samples.problem(each, findings=findings) for each in problem_ids]
        return samples.student(key, problems=problems)

    students = [student("a", "p2", "p3"), student("b", "p2"), student("c", "p3")]
    students += [student(key, "p1", mistake="other", title="Other") for key in "de"]
    students += [student("f", "p1", title="The same id, for another mistake")]
    groups = by_mistake.groups(samples.results(students))
    assert [(group.size, group.problem_ids) for group in groups] == [
        (3, ["p2", "p3"]),
        (2, ["p1"]),
        (1, ["p1"]),
    ]
