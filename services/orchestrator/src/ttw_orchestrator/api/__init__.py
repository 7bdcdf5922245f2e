"""The HTTP routes: thin, with one module for each kind of caller."""
