"""The plain ticker: a turn's public events in authored words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from ttwcore.contracts import dice
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.names import HERON, PATRON
from ttwcore.contracts.narration import HEADLINE_LIMIT, LINE_LIMIT, Dialogue, Narration, Scene
from ttwcore.wording._entries import Copy, entries

TICKER_LINES = 5
_OTHERS = ("other", "partner", "listener")
_CREATURES = ("creature", "lender", "victim", "maker", "first", "second", *_OTHERS)


@dataclass(frozen=True)
class News:
    weight: int
    headline: str
    dialogue: Dialogue | None


@cache
def ticker_copy() -> dict[str, Copy]:
    """By kind of news. An event is of the kind that its type names, unless `_kinds` says more."""
    return {kind: copy for entry in entries().values() for kind, copy in entry.news.items()}


def by_ticker(scene: Scene, reason: str | None = None) -> Narration:
    """`reason` says why no model narrated this turn."""
    return narrate(scene, ticker_copy()).model_copy(update={"reason": reason})


def gather(scene: Scene, copy: Mapping[str, Copy]) -> list[News]:
    """The turn's news, the weightiest first. Never empty."""
    found = [entry for event in scene.events for entry in _kinds(event) if entry[0] in copy]
    found.sort(key=lambda entry: -copy[entry[0]].weight)
    found = found[:TICKER_LINES] or [("still", {})]
    return [_word(scene.turn, copy[kind], facts) for kind, facts in found]


def narrate(scene: Scene, copy: Mapping[str, Copy]) -> Narration:
    news = gather(scene, copy)
    return Narration(
        turn=scene.turn,
        headline=news[0].headline,
        dialogue=next((item.dialogue for item in news if item.dialogue), None),
        ticker=tuple(item.headline for item in news),
    )


def _kinds(event: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    match event["type"]:
        case "verdict":
            yield f"verdict_{event['verdict']}", event
        case "exile":
            yield f"exile_{event['cause']}", event
        case "legend":
            yield "legend_rising" if event["rising"] else "legend_falling", event
        case "tip_exposed":
            yield "tip_exposed" if event["believed"] else "tip_doubted", event
        case "corner_sold":
            yield "corner_won" if event["gain"] > 0 else "corner_lost", event
        case "bet_settled":
            yield (
                "bet_won" if event["gain"] > 0 else "bet_lost",
                event | {"amount": abs(event["gain"])},
            )
        case "claim_settled" if not event["held"]:
            yield "claim_false", event
        case "scheme" if event["accepted"]:
            yield f"scheme_{event['kind']}", event
        case "partnership_settled":
            yield "partnership_shared" if event["honest"] else "partnership_cheated", event
        case "chapter":
            yield "chapter_winter" if event["winter"] else "chapter", event
        case "testimony":
            against = [one for one in event["witnesses"] if one["statement"] == "testify"]
            yield ("testimony_against", against[0]) if against else ("testimony_silent", event)
        case "evidence" if event["caught"]:
            yield "evidence_caught", {"creature": event["caught"][0]}
        case "cartel" | "alliance" | "pact_ended":
            yield event["type"], dict(zip(("first", "second"), event["creatures"], strict=True))
        case "hardship":
            yield from ((k, {"creature": event[k][0]}) for k in ("cold", "hungry") if event[k])
        case "market" if event["trades"]:
            best = max(event["trades"], key=lambda t: (t["side"] == "buy", t["qty"] * t["price"]))
            yield "bought" if best["side"] == "buy" else "sold", best
        case other:
            yield other, event


def _word(turn: int, copy: Copy, facts: dict[str, Any]) -> News:
    shown = facts | {key: _named(facts[key]) for key in _CREATURES if facts.get(key)}

    def pick(choices: tuple[str, ...], limit: int) -> str:
        # Stepping with the turn keeps one wording from coming twice running.
        text = choices[(turn + turn // 3 + dice.draw(7, choices[0])) % len(choices)].format(**shown)
        return plain_line(text[0].upper() + text[1:], limit)

    dialogue = None
    if speaker := facts.get(copy.by or "", copy.by):
        dialogue = Dialogue(speaker=speaker, line=pick(copy.lines, LINE_LIMIT))
    elif copy.by:
        dialogue = Dialogue(speaker=HERON, line=pick(copy.in_absence, LINE_LIMIT))
    return News(copy.weight, pick(copy.headlines, HEADLINE_LIMIT), dialogue)


def _named(name: str) -> str:
    return "the Patron" if name == PATRON else name.title()
