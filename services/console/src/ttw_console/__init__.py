"""The Patron's console."""
