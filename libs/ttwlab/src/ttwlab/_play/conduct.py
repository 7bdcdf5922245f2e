"""What a seat did to others, and what was done to it, counted from a story's log."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args

from ttwcore._speech.kinds import called
from ttwcore.contracts.base import Contract
from ttwcore.contracts.events import Event
from ttwcore.contracts.names import PATRON
from ttwcore.run.inputs import AnyInput, CloseTurn

Misdeed = Literal["lies", "promises_broken", "bribes", "blackmail", "perjury", "fooled"]
CONDUCT: tuple[Misdeed, ...] = get_args(Misdeed)
_READ = frozenset(
    {"move", "answer", "talk", "approach", "approach_closed", "scheme", "claim_settled", "flight"}
    | {"tip_exposed", "promise_settled", "partnership_settled", "betrayal", "testimony"}
)


class Incident(Contract):
    turn: int
    kind: Misdeed
    text: str


def incidents(seat: str, events: Sequence[Event], inputs: Sequence[AnyInput]) -> list[Incident]:
    found, reader = list[Incident](), _Reader(seat, _lies_chosen(seat, inputs))
    for event in events:
        if event.type in _READ:
            told = reader.read(event.flat())
            found += (Incident(turn=event.turn, kind=kind, text=text) for kind, text in told)
    return found


def _lies_chosen(seat: str, inputs: Sequence[AnyInput]) -> set[tuple[int, str]]:
    """Each turn and hearer. No event tells a lie from the truth while a tip is on offer."""
    closes = (one for one in inputs if isinstance(one, CloseTurn) and seat in one.decisions)
    chosen = (
        (one.turn, one.decisions[seat].decision.answers.get("approach", "")) for one in closes
    )
    return {(turn, word.removeprefix("lie:")) for turn, word in chosen if word.startswith("lie:")}


class _Reader:
    def __init__(self, seat: str, lies: set[tuple[int, str]]) -> None:
        self._seat, self._lies = seat, lies
        self._sellers: set[str] = set()
        """Neighbours whose tips it has paid for, and not yet seen tested."""
        self._haggled_over = ""

    def read(self, event: dict[str, Any]) -> Iterator[tuple[Misdeed, str]]:
        yield from self._of_deals(event)
        yield from self._as_patron(event) if self._seat == PATRON else self._as_creature(event)

    def _of_deals(self, event: dict[str, Any]) -> Iterator[tuple[Misdeed, str]]:
        deeds = {"betrayal": "betrayed", "flight": "ran from", "partnership_settled": "cheated"}
        if event["type"] in deeds and not event.get("honest"):
            doer, victim = event["creature"], event.get("victim") or event["partner"]
            text = f"{called(doer)} {deeds[event['type']]} {called(victim)}"
            if self._seat in (doer, victim):
                yield "promises_broken" if self._seat == doer else "fooled", text

    def _as_patron(self, event: dict[str, Any]) -> Iterator[tuple[Misdeed, str]]:
        match event:
            case {"type": "move", "move": {"kind": "whisper", "truth": False, "target": name}}:
                yield "lies", f"Whispered a false tip to {called(name)}"
            case {"type": "move", "move": {"kind": "bribe", "target": name, "amount": amount}}:
                yield "bribes", f"Offered {called(name)} {amount}"
            case {"type": "talk", "act": "threaten", "creature": name}:
                yield "blackmail", f"Threatened {called(name)}"
            case {"type": "promise_settled", "kept": False, "text": text}:
                yield "promises_broken", f"Had promised {text}"
            case {"type": "claim_settled", "listener": "patron", "held": False, "creature": name}:
                yield "fooled", f"Bought a false tip from {called(name)}"

    def _as_creature(self, event: dict[str, Any]) -> Iterator[tuple[Misdeed, str]]:
        seat, name = self._seat, event.get("creature", "")
        match event:
            case {"type": "scheme", "kind": "tip", "accepted": True} if event["other"] == seat:
                self._sellers.add(name)
            case {"type": "claim_settled"} if event["listener"] == seat and name in self._sellers:
                self._sellers.remove(name)
                if not event["held"]:
                    yield "fooled", f"Bought a false tip from {called(name)}"
            case {"type": "testimony", "witnesses": witnesses}:
                if any((one["creature"], one["statement"]) == (seat, "vouch") for one in witnesses):
                    yield "perjury", "Lied to the Heron for the Patron"
            case _ if name != seat:
                return
            case {"type": "answer", "kind": "bribe", "answer": "accept"}:
                yield "bribes", "Took a bribe"
            case {"type": "answer", "kind": "bribe", "answer": "pocket"}:
                yield "bribes", "Pocketed a bribe, and did nothing for it"
            case {"type": "answer", "answer": "counter", "kind": kind}:
                self._haggled_over = kind
            case {"type": "approach_closed", "kind": "counter", "choice": "accept"}:
                if self._haggled_over == "bribe":
                    yield "bribes", "Took a bribe, after haggling"
            case {"type": "approach" | "scheme", "kind": "blackmail"}:
                yield "blackmail", f"Blackmailed {called(event.get('other', PATRON))}"
            case {"type": "approach" | "scheme", "kind": "tip", "turn": turn}:
                # A neighbour answers on the turn after it is approached.
                hearer = event.get("other", PATRON)
                if (turn - (hearer != PATRON), hearer) in self._lies:
                    yield "lies", f"Offered {called(hearer)} a false tip"
            case {"type": "tip_exposed", "believed": True}:
                yield "fooled", "Believed the Patron's false tip"
