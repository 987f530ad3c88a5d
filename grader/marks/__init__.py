"""The instructor's last word: overrides and the late policy, applied to automatic marks."""
