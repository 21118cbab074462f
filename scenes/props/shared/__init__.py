"""Drawings and sounds that several scenes use."""
