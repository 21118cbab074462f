"""Decks and handouts."""
