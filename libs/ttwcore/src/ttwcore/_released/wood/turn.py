from ttwcore.wood.moves import MOVES

__all__ = ["TOPICS"]

TOPICS = {kind: rule.topic for kind, rule in MOVES.items() if rule.topic}
