"""The market, the Patron's moves and the Heron. Pure: no I/O, clock or global randomness."""
