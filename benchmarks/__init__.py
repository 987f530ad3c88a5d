"""Measurements. Run them from the checkout: `make bench`, `python -m benchmarks.feedback`."""
