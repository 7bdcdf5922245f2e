"""Hears a line of the Patron's as one act, with what it is about and the terms that it offers."""
