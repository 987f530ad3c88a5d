"""What compiling, judging and explaining a test have in common."""

PASSES, FAILS = ("true",), ("false",)  # what a check accepts of a test, or of a file of tests
WEAK_TESTS = "weak_tests"  # the fault of a student's tests that all pass on a wrong module


def title_of_test(node_id: str) -> str:
    """Without its file, or the module of ours that holds a starter's doctests."""
    return node_id.partition("::")[2].rpartition(".__test__.")[2]
