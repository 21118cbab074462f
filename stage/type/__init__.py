"""Text as outlines: shaping, formulas, and how many digits to write."""
