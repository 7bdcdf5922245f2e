"""Decisions and board work for one engine."""
