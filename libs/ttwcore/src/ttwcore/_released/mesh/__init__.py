"""Names that have left `ttwcore.mesh`."""
