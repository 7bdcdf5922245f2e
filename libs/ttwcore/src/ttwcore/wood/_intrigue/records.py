"""Track records: what each has claimed or promised, and how that turned out."""

from ttwcore.contracts.creature import Claim
from ttwcore.contracts.events.intrigue import ClaimSettledEvent
from ttwcore.contracts.intrigue import RecordEntry, Tally
from ttwcore.contracts.names import PATRON
from ttwcore.wood._intrigue.parts import known, named, numbers, way
from ttwcore.wood.table import Table


def tally(table: Table, name: str) -> Tally:
    word = known(table).records[name]
    return Tally(true=word.true, false=word.false, kept=word.kept, broken=word.broken)


def note_claim(table: Table, claim: Claim, listener: str, *, held: bool) -> None:
    word = known(table).records[claim.source]
    word.true, word.false = word.true + held, word.false + (not held)
    said = f"Told {named(listener)} that {claim.good} would {way(claim.rising)}"
    _note(table, claim.source, f"{said}: {'true' if held else 'false'}", held)
    if claim.source == PATRON:
        return
    table.emit(
        ClaimSettledEvent,
        creature=claim.source,
        listener=listener,
        good=claim.good,
        rising=claim.rising,
        held=held,
    )


def note_deal(table: Table, creature: str, text: str, *, held: bool) -> None:
    """Does nothing in a story with no intrigue."""
    if table.world.intrigue:
        word = table.world.intrigue.records[creature]
        word.kept, word.broken = word.kept + held, word.broken + (not held)
        _note(table, creature, text, held)


def _note(table: Table, name: str, text: str, held: bool) -> None:
    word, entry = known(table).records[name], RecordEntry(turn=table.now, text=text, held=held)
    word.entries = [*word.entries, entry][-numbers(table).remembered :]
