"""A saved table turned into columns."""
