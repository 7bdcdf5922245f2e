"""The last turn in a few sentences, for a mind in the Patron's seat."""

from collections.abc import Sequence

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.events import Event
from ttwcore.wording._sentences import words_for

MOST_LINES, LINE_LIMIT = 8, 160
_TOLD = (
    *("verdict", "investigation", "legend", "margin_call", "short_closed", "corner_sold"),
    *("default", "flight", "partnership_settled", "tip_paid", "tip_exposed", "promise_settled"),
    *("agenda_revealed", "move_dropped", "report", "letter", "exile", "repayment", "betrayal"),
)
"""The most telling first. None of them holds a model's words."""


def briefing(events: Sequence[Event]) -> list[str]:
    """`events` end with the latest, and reach back at least to the close of the turn before."""
    closes = [at for at, event in enumerate(events) if event.type == "turn_closed"]
    recent = events[closes[-2] if len(closes) > 1 else 0 :]
    lines = [
        f"Refused: {one}"
        for event in recent
        if event.type == "plan"
        for one in event.facts["refused"]
    ]
    for event in recent:
        if event.type == "answer":
            facts = event.facts
            lines.append(
                f"{facts['creature'].title()}, to your {facts['kind']}: {facts['answer']}."
            )
        elif event.type == "talk":
            lines.append(event.facts["effect"])
    told = (event for event in recent if event.type in _TOLD)
    for words in map(words_for, sorted(told, key=lambda event: _TOLD.index(event.type))):
        lines.append(f"{words.title}. {words.line}")
    return [plain_line(line, LINE_LIMIT) for line in lines[:MOST_LINES]]
