"""A run as a header and a log of inputs. Pure: no I/O, clock or global randomness."""
