"""A board file with the documents that it names, from a disk or from an upload."""
