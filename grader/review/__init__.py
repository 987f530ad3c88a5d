"""`grader review`: a local web page on which people settle, mark and comment."""
