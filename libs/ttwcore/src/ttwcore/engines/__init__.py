"""Councils, model profiles and the OpenAI-compatible client."""
