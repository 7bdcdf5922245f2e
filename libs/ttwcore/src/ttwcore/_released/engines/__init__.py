"""Names that have left `ttwcore.engines`."""
