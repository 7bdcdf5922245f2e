"""Evaluation, training and scripted Patrons."""
