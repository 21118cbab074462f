"""Drawings that one scene alone uses, under that scene's name."""
