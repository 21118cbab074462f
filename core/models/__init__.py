"""Models that are linear in their weights, each with its exact least-squares fit."""
