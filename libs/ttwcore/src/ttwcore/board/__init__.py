"""The hex board: compiled gates, context routes, pauses and trails."""
