"""What a move costs, when it is refused, and what happens as it plays."""

from collections.abc import Sequence

from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.moves import (
    AnyMove,
    Bribe,
    Broker,
    Corner,
    Cost,
    Cover,
    Lend,
    Short,
    Whisper,
    targets,
)
from ttwcore.contracts.names import PATRON
from ttwcore.wood import corners, credit, heat, legends, pacts, shorts, tips
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS, ESCROW


def cost(table: Table, move: AnyMove) -> Cost:
    rules = table.rules
    match move:
        case Lend():
            return Cost(purse=move.amount)
        case Whisper():
            return Cost(purse=table.discounted(rules.whisper.fee), heat=rules.whisper.heat)
        case Short():
            return Cost(purse=shorts.margin_for(table, move) + shorts.fee_for(table, move))
        case Cover() if move.good in table.world.hoards:
            return Cost(heat=corners.heat_on_selling(table, move.good))
        case Cover() if move.good in table.world.shorts:
            return Cost(heat=shorts.heat_on_closing(table, move.good))
        case Cover():
            return Cost()
        case Bribe():
            return Cost(purse=move.amount, reputation=rules.bribe.reputation, heat=rules.bribe.heat)
        case Broker():
            return Cost(purse=table.discounted(rules.pact.cost))
        case Corner():
            return Cost(purse=move.amount, heat=rules.corner.heat)


def free_pebbles(table: Table, queued: Sequence[AnyMove]) -> int:
    return max(0, table.world.accounts[PATRON] - sum(cost(table, move).purse for move in queued))


def check(table: Table, move: AnyMove, turn: int, queued: Sequence[AnyMove] = ()) -> None:
    """Raises unless `move` can play in `turn`, after the moves in `queued`."""
    if isinstance(move, Whisper) and move.legend and move.legend not in table.rules.legends:
        raise BadInput(
            f"legend: {move.legend!r} is unknown; use one of {', '.join(table.rules.legends)}"
        )
    if table.world.ending or turn > table.terms.turns:
        raise Refusal("the story has ended; start a new run")
    if len(queued) >= table.rules.moves_per_turn:
        raise Refusal(f"{len(queued)} moves a turn is the limit; cancel one, or play the turn")
    for name in targets(move):
        if (returns := table.world.creatures[name].returns) is not None:
            raise Refusal(f"target: {name} is in exile until turn {returns}; choose another")
    for other in queued:
        if other.kind == move.kind and (shared := _subjects(move) & _subjects(other)):
            raise Refusal(f"a {move.kind} on {min(shared)} is already queued; cancel it first")
    if isinstance(move, Short | Corner) and _bets_both_ways(table, move, queued):
        raise Refusal(f"good: you cannot both short and corner {move.good}; cover or cancel one")
    price, free = cost(table, move).purse, free_pebbles(table, queued)
    if price > free:
        field = "qty: " if isinstance(move, Short) else "amount: " * hasattr(move, "amount")
        raise Refusal(
            f"{field}this costs {price} pebbles and your purse has {free} free; spend less"
        )
    if reason := _obstacle(table, move, turn):
        raise Refusal(reason)


def _subjects(move: AnyMove) -> set[str]:
    return {*targets(move), *([move.good] if isinstance(move, Short | Cover | Corner) else [])}


def _bets_both_ways(table: Table, move: Short | Corner, queued: Sequence[AnyMove]) -> bool:
    """Selling a corner into one's own short would be a sure gain."""
    if move.good in (table.world.hoards if isinstance(move, Short) else table.world.shorts):
        return True
    return any(isinstance(other, Short | Corner) and other.good == move.good for other in queued)


def _obstacle(table: Table, move: AnyMove, turn: int) -> str | None:
    rules, world = table.rules, table.world
    match move:
        case Lend() if credit.owes_patron(table, move.target):
            return f"target: {move.target} still owes you; wait for that loan, or choose another"
        case Whisper() if table.patron.reputation < rules.whisper.min_reputation:
            return _needs_reputation(table, "a whisper", rules.whisper.min_reputation)
        case Whisper() if legends.next_due(table.terms, turn) is None:
            return "no legend is left to whisper about before the story ends"
        case Whisper() if (tip := tips.tip_to(table, move.target)) and tip.due >= turn:
            return f"target: {move.target} holds your tip until turn {tip.due}; choose another"
        case Short():
            return _short_obstacle(table, move)
        case Cover() if move.good not in world.shorts and move.good not in world.hoards:
            return f"good: you have no short or corner on {move.good} to cover"
        case Broker() if table.patron.reputation < rules.pact.min_reputation:
            return _needs_reputation(table, "brokering", rules.pact.min_reputation)
        case Broker() if taken := [name for name in move.targets if pacts.ally(table, name)]:
            return f"targets: {taken[0]} already has an ally; choose another"
        case Corner() if not rules.corner.min_amount <= move.amount <= rules.corner.max_amount:
            return f"amount: a corner takes {rules.corner.min_amount} to {rules.corner.max_amount}"
        case Corner() if move.good in world.hoards:
            return f"good: you already have a corner on {move.good}; cover it first"
        case Corner() if corners.kept_by(table, move.target):
            return f"target: {move.target} already keeps a hoard for you; choose another"
    return None


def _short_obstacle(table: Table, move: Short) -> str | None:
    rules, held = table.rules.short, table.world.shorts.get(move.good)
    if move.leverage not in rules.leverage:
        return f"leverage: the exchange allows at most {max(rules.leverage)}"
    if move.leverage > shorts.top_leverage(table):
        return _needs_reputation(table, f"leverage {move.leverage}", rules.leverage[move.leverage])
    if move.qty > (room := rules.max_qty - (held.qty if held else 0)):
        return f"qty: the exchange lends {rules.max_qty} of a good; you can short {room} more"
    return None


def _needs_reputation(table: Table, what: str, needed: int) -> str:
    have = table.patron.reputation
    return f"{what} needs a reputation of {needed} and yours is {have}; deal fairly to raise it"


def play(table: Table, move: AnyMove) -> None:
    """Trades with the exchange happen at once. The rest wait in escrow for an answer."""
    price, world = cost(table, move), table.world
    table.tell("move", move=move.model_dump(mode="json"), kind=move.kind, cost=price.model_dump())
    table.repute(-price.reputation)
    match move:
        case Short():
            shorts.sell(table, move)
        case Cover() if move.good in world.hoards:
            corners.sell(table, move.good)
        case Cover():
            shorts.close(table, move.good, "cover")
        case Whisper() | Broker():
            table.pay(PATRON, COMMONS, price.purse)
        case Lend() | Bribe() | Corner():
            table.pay(PATRON, ESCROW, price.purse)
    if isinstance(move, Whisper) and (due := legends.next_due(table.terms, world.turn)):
        tips.plant(table, move, due)
    elif isinstance(move, Bribe):
        heat.record(table, "bribe", price.heat, witness=move.target)
    elif isinstance(move, Corner):
        heat.record(table, "funding", price.heat, about=move.good, witness=move.target)
    if targets(move):
        world.proposals.append(move)
