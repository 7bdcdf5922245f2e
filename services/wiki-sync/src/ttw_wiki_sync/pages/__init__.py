"""A run as Markdown pages."""
