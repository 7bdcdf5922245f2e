"""Saving, comparing and showing runs from the terminal."""
