"""An autograder for a first programming course. docs/interface.md names what is public."""

__version__ = "2.0.0"
