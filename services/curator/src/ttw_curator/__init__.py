"""Selects the passages that a unit needs for its task."""
