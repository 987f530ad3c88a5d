"""Owns the results folder: its paths, its lock, its files, and the upgrades of older ones."""
