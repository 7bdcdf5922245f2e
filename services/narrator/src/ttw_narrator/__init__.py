"""Turns public events into a headline and a line of dialogue."""
