"""From an assignment's folder to the plain-data suite that running and judging need."""
