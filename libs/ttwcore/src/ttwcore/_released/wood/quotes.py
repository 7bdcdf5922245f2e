from ttwcore.wood.moves import quote

__all__ = ["quote"]
