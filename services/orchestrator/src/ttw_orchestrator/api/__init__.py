"""The HTTP routes. Each reads a request, calls one use case and shapes the answer."""
