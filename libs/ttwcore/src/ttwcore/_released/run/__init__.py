"""Names that have left `ttwcore.run`."""
