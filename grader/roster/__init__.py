"""A gradebook's export: how each LMS writes it, who is on it, and whose each submission is."""
