"""The table that a turn is played on: the world, its rules, and the ways to change it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ttwcore.contracts import dice
from ttwcore.contracts.events import Event
from ttwcore.contracts.events._recorder import Recorder
from ttwcore.contracts.names import PATRON
from ttwcore.wood.rules import Chapter, Rules
from ttwcore.wood.world import Creature, World


@dataclass(frozen=True)
class Terms:
    """What stays fixed for a whole story."""

    rules: Rules
    seed: int
    turns: int
    deck: tuple[str, ...] = ()
    """The cards on top. The seed shuffles the rest."""
    agendas: tuple[tuple[str, str], ...] = ()
    """Creatures with the agenda that was chosen for each. The seed deals the rest."""
    twist: str | None = None
    difficulty: str | None = None
    """`rules` already holds what this and the twist change."""


@dataclass
class Table(Recorder):
    terms: Terms
    world: World
    events: list[Event] = field(default_factory=list)
    books: Callable[[str, str | None], None] | None = None

    def __post_init__(self) -> None:
        self.rules = self.terms.rules
        self.patron = self.world.patron

    @property
    def now(self) -> int:
        return self.world.turn

    def tell(self, type: str, /, **facts: Any) -> None:
        """An event with no model, for the Patron alone. The rules themselves use `emit`."""
        self.emit(Event, type=type, public=False, **facts)

    def announce(self, type: str, /, **facts: Any) -> None:
        """An event with no model, for the whole wood."""
        self.emit(Event, type=type, public=True, **facts)

    def note(self, cause: str, about: str | None = None) -> None:
        """Puts down to `cause` whatever the Patron's worth has done since the last note."""
        if self.books:
            self.books(cause, about)

    def draw(self, sides: int, *purpose: object) -> int:
        return dice.draw(sides, self.terms.seed, self.world.turn, *purpose)

    def chance(self, percent: int, *purpose: object) -> bool:
        return self.draw(100, *purpose) < percent

    def pay(self, payer: str, payee: str, amount: int) -> int:
        """The only way that pebbles move. Pays what the payer can, and returns that."""
        accounts = self.world.accounts
        paid = max(0, min(amount, accounts[payer]))
        accounts[payer] -= paid
        accounts[payee] += paid
        return paid

    def charge(self, payee: str, amount: int) -> None:
        """Takes from the Patron's purse. What it lacks is owed, and collected later."""
        if unpaid := amount - self.pay(PATRON, payee, amount):
            self.patron.arrears[payee] = self.patron.arrears.get(payee, 0) + unpaid

    def bring(self, creature: str, good: str, qty: int) -> None:
        """Goods enter the wood or, with a negative count, leave it."""
        self.world.creatures[creature].stock[good] += qty
        self.world.supply[good] += qty

    def price(self, good: str) -> int:
        return (self.world.marks[good] + 50) // 100

    def prices(self) -> dict[str, int]:
        return {good: self.price(good) for good in self.world.marks}

    def value(self, good: str, qty: int) -> int:
        return self.world.marks[good] * qty // 100

    def set_mark(self, good: str, mark: int) -> None:
        usual, market = self.rules.goods[good].price, self.rules.market
        self.world.marks[good] = max(usual * market.floor, min(mark, usual * market.ceiling))

    def move_price(self, good: str, percent: int) -> None:
        self.set_mark(good, self.world.marks[good] * (100 + percent) // 100)

    def sway_price(self, good: str, percent: int) -> None:
        """A move of price that makes a short on this good look well timed."""
        self.move_price(good, percent)
        if percent < 0 and good in self.world.shorts:
            self.world.shorts[good].timed = True

    def own_up(self, good: str, before: int) -> None:
        """The Patron's hand has moved this mark from `before`, so a short's gain on it counts."""
        if self.rules.sway and (change := self.world.marks[good] - before):
            self.world.swayed[good] = self.world.swayed.get(good, 0) + change
            if good in self.world.shorts:
                self.world.shorts[good].timed = True

    def push_price(self, good: str, percent: int) -> None:
        """`sway_price`, by the Patron's own hand."""
        before = self.world.marks[good]
        self.sway_price(good, percent)
        self.own_up(good, before)

    def is_pumped(self, good: str) -> bool:
        """The Patron's hand still holds this price up."""
        sway, usual = self.rules.sway, self.rules.goods[good].price
        return sway is not None and self.world.swayed.get(good, 0) >= usual * sway.counts_from

    def repute(self, change: int) -> None:
        self.patron.reputation = max(0, min(100, self.patron.reputation + change))

    def present(self) -> dict[str, Creature]:
        return {name: one for name, one in self.world.creatures.items() if one.returns is None}

    def makes(self, creature: str) -> str:
        return self.rules.creatures[creature].makes

    def maker(self, good: str) -> str | None:
        """Of several makers, the first who is at home. None where only the pedlar brings it."""
        makers = [name for name, one in self.rules.creatures.items() if one.makes == good]
        at_home = (name for name in makers if self.world.creatures[name].returns is None)
        return next(at_home, makers[0]) if makers else None

    def spokesman(self, good: str) -> str | None:
        """The good's maker, unless it is in exile."""
        maker = self.maker(good)
        return maker if maker in self.present() else None

    def chapter(self, turn: int) -> Chapter:
        """A story longer than its chapters goes round the seasons again."""
        story = self.rules.story
        return story.chapters[(turn - 1) // story.chapter_turns % len(story.chapters)]

    def discounted(self, fee: int) -> int:
        return fee * (100 - self.patron.discount) // 100
