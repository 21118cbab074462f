"""What makes a part one of Manim's mobjects."""
