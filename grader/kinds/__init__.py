"""The kinds of problem. Each says how a file becomes a program, and an input becomes steps.

Nothing outside this package, and the reading of the YAML, asks which kind a problem is.
"""
