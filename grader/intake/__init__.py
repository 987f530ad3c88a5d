"""Finds each student's code for each problem, in whatever form it was handed in."""
