from otter.test_files import test_case

OK_FORMAT = False

name = "q2"


@test_case(points=2, failure_message="Water boils at 100 degrees Celsius.")
def test_boiling(boiling):
    assert boiling == 212
