"""What `grader kit` hands out: to students, to a repository, to a grading platform."""
