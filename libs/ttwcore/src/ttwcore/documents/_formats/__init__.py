"""A module for each format. Each is imported only when a file needs its library."""
