"""The way in for check.html. It runs in the student's browser, under Pyodide."""
