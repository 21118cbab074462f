"""What the scene `race` computes."""
