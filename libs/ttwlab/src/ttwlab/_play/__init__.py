"""One seat of a story, played by a caller."""
