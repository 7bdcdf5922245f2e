"""Trains the listener that ships: python -m ttwlab._listener"""
