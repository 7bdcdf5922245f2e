"""Trying a council's engines, and pricing them."""
