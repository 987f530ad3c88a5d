"""Takes submissions through the stages: one problem, one class, on one machine or many."""
