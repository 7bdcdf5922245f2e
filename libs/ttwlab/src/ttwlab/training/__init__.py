"""Tunes a small model to play the creatures. Only `lora` needs torch."""
