from ttwcore.wood.court.verdicts import pronounce, thaw

__all__ = ["pronounce", "thaw"]
