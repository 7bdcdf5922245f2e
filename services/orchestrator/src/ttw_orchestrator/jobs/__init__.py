"""The one pipeline for model work: owe, send, collect, apply and sweep."""
