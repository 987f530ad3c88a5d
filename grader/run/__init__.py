"""The only stage that touches student code. It reports what happened, and judges nothing."""
