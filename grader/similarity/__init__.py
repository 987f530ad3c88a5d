"""Finds the pairs of programs that are more alike than chance explains.

gathering.py reads the programs, traits.py says what each is made of, and rarity.py what each trait
is worth in this class. index.py picks the pairs to look at, and comparing.py weighs them.
"""
