"""Whether the lines that a player is shown are about events, fresh and true.

python -m bench.lines [--stories 10] [--first 2000] [--dump FILE]
python -m bench.lines --council FILE [--stories 3] [--seats 1] [--every 1]

With a council, its default engine takes so many seats on every so many turns, and only its lines
are counted. The judge here shares no code with the game's checker. It holds a line's names and
numbers against the raw events, and cannot see who did what to whom: `--dump` is for a reader.
"""

import argparse
import asyncio
import contextlib
import json
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.promises import claim, finish
from ttwcli.stack.local_server import local_models
from ttwcore.contracts.creature import Decision
from ttwcore.contracts.events import Event
from ttwcore.contracts.names import CREATURES, GOODS
from ttwcore.engines import mind
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import load_council
from ttwcore.wording import words_for
from ttwlab import patrons
from ttwlab.estimate import share
from ttwlab.story import Story, by_instinct

PATRONS = (patrons.careful, patrons.reckless, patrons.STYLES["tip buyer"])
NAMES = {*CREATURES, *GOODS, "patron", "heron"}
BOOKKEEPING = ("decision", "turn_closed", "story_opened", "relationship", "heat", "ledger")
OF_THE_COURT = ("investigation", "evidence", "verdict", "exile", "report")


@dataclass(frozen=True)
class Shown:
    seed: int
    turn: int
    speaker: str
    line: str
    by: str
    """`instinct`, `model`, or `stand-in` for an authored line in a model's seat."""
    recent: tuple[Event, ...]


def tokens(text: str) -> set[str]:
    return {word for word in re.findall(r"\w+", text.lower()) if word in NAMES or word.isdigit()}


def parts(event: Event) -> Iterator[set[str]]:
    """The names and numbers of each thing that the event records."""
    facts = event.facts
    for one in facts.get("trades") or [facts]:
        found = (
            tokens(json.dumps(one))
            | {"patron"}
            | ({"heron"} if event.type in OF_THE_COURT else set())
        )
        found |= {"heron"} if "Heron" in facts.get("text", "") else set()
        yield found | ({str(one["amount"] - one["paid"])} if "paid" in one else set())


def judged(shown: Shown) -> tuple[bool, bool]:
    """Whether it names a recent event, and whether it has names and numbers that none has."""
    first = re.split(r"(?<=[.!?]) ", shown.line)[0]
    named = tokens(first) | ({shown.speaker} if re.search(r"\b(?:I|me)\b", first) else set())
    held = [part for event in shown.recent for part in parts(event)]
    is_borne_out = any(named <= part for part in held)
    has_a_deed = bool(
        re.search(r"\w(?:ed|ent|ost|old|ought|ade|aid|oke|ept|ell|ose|on|ut|an|ad)\b", first)
    )
    answers = re.search(r"\b(?:loan|borrow|tip|bribe|pact|hoard)\b", first)
    numbers = {word for word in tokens(shown.line) if word.isdigit()}
    is_false = bool(numbers) and not numbers <= set().union(*held)
    return bool(named and is_borne_out and (has_a_deed or answers)), is_false


async def play(seed: int, model: ChatClient | None, seats: int, every: int) -> list[Shown]:
    story, patron, by = Story.begin(seed), PATRONS[seed % len(PATRONS)], {}
    while not story.state.finished:
        views, decisions = story.open_turn(patron), {}
        for name, view in views.items():
            seat = (CREATURES.index(name) - seed - view.turn // every) % len(CREATURES)
            if model and seat < seats and view.turn % every == 0:
                trace = await mind.by_model(view, "bench", model, time.time() + 900)
                decisions[name] = Decision.model_validate(trace.parsed)
                stood_in = trace.stood_in or trace.outcome == "fallback"
                by[view.turn, name] = "stand-in" if stood_in else "model"
                print(
                    f"  {seed}:{view.turn} {name}: {trace.reason or by[view.turn, name]}",
                    flush=True,
                )
            else:
                decisions[name] = by_instinct(view)
        story.close_turn(decisions)
    return shown_in(story, by)


def shown_in(story: Story, by: dict[tuple[int, str], str]) -> list[Shown]:
    return [
        Shown(
            story.state.setup.header.seed,
            event.turn,
            event.facts["creature"],
            event.facts["say"],
            by.get((event.turn, event.facts["creature"]), "instinct")
            if event.type == "decision"
            else "instinct",
            _before(story.events, at),
        )
        for at, event in enumerate(story.events)
        if event.type in ("decision", "approach") and event.facts["say"]
    ]


def _before(events: list[Event], at: int) -> tuple[Event, ...]:
    """The last two turns, and the terms of a counter-offer that the line itself makes."""
    turn = events[at].turn
    earlier = (one for one in events[:at] if one.turn >= turn - 2 and one.type not in BOOKKEEPING)
    later = (one for one in events[at:] if one.turn == turn and one.facts.get("kind") == "counter")
    return (*earlier, *later)


def dump(shown: list[Shown], file: Path) -> None:
    def told(event: Event) -> str:
        words = words_for(event)
        details = " ".join(detail.text for detail in words.details)
        return f"[turn {event.turn}] {words.title}. {words.line} {words.note} {details}".strip()

    rows = (
        {"id": f"{one.seed}:{one.turn}", "speaker": one.speaker, "line": one.line, "by": one.by}
        | {"events": [told(event) for event in one.recent]}
        for one in shown
    )
    file.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def report(everything: list[Shown], counted: list[Shown]) -> None:
    verdicts = [judged(one) for one in counted]
    about, false = (share(verdict[at] for verdict in verdicts) for at in (0, 1))
    most = max(Counter((one.seed, one.line) for one in everything).values())
    claim(about.value >= 0.6, f"of {len(counted)} lines, {about:.0%} name a recent event")
    claim(most <= 2, f"the commonest line of a story is shown {most} times")
    claim(false.value <= 0.02, f"{false:.1%} have a number that no recent event has")
    print(f"Authored: {share(one.by != 'model' for one in counted):.0%}")


async def measure(args: argparse.Namespace, url: str) -> None:
    council = load_council(args.council)
    engine = council.engine(council.default_engine)
    model = None if engine.is_instinct else ChatClient(engine, url)
    seeds = range(args.first, args.first + args.stories)
    shown = [one for seed in seeds for one in await play(seed, model, args.seats, args.every)]
    counted = [one for one in shown if not model or one.by != "instinct"]
    print(f"On {engine.model}:")
    report(shown, counted)
    if args.dump:
        dump(counted, args.dump)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--council", default="instinct")
    for name, default in (("stories", 10), ("first", 2000), ("seats", 5), ("every", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--dump", type=Path)
    args = parser.parse_args()
    is_local = any(engine.local for engine in load_council(args.council).engines.values())
    with local_models(args.council) if is_local else contextlib.nullcontext("") as url:
        asyncio.run(measure(args, url))
    finish()


if __name__ == "__main__":
    main()
