from ttwcore.wood.court.heron import proceed, reckon, summons, weigh

__all__ = ["proceed", "reckon", "summons", "weigh"]
