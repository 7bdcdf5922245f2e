"""The Patron's ledger: every change of worth, with its cause."""

from collections import Counter

from ttwcore.contracts.accounts import LedgerLine
from ttwcore.contracts.events.story import LedgerEvent
from ttwcore.wood import story
from ttwcore.wood.table import Table


class Ledger:
    """Takes the table's notes for as long as one input is applied."""

    def __init__(self, table: Table) -> None:
        self._table, self._worth = table, story.worth(table)
        self._changes: Counter[tuple[str, str | None]] = Counter()
        table.books = self._note

    def _note(self, cause: str, about: str | None) -> None:
        before, self._worth = self._worth, story.worth(self._table)
        if self._worth != before:
            self._changes[cause, about] += self._worth - before

    def close(self) -> None:
        """The event comes before the turn's close, which is always a turn's last."""
        self._note("other", None)
        lines = tuple(
            LedgerLine(cause=cause, about=about, change=change)
            for (cause, about), change in self._changes.items()
            if change
        )
        if lines:
            events = self._table.events
            at = next((n for n, one in enumerate(events) if one.type == "turn_closed"), len(events))
            events.insert(at, LedgerEvent(turn=self._table.now, lines=lines, worth=self._worth))
