"""Plays the seeded story through the API, and tells it in the terminal."""

import time
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from ttwcli.runs.operator import console_link, operator_client
from ttwcli.stack.background import running_stack
from ttwcore.contracts.base import Refusal, plain_line
from ttwcore.contracts.chat import INSTINCT
from ttwcore.contracts.moves import AnyMove
from ttwcore.contracts.names import CREATURES
from ttwcore.contracts.narration import Narration
from ttwcore.contracts.patron import PatronView
from ttwlab import demo
from ttwlab.story import make_moves

_MOVES = {
    "lend": "You lend {target} {amount} pebbles at {interest}% for a term of {term}.",
    "whisper": "You whisper a {truth} tip to {target}.",
    "short": "You short {qty} {good} at leverage {leverage}.",
    "cover": "You cover your {good}.",
    "bribe": "You offer {target} a bribe of {amount}.",
    "broker": "You propose a pact between {targets}.",
    "corner": "You give {target} {amount} to corner {good}.",
}
_PRIVATE = {
    "foresight": "You learn of turn {due}'s legend, {title}: {good} will {direction}.",
    "answer": "{creature} {verb} {offer}.{quote}",
    "tip_paid": "The tip pays: {creature} gains {gain}, and your share is {share}.",
    "short_closed": "Your {good} short closes {result}.",
    "objective": "Objective {success}: {objective}.",
}
_OFFERS = {"lend": "loan", "whisper": "tip", "broker": "pact"}


def play_demo(data_dir: Path | None, pace: float) -> None:
    """The creatures play on instinct, so that the story is the same on every stack."""
    out = Console(highlight=False)
    with running_stack(data_dir, INSTINCT) as stack, operator_client(stack) as api:
        cast = dict.fromkeys(CREATURES, INSTINCT)
        created = api.create_run(seed=demo.SEED, cast=cast, mirror=stack.forge is not None)
        run = created.id

        def look() -> PatronView:
            return api.view(run)

        def queue(move: AnyMove) -> bool:
            try:
                api.queue_move(run, move)
            except Refusal:
                return False
            return True

        out.print(Text(f"Thousand Token Wood, seed {demo.SEED}. The creatures play on instinct."))
        seen, chapter = 0, None
        while not (view := look()).finished:
            if view.chapter and view.chapter.name != chapter:
                chapter = view.chapter.name
                out.rule(Text(f"{chapter}: {view.chapter.objective.lower()}"), style="green")
            make_moves(demo.patron, look, queue)
            view = api.play_turn(run)
            time.sleep(pace)
            events = api.events(run, after=seen)
            seen = events[-1]["seq"]
            told = api.narration(run, after=view.turn - 1)
            _tell(out, view, events, told[0])
        if view.ending and view.score:
            out.rule(Text(view.ending.title), style="yellow")
            out.print(Text(f"{view.ending.text} Score {view.score.total}."))
        out.print(Text(f"run {view.id}\ndigest {view.digest}"), soft_wrap=True)
        if link := console_link(stack, created):
            out.print(Text(link), soft_wrap=True)


def _tell(out: Console, view: PatronView, events: list[dict[str, Any]], told: Narration) -> None:
    def line(text: str, style: str = "") -> None:
        out.print(Text(f"   {plain_line(text, 200)}", style))

    meters = view.patron.model_dump() if view.patron else {}
    gauge = "worth {worth}, reputation {reputation}, heat {heat}".format(**meters)
    out.print(Text.assemble((f"{view.turn:2} {told.headline}", "bold"), (f"  [{gauge}]", "dim")))
    for event in sorted(events, key=lambda event: event["type"] != "move"):
        if event["type"] == "move":
            line(_MOVES[event["kind"]].format(**_worded(event["move"])), "cyan")
        elif event["type"] in _PRIVATE:
            line(_PRIVATE[event["type"]].format(**_worded(event)))
    for news in told.ticker[1:-1]:
        line(f"{news}.", "dim")
    if told.dialogue:
        line(f'{told.dialogue.speaker.title()}: "{told.dialogue.line}"', "yellow")


def _worded(facts: dict[str, Any]) -> dict[str, Any]:
    names = {key: facts[key].title() for key in ("target", "creature") if key in facts}
    pair = " and ".join(name.title() for name in facts.get("targets", ()))
    kind, profit = facts.get("kind"), facts.get("profit", 0)
    phrases = {
        "targets": pair,
        "truth": str(facts.get("truth")).lower(),
        "direction": "rise" if facts.get("rising") else "fall",
        "verb": f"{facts.get('answer')}s",
        "offer": f"the {_OFFERS.get(str(kind), kind)}",
        "quote": f' "{facts["say"]}"' if facts.get("say") else "",
        "result": f"{abs(profit)} {'down' if profit < 0 else 'up'}",
        "success": "met" if facts.get("met") else "missed",
    }
    return facts | names | phrases
