from ttwcore.wood.society.social import act, acts

__all__ = ["act", "acts"]
