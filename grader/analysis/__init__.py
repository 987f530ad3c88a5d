"""Work on a whole class. It reads the stored results, and never changes a score."""
