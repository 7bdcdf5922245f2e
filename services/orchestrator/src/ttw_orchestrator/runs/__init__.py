"""Use cases: what a player, an operator or another service can do with a run."""
