"""From events to things worth saying, and from a line back to what it claims. Pure."""
