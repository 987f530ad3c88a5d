"""From an assignment to its suite: the cases, with what the reference did on each."""
