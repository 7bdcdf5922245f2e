"""What there is to talk about, what has been said, and the words that the Heron may quote."""

from collections.abc import Sequence

from ttwcore._speech import marks
from ttwcore._speech.happenings import PRIVATE, happenings_in
from ttwcore._speech.kinds import KINDS
from ttwcore.contracts.events.court import Quotation
from ttwcore.contracts.happening import Happening, Lately
from ttwcore.contracts.names import PATRON
from ttwcore.wood.court import heat
from ttwcore.wood.table import Table

FRESH_FOR = 2
"""Turns."""
IN_A_VIEW, KEPT, QUOTED = 3, 40, 3
# Added to a happening's weight: for a creature that had a part in it, and at most by chance.
_ITS_OWN, _WHIM, _STALE = 40, 60, -35
_TRIFLES = ("bought", "sold")
_BETWEEN_TWO = ("refused", "promise_kept", "promise_broken")


def take_note(table: Table) -> None:
    """Of the events of this input."""
    if (chatter := table.world.chatter) is None:
        return
    known = (event for event in table.events if event.public or event.type in PRIVATE)
    new = [one for event in known for one in happenings_in(vars(event))]
    if table.events and table.events[-1].type == "turn_closed":
        fresh = (one for one in chatter.recent if one.turn > table.now - FRESH_FOR)
        chatter.recent = [one for one in fresh if one.kind not in _TRIFLES]
    chatter.recent = [*chatter.recent, *new][-KEPT:]


def lately(table: Table, name: str) -> Lately | None:
    if (chatter := table.world.chatter) is None:
        return None
    latest = max((one.turn for one in chatter.recent), default=0)
    whim = table.draw(2**62, "whim", name)

    def interest(entry: tuple[int, Happening]) -> int:
        at, one = entry
        own, stale = name in (one.who, one.whom), one.turn < latest
        return KINDS[one.kind].weight + _ITS_OWN * own + _STALE * stale + (whim >> at) % _WHIM

    known = [(at, one) for at, one in enumerate(chatter.recent) if _knows(name, one)]
    best = sorted(known, key=interest, reverse=True)[:IN_A_VIEW]
    return Lately(happenings=tuple(one for _, one in best), said=chatter.said.get(name, ""))


def _knows(name: str, one: Happening) -> bool:
    """Others' purchases are public, but dull."""
    is_private = one.kind in _BETWEEN_TWO and one.who == PATRON
    return name in (one.who, one.whom) or not (is_private or one.kind in _TRIFLES)


def _times(table: Table, line: str) -> int:
    said = table.world.chatter.said.values() if table.world.chatter else ()
    return marks.times("".join(said), line)


def spoken(table: Table, name: str, line: str) -> str:
    """Notes a line as heard, or gives nothing if the wood has heard it often enough."""
    if (chatter := table.world.chatter) is None or not line:
        return line
    if _times(table, line) >= marks.MOST_TIMES:
        return ""
    chatter.said[name] = marks.noted(chatter.said.get(name, ""), line)
    return line


def open_with(table: Table, approach: int, name: str, lines: Sequence[str]) -> None:
    """Chooses the first words of an approach: those that have been heard least."""
    if (chatter := table.world.chatter) and (seen := table.world.intrigue):
        waiting = {one.id for one in seen.approaches}
        chatter.openings = {key: one for key, one in chatter.openings.items() if key in waiting}
        freshest = min(lines, key=lambda line: _times(table, line))
        chatter.openings[approach] = spoken(table, name, freshest)


def put_on_record(table: Table, kind: str, witness: str, weight: int) -> None:
    """The line that is being said becomes a deed. `keep_words` gives it its text."""
    assert table.world.talk
    table.world.talk.quotable += 1
    heat.record(table, kind, 0, weight=weight, witness=witness, quote=table.world.talk.quotable)


def keep_words(table: Table, text: str) -> None:
    """For as long as their deed is in the Heron's file."""
    assert table.world.chatter
    chatter, quoted = table.world.chatter, (deed.quote for deed in table.world.deeds)
    chatter.quotes = {key: chatter.quotes.get(key, text) for key in quoted if key}


def quotations(table: Table) -> tuple[Quotation, ...] | None:
    """The weightiest few, and of equals the latest."""
    words = table.world.chatter.quotes if table.world.chatter else {}
    deeds = sorted(table.world.deeds, key=lambda deed: deed.weight)
    found = [
        Quotation(creature=deed.witness, turn=deed.turn, deed=deed.kind, text=words[deed.quote])
        for deed in deeds
        if deed.quote in words and deed.quote and deed.witness
    ]
    return tuple(reversed(found[-QUOTED:])) or None
