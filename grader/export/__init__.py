"""Getting marks and feedback back into the LMS."""
