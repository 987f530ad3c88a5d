"""Several assignments and one roster: course.yaml, and the term that its results add up to."""
