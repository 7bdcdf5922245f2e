"""Names that have left `ttwcore.wood`."""
