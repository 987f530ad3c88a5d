"""Searches for a proved repair, and chooses the line that a student should look at."""
