"""A move's cost, likely effect and risk, in words, before the Patron commits to it."""

from ttwcore.contracts.moves import (
    AnyMove,
    Bribe,
    Broker,
    Corner,
    Cover,
    Lend,
    Quote,
    Short,
    Whisper,
)
from ttwcore.wood import bribes, corners, credit, feelings, legends, moves, pacts, shorts, tips
from ttwcore.wood.table import Table
from ttwcore.wood.world import Position


def quote(table: Table, move: AnyMove) -> Quote:
    match move:
        case Lend():
            effect, risk = _lend(table, move)
        case Whisper():
            effect, risk = _whisper(table, move)
        case Short():
            effect, risk = _short(table, move)
        case Cover():
            effect, risk = _cover(table, move)
        case Bribe():
            effect, risk = _bribe(table, move)
        case Broker():
            effect, risk = _broker(table, move)
        case Corner():
            effect, risk = _corner(table, move)
    return Quote(**moves.cost(table, move).model_dump(), effect=effect, risk=risk)


def _lend(table: Table, move: Lend) -> tuple[str, str]:
    name, rules = move.target.title(), table.rules.lend
    owed = move.amount + move.amount * move.interest // 100
    effect = f"{name} repays {owed} on turn {table.world.turn + 1 + move.term}"
    effect += ", and is slow to testify until then." if move.amount >= rules.beholden_from else "."
    rate = credit.top_rate(table, move.target)
    if rate is None:
        return effect, f"{name} hates you, and will refuse."
    if not credit.is_acceptable(table, move):
        term = min(move.term, rules.longest)
        best = f"{rules.limit} pebbles at {rate * term // 10}% for a term of {term}"
        return effect, f"{name} will refuse: the most it takes is {best}."
    if credit.is_usury(table, move.interest, move.term):
        return effect, f"This is usury: it costs {rules.usury_reputation} reputation and a grudge."
    return effect, f"{name} may refuse, or default if {table.makes(move.target)} should fall."


def _whisper(table: Table, move: Whisper) -> tuple[str, str]:
    name, rules = move.target.title(), table.rules.whisper
    due = legends.next_due(table.terms, table.world.turn + 1)
    doubt = "" if tips.could_believe(table, move.target) else f"{name} will not believe you. "
    if move.truth:
        return (
            f"You see turn {due}'s legend now. If {name} believes, "
            f"you get {rules.share}% of its gain.",
            f"{doubt}{rules.paid_heat} more heat when it pays. It cannot be cancelled.",
        )
    return (
        f"If {name} believes, the price moves {tips.push(table)}% at once.",
        f"{doubt}Exposed on turn {due}: up to {rules.exposed_reputation} reputation, and a grudge.",
    )


def _short(table: Table, move: Short) -> tuple[str, str]:
    value, rules = table.value(move.good, move.qty), table.rules.short
    held = table.world.shorts.get(move.good, Position())
    position = Position(
        qty=held.qty + move.qty,
        proceeds=held.proceeds + value,
        margin=held.margin + shorts.margin_for(table, move),
    )
    return (
        f"You gain {value // 10} for each 10% fall in {move.good}, until you cover.",
        f"Margin call at {shorts.call_price(table, position)}, which costs "
        f"{rules.call_reputation} reputation. {rules.carry}% a turn to hold. A "
        f"well-timed win brings {rules.win_heat} heat, plus 1 per {rules.gain_per_heat} gained.",
    )


def _cover(table: Table, move: Cover) -> tuple[str, str]:
    if hoard := table.world.hoards.get(move.good):
        fetched = corners.fetches(table, move.good)
        warmth = corners.heat_on_selling(table, move.good)
        risk = f"{warmth} heat, for the gain." if warmth else "None."
        return f"The hoard sells for {fetched}; it cost {hoard.cost}.", risk
    gain, risk = shorts.profit(table, move.good), "None."
    if warmth := shorts.heat_on_closing(table, move.good):
        risk = f"{warmth} heat, and {table.maker(move.good).title()} will resent it."
    return f"The short closes {abs(gain)} {'up' if gain >= 0 else 'down'}.", risk


def _bribe(table: Table, move: Bribe) -> tuple[str, str]:
    name, rules = move.target.title(), table.rules.bribe
    effect = f"{name} will not testify for {rules.hush_turns} turns, and takes back what it said."
    if move.buys == "dump":
        effect = (
            f"{name} dumps its {table.makes(move.target)}: the price falls {-rules.dump_move}%."
        )
    asking = bribes.asking_price(table, move.target)
    risk = f"Too little: {name} wants {asking}." if move.amount < asking else "It is evidence."
    if not feelings.is_friend(table, move.target):
        risk += " It may be pocketed."
    if table.world.case:
        risk += f" The Heron spots tampering {rules.tampering_chance}% of the time."
    return effect, risk


def _broker(table: Table, move: Broker) -> tuple[str, str]:
    rules = table.rules.pact
    effect = f"If both agree you get {2 * rules.fee} pebbles and {rules.reputation} reputation."
    for name in move.targets:
        if not pacts.would_join(table, name, pacts.partner(move.targets, name)):
            return effect, f"{name.title()} will refuse, out of a grudge or an empty purse."
    return effect, "Allies share what they know of you, and one may betray the other."


def _corner(table: Table, move: Corner) -> tuple[str, str]:
    name, rules = move.target.title(), table.rules.corner
    qty, _ = corners.size(table, move)
    effect = (
        f"{name} hoards about {qty} {move.good}, and sells when a legend lifts the price or after "
        f"{rules.turns} turns. You take {rules.share}% of the gain."
    )
    if feelings.is_wronged(table, move.target):
        return effect, f"{name} bears you a grudge, and will refuse."
    theft = "" if feelings.is_friend(table, move.target) else f" {name} may run off with a part."
    rot = table.rules.goods[move.good].rot
    spoilage = f"It rots {rot}% a turn. " if rot else ""
    return effect, f"{spoilage}A gain brings heat.{theft}"
