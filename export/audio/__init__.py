"""Speech and the soundtrack."""
