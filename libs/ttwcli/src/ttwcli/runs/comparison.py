"""Where two runs part, and how they end."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.events import parse_event
from ttwcore.run.export import Export
from ttwcore.run.state import RunState, Snapshot
from ttwcore.run.views import patron_view
from ttwcore.scenarios import load_setup
from ttwcore.wording import words_for

# Who decided, and in what words, changes nothing in the world.
_INCIDENTAL = {"seq", "public", "id", "say", "outcome", "engine", "model", "reason", "stood_in"}
_BEFORE_THE_TURN = {"move_queued", "move_cancelled", "foresight"}
SHOWN = 4


def report(a: Export, b: Export) -> str:
    ends = _end(a), _end(b)
    width = max(12, *map(len, ends[0] | ends[1])) + 2
    lines = [*_headers(a, b), *_parting(a, b), "", f"{'':{width}}{'A':28}B"]
    for key in ends[0] | ends[1]:
        left, right = (plain_line(str(end.get(key, "-")), 26) for end in ends)
        lines.append(f"{key:{width}}{left:28}{right}{'' if left == right else '  *'}")
    return "\n".join(lines)


def _headers(a: Export, b: Export) -> Iterator[str]:
    hashes = {one.header.scenario_hash for one in (a, b)}
    if a.header.scenario == b.header.scenario and None not in hashes and len(hashes) > 1:
        yield "Their scenarios have the same name, and differ in content."
    for field in ("scenario", "rules", "seed", "turns", "deck"):
        left, right = getattr(a.header, field), getattr(b.header, field)
        if left != right:
            yield plain_line(f"They differ in {field}: {left} and {right}.", 200)
    for unit in sorted(a.header.cast.keys() & b.header.cast.keys()):
        if (left := a.header.cast[unit]) != (right := b.header.cast[unit]):
            yield plain_line(f"{unit} runs on {left} in A, and on {right} in B.", 200)


def _course(export: Export) -> list[dict[str, Any]]:
    return [event for event in export.events if event["type"] not in _BEFORE_THE_TURN]


def _gist(event: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in event.items() if key not in _INCIDENTAL}


def _parting(a: Export, b: Export) -> Iterator[str]:
    courses = _course(a), _course(b)
    for left, right in zip_longest(*courses):
        if left is None or right is None:
            ahead = "B" if left is None else "A"
            turn = (left or right)["turn"]
            yield f"They agree as far as both go. {ahead} goes on into turn {turn}."
            return
        if _gist(left) != _gist(right):
            turn = min(left["turn"], right["turn"])
            yield f"They part in turn {turn}."
            for name, own, other in (("A", *courses), ("B", *courses[::-1])):
                others = [_gist(event) for event in other if event["turn"] == turn]
                only = [
                    event for event in own if event["turn"] == turn and _gist(event) not in others
                ]
                yield from (f"  only in {name}: {_worded(event)}" for event in only[:SHOWN])
            return
    yield "They never part."


def _worded(event: dict[str, Any]) -> str:
    words = words_for(parse_event(event))
    told = (words.line, words.note, *(detail.text for detail in words.details))
    return plain_line(" ".join((f"{words.title}:", *told)).rstrip(": "), 200)


def _end(export: Export) -> dict[str, object]:
    view = patron_view(
        RunState(load_setup(export.header, export.texts), Snapshot.model_validate(export.snapshot))
    )
    end: dict[str, object] = {"turn": view.turn, "digest": view.digest[:16]}
    end["ending"] = view.ending.title if view.ending else "finished" if view.finished else "not yet"
    if view.patron:
        end |= view.patron.model_dump(
            include={"purse", "worth", "reputation", "heat", "convictions"}
        )
    return end | view.prices
