"""Plays the seeded story through the API, and tells it in the terminal."""

import time
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.text import Text

from ttwcli.runs.operator import console_link, operator_client
from ttwcli.stack.background import running_stack
from ttwcore.contracts.base import Refusal, plain_line
from ttwcore.contracts.chat import INSTINCT
from ttwcore.contracts.events import Event
from ttwcore.contracts.moves import AnyMove
from ttwcore.contracts.names import CREATURES
from ttwcore.contracts.narration import Narration
from ttwcore.contracts.patron import PatronView
from ttwcore.scenarios import WOOD
from ttwcore.wording import words_for
from ttwlab import demo
from ttwlab.story import give_answers, make_moves

_PLAYED = ("move", "foresight", "approach_closed", "tip_bought", "unmasking")


def play_demo(data_dir: Path | None, pace: float) -> None:
    """The creatures play on instinct, so that the story is the same on every stack."""
    out = Console(highlight=False)
    with running_stack(data_dir, INSTINCT) as stack, operator_client(stack) as api:
        cast = dict.fromkeys(CREATURES, INSTINCT)
        created = api.create_run(
            seed=demo.SEED, scenario=WOOD, cast=cast, mirror=stack.forge is not None
        )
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
            give_answers(demo.player, look, partial(api.answer_approach, run))
            make_moves(demo.player, look, queue)
            view = api.play_turn(run)
            time.sleep(pace)
            events = api.events(run, after=seen)
            seen = events[-1].seq
            (narration,) = api.narration(run, after=view.turn - 1)
            _print_turn(out, view, [logged.event for logged in events], narration)
        if view.ending and view.score:
            out.rule(Text(view.ending.title), style="yellow")
            out.print(Text(f"{view.ending.text} Score {view.score.total}."))
        out.print(Text(f"run {view.id}\ndigest {view.digest}"), soft_wrap=True)
        if link := console_link(stack, created):
            out.print(Text(link), soft_wrap=True)


def _print_turn(out: Console, view: PatronView, events: list[Event], told: Narration) -> None:
    def line(text: str, style: str = "") -> None:
        out.print(Text(f"   {plain_line(text, 200)}", style))

    meters = view.patron.model_dump() if view.patron else {}
    gauge = "worth {worth}, reputation {reputation}, heat {heat}".format(**meters)
    out.print(Text.assemble((f"{view.turn:2} {told.headline}", "bold"), (f"  [{gauge}]", "dim")))
    for event in sorted(events, key=lambda event: event.type != "move"):
        words = words_for(event)
        # The ticker tells the public events.
        if event.type in _PLAYED or (words.beat is not None and not event.public):
            line(f"{words.title}. {words.line}", "cyan" if event.type == "move" else "")
    for news in told.ticker[1:-1]:
        line(f"{news}.", "dim")
    if told.dialogue:
        line(f'{told.dialogue.speaker.title()}: "{told.dialogue.line}"', "yellow")
