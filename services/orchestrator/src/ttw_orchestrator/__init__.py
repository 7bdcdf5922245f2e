"""The HTTP API and the turn: the only writer of a run."""
