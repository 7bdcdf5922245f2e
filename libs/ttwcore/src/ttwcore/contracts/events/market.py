"""The creatures' own business: what they decide, trade, lack and owe."""

from typing import Literal

from ttwcore.contracts.base import Contract
from ttwcore.contracts.chat import Outcome
from ttwcore.contracts.events.base import PrivateEvent, PublicEvent, only_if_set


class Trade(Contract):
    creature: str
    side: Literal["buy", "sell"]
    good: str
    qty: int
    price: int


class DecisionEvent(PrivateEvent):
    """What a creature chose in this turn, and which mind made the choice.

    Its secret choices are left out.
    """

    type: Literal["decision"] = "decision"
    creature: str
    buy: str
    sell: str
    answers: dict[str, str]
    social: str
    say: str
    outcome: Outcome
    engine: str
    model: str
    reason: str | None
    with_instinct: bool | None = only_if_set()
    """True where instinct made the choices that the model was not taught."""
    stood_in: bool | None = only_if_set()
    """True where a model decided, and an authored line stands in for its own."""


class MarketEvent(PublicEvent):
    type: Literal["market"] = "market"
    trades: tuple[Trade, ...]


class HardshipEvent(PublicEvent):
    type: Literal["hardship"] = "hardship"
    hungry: tuple[str, ...]
    cold: tuple[str, ...]


class RepaymentEvent(PublicEvent):
    type: Literal["repayment"] = "repayment"
    creature: str
    lender: str
    amount: int


class DefaultEvent(PublicEvent):
    """A borrower has fallen `amount` pebbles short."""

    type: Literal["default"] = "default"
    creature: str
    lender: str
    amount: int
