"""Names that have left `ttwcore.board`."""
