"""Names that have left `ttwcore.minds.work`."""
