"""A stack with wiki-sync and a forge, and ways to look at what they hold."""
