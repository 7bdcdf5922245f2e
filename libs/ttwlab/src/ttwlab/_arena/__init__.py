"""Scores engines and policies by the outcome of whole stories."""
