"""Pure: what happened, and the accepted answers, give verdicts and points."""
