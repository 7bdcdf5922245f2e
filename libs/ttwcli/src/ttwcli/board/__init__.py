"""Working a board from the terminal."""
