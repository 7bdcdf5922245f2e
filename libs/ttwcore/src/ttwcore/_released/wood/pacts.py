from ttwcore.wood.moves.broker import BrokerRule, would_join
from ttwcore.wood.society.pacts import ally, betray, form, hold, pact_of, partner

__all__ = ["ally", "betray", "broker", "form", "hold", "offer", "pact_of", "partner", "would_join"]


offer = BrokerRule().offer


broker = BrokerRule().settle
