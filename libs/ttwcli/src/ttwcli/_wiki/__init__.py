"""The lasting wiki: a plain folder of the pages that a person chose to keep."""
