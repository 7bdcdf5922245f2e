"""Tunes a small model into a trader. Only `lora` needs torch."""
