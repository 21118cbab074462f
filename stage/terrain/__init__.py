"""A function of two knobs, as ground to draw."""
