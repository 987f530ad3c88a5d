"""For whoever writes an assignment: a starting point, and tests of its tests."""
