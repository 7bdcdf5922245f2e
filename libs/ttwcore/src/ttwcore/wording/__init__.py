"""The one place where an event becomes a sentence. The words themselves are in data/wording."""

from ttwcore.wording._sentences import PLAIN, Style, words_for

__all__ = ["PLAIN", "Style", "words_for"]
