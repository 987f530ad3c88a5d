"""The only stage that runs a program. It reports what happened, and judges nothing."""
