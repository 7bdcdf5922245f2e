"""Names that have left `ttwcore.contracts`."""
