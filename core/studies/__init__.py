"""What one scene computes, in a module named after that scene."""
