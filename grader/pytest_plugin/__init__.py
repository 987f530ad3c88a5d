"""What `pytest --grade` does, once `_grader_pytest.py` has seen that it is asked for."""

pytest_plugins = ["_grader_pytest"]  # for `-p grader.pytest_plugin`
