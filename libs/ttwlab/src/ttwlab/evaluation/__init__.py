"""Scores any model on fixed situations, by the rules of the wood."""
