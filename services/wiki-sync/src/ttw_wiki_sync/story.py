"""What a run's public events add up to. The result is the same however the events are batched."""

import re
from dataclasses import dataclass, field
from typing import Any

from ttwcore.contracts.narration import Narration, Scene
from ttwcore.wording.ticker import by_ticker

Event = dict[str, Any]
CHANGES = {
    "hex_entered",
    "hex_left",
    "hex_completed",
    "hex_disputed",
    "decided",
    "output_edited",
    "hex_stale",
    "check_passed",
}
STAGES = {"investigation", "testimony", "recanted", "evidence", "verdict"}
_FROM_THE_FORGE = re.compile(r"\S+ on the forge: ")


def forge_reason(login: str, reason: str) -> str:
    return f"{login} on the forge: {reason}"


def came_from_the_forge(event: Event) -> bool:
    return event["type"] == "hex_disputed" and bool(_FROM_THE_FORGE.match(event["reason"]))


@dataclass(frozen=True)
class Turn:
    told: Narration
    chapter: Event | None
    closed: Event
    legends: list[Event]
    stages: list[Event]
    hexes: list[str]
    ending: Event | None


@dataclass
class Chronicle:
    turns: list[Turn] = field(default_factory=list)
    histories: dict[str, list[Event]] = field(default_factory=dict)
    """For each node, the changes that a watcher cares about."""
    cases: dict[int, list[Event]] = field(default_factory=dict)
    board_events: int = 0
    _chapter: Event | None = None
    _open_turn: list[Event] = field(default_factory=list)

    def take(self, event: Event) -> None:
        kind = event["type"]
        self.board_events += "node" in event or "unit" in event or kind == "board_revised"
        if kind in CHANGES:
            self._note(self.histories.setdefault(event["node"], []), event)
        if kind in STAGES:
            self.cases.setdefault(event["case"], []).append(event)
        if kind == "turn_opened":
            self._open_turn = []
        self._open_turn.append(event)
        if kind == "turn_closed":
            self._close(event)
        if kind == "chapter" and event["turn"] == 0:
            self._chapter = event

    def copy(self) -> "Chronicle":
        """One that later events leave alone."""
        return Chronicle(
            list(self.turns),
            {node: list(events) for node, events in self.histories.items()},
            {number: list(events) for number, events in self.cases.items()},
            self.board_events,
        )

    @staticmethod
    def _note(history: list[Event], event: Event) -> None:
        # A first decision and the completion that it brings are one change, in one commit.
        if history and (history[-1]["type"], event["type"]) == ("decided", "hex_completed"):
            history[-1] = event | {"decided": history[-1]}
        else:
            history.append(event)

    def _close(self, closed: Event) -> None:
        events, self._open_turn = self._open_turn, []

        def of(*kinds: str) -> list[Event]:
            return [event for event in events if event["type"] in kinds]

        turn = Turn(
            told=by_ticker(Scene(turn=closed["turn"], events=tuple(events))),
            chapter=self._chapter,
            closed=closed,
            legends=of("legend"),
            stages=of(*STAGES),
            hexes=[event["node"] for event in of("hex_completed")],
            ending=next(iter(of("ending")), None),
        )
        self.turns.append(turn)
        # A chapter that is announced as a turn closes begins with the next turn.
        self._chapter = next(iter(of("chapter")), None)
