"""Turns failures into findings. It may run the program again, and never changes a score."""
