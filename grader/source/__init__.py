"""All that reads or edits Python text. Nothing here runs any of it."""
