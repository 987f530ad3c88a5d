"""The two kinds that run under pytest: the instructor's tests, and the student's own."""
