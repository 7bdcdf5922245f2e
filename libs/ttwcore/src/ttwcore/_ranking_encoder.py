"""The sentence encoder as the curator uses it."""

from functools import lru_cache

from ttwcore._hearing.embedding import NAME, SentenceEncoder

REMEMBERED_TEXTS = 20_000


class RankingEncoder:
    """It remembers its vectors, since each edge from a node has the same passages curated."""

    name = NAME

    def __init__(self) -> None:
        """Blocks, and downloads the encoder once."""
        encoder = SentenceEncoder.load()
        self.embed = lru_cache(REMEMBERED_TEXTS)(encoder.embed)
        self.knows = encoder.knows
