"""The kinds of problem. Nothing outside this package asks which kind a problem is.

A kind says how its cases are compiled, how a file becomes a program, and what is special in
judging and explaining it.
"""
