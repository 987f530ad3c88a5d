import pytest
from ci_samples import ASSIGNMENT, write


@pytest.fixture(scope="session")
def arithmetic(tmp_path_factory):
    return write(tmp_path_factory.mktemp("private") / "arithmetic", ASSIGNMENT)
