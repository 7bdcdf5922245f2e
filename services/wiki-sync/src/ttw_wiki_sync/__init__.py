"""Projects runs into a wiki and a forge."""
