"""What several scenes compute."""
