"""Reads and checks an assignment's folder and its YAML."""
