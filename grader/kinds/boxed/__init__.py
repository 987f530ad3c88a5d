"""A boxed script: the starter's first box reads the input, and its last calls a function."""
