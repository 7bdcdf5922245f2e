"""The wiki over HTTP."""
