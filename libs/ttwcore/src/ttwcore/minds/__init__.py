"""From a view to a decision. Pure: no I/O, clock or global randomness."""
