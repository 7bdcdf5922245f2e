"""What the turn asks of every move, and the checks that several moves share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar, Generic, TypeVar

from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.creature import Offer
from ttwcore.contracts.desk import Desk
from ttwcore.contracts.moves import AnyMove, Corner, Cost, Short, targets
from ttwcore.wood.rules import Rules
from ttwcore.wood.table import Table

M = TypeVar("M", bound=AnyMove)
Outlook = tuple[str, str]
"""A move's likely effect and its risk, each in a sentence or two."""


class MoveRule(ABC, Generic[M]):
    """One kind of move. The methods stand in the order in which a move meets them."""

    section: ClassVar[str]
    """The scenario's section that holds its numbers. Without that section, the move is off."""
    topic: ClassVar[str] = ""
    """For a move with a target, the field of the creature's reply that answers it."""
    priced_by: ClassVar[str] = ""
    """The field to blame when the move is too dear."""

    def is_on(self, rules: Rules) -> bool:
        return getattr(rules, self.section) is not None

    @abstractmethod
    def desk(self, table: Table, free: int) -> Desk:
        """How a client offers it to a Patron who has `free` pebbles to spend."""

    def check_names(self, table: Table, move: M) -> None:
        """Raises BadInput for a name that the scenario does not have."""
        field = "target" if hasattr(move, "target") else "targets"
        for name in targets(move):
            check_known(field, name, table.rules.creatures)
        if good := getattr(move, "good", None):
            check_known("good", good, table.rules.goods)

    def conflict(self, table: Table, move: M, queued: Sequence[AnyMove]) -> str | None:
        """Why it cannot stand beside the Patron's other moves and positions."""
        return None

    @abstractmethod
    def cost(self, table: Table, move: M) -> Cost: ...

    def obstacle(self, table: Table, move: M, turn: int) -> str | None:
        """Why it cannot play in `turn`, though the Patron can pay for it."""
        return None

    @abstractmethod
    def outlook(self, table: Table, move: M) -> Outlook:
        """The words of its quote."""

    def on_queue(self, table: Table, move: M, turn: int) -> None:
        """What happens as soon as it is queued for `turn`."""

    def why_binding(self, move: M) -> str | None:
        """Why it cannot be cancelled once it is queued."""
        return None

    @abstractmethod
    def play(self, table: Table, move: M, cost: Cost) -> None:
        """As the turn opens. Pebbles that wait for a creature's answer go into escrow."""

    def offer(self, table: Table, move: M, creature: str) -> Offer | None:
        """The question that it puts to one of its targets."""
        return None

    def haggle(self, table: Table, move: M) -> int | None:
        """The figure that its target would ask for in a counter-offer. None: it cannot counter."""
        return None

    def countered(self, table: Table, move: M, haggle: int) -> M:
        """The move on its target's terms. Its `amount` is what waits in escrow."""
        return move

    def settle(self, table: Table, move: M, answers: Sequence[str]) -> None:
        """As the turn closes, with an answer from each target."""


def check_known(field: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise BadInput(
            f"{field}: {name!r} is unknown; use one of {plain_line(', '.join(known), 400)}"
        )


def needs_reputation(table: Table, what: str, needed: int) -> str:
    have = table.patron.reputation
    return f"{what} needs a reputation of {needed} and yours is {have}; deal fairly to raise it"


def both_ways(good: str, opposite: Collection[str], queued: Sequence[AnyMove]) -> str | None:
    """Selling a corner into one's own short would be a sure gain."""
    bets = (other.good for other in queued if isinstance(other, Short | Corner))
    if good in opposite or good in bets:
        return f"good: you cannot both short and corner {good}; cover or cancel one"
    return None
