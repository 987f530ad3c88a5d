"""Searches for a proved repair: a program with full marks, close to a student's own."""
