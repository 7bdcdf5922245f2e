from ttwcore.wood.court.exile import banish, welcome_back

__all__ = ["banish", "welcome_back"]
