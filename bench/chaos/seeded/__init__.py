"""The real services on the store and bus in memory, in virtual time, under faults from a seed."""
