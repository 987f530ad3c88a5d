"""Turtle drawings: what is on the paper, where two differ, and their pictures."""
