"""Where runs are kept: the guarded commit and the logs."""
