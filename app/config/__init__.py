"""Options, settings and the lesson file."""
