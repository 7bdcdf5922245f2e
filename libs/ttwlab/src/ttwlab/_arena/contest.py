"""A council's engines and the baselines, from the forecast to the report."""

import asyncio
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from rich.progress import Progress

from ttwcore.contracts.base import BadInput, plain_line, text_ref
from ttwcore.contracts.chat import INSTINCT
from ttwcore.contracts.names import PATRON
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Council, Engine
from ttwlab._arena import page
from ttwlab._arena.allowance import TokenShare, likely_tokens
from ttwlab._arena.engine import EngineSeat
from ttwlab._arena.folder import ArenaFolder
from ttwlab._arena.ranking import story_of
from ttwlab._arena.report import ArenaReport, report_on
from ttwlab._arena.terms import ArenaEntrant, ArenaTerms
from ttwlab._play.baselines import BASELINES, POLICIES
from ttwlab._play.saving import write_whole
from ttwlab.evaluation.inference import _wake

UNTAUGHT = "the choices that it was not taught were played passively, and not by instinct"


def engines_for(council: Council, only: Sequence[str], seat: str) -> list[str]:
    """Those that are named, or all that can play the seat. An `instinct` engine is the baseline."""
    names = list(dict.fromkeys(name.strip().lower() for name in only))
    able = council.patrons if seat == PATRON else council.engine_names
    for name in names:
        council.engine(name)
        if name not in able:
            raise BadInput(f"--engine: {name} is a tuned model, and cannot play the Patron")
    names = [name for name in names or able if not council.engine(name).is_instinct]
    if taken := next((name for name in names if name in BASELINES), None):
        raise BadInput(f"engines.{taken}: is the name of a baseline; choose another")
    return names


def _weights(engine: Engine, council: Council) -> str:
    """As the folders of earlier releases have it. When they are fetched changes no result."""
    is_on_onnx = engine.is_served_here and council.local_server == "onnx"
    return str(engine.local).partition(" on_demand=")[0] + " onnx" * is_on_onnx


@dataclass
class Contest:
    council: Council
    engines: Sequence[str]
    terms: ArenaTerms
    token_budget: int | None = None
    with_teacher: bool = False

    def __post_init__(self) -> None:
        if self.with_teacher and self.terms.seat == PATRON:
            raise BadInput("--teacher: it plays only a creature; leave it out")
        if self.with_teacher and (
            taken := self.council.engines.keys() & POLICIES.keys() - BASELINES.keys()
        ):
            raise BadInput(f"engines.{min(taken)}: is the name of a baseline; choose another")

    @property
    def _baselines(self) -> list[str]:
        return list(POLICIES if self.with_teacher else BASELINES)

    def settings(self) -> dict[str, object]:
        """All that a stored result depends on."""
        terms, engines = self.terms, {name: self.council.engine(name) for name in self.engines}
        return {
            "seat": terms.seat,
            "scenario": terms.scenario.hash,
            "number of turns": terms.length,
            "difficulty": terms.difficulty,
            **{
                f"model or profile for {name}": text_ref(
                    f"{one.model} {_weights(one, self.council)} "
                    + one.quirks.model_dump_json(exclude_defaults=True)
                )
                for name, one in engines.items()
            },
        }

    @cached_property
    def _story_tokens(self) -> dict[str, int]:
        """From the prompts that each engine would get in a story that instinct plays."""
        tokens = dict.fromkeys(self.engines, 0)
        for name in self.engines:
            game = self.terms.game(self.terms.first_seed, name, self.council.engine(name).quirks)
            while not game.done:
                tokens[name] += likely_tokens(game.observe().question)
                game.act(BASELINES[INSTINCT](game.observe()))
        return tokens

    def stories_left(self, folder: ArenaFolder, name: str) -> int:
        return sum(not folder.is_settled(name, seed) for seed in self.terms.seeds)

    def forecast(self, folder: ArenaFolder, price: float | None) -> Iterator[str]:
        """`price` is in dollars for a million tokens."""
        terms, total = self.terms, 0
        yield f"{terms.stories} stories of {terms.length} turns each, in the {terms.seat} seat."
        for name in self.engines:
            left = self.stories_left(folder, name)
            total += (tokens := left * self._story_tokens[name])
            yield (
                f"{name} ({plain_line(self.council.engine(name).model, 60)}): {left} stories to "
                f"play, up to {left * terms.length:,} calls and about {tokens:,} tokens."
            )
            if kept := terms.stories - left:
                yield f"  {kept} are kept from before. If the model has changed, name a new folder."
        if total:
            cost = "" if price is None else f", or ${total * price / 1e6:,.2f}"
            yield f"In all about {total:,} tokens{cost}. A model that thinks will use more."
        if self.token_budget:
            share = self.token_budget // max(1, len(self.engines))
            yield f"The budget stops each engine at {share:,} tokens, earlier ones included."

    async def play(self, folder: ArenaFolder, local_url: str, progress: Progress) -> ArenaReport:
        """The report is written even if the play is interrupted."""
        models = {name: ChatClient(self.council.engine(name), local_url) for name in self.engines}
        seats = {name: self._seat(name, model, folder) for name, model in models.items()}

        async def play_engine(name: str, advance: Callable[[int], None]) -> None:
            engine = self.council.engine(name)
            if engine.sleeps_after_s and self.stories_left(folder, name):
                await _wake(models[name], engine.wake_timeout_s)
            await seats[name].play(self._story_tokens[name], advance)

        try:
            plays = [self._play_baselines(folder, progress)]
            for name in seats:
                task = progress.add_task(name, total=self.terms.stories * self.terms.length)
                plays.append(play_engine(name, partial(progress.advance, task)))
            await asyncio.gather(*plays)
        finally:
            report = report_on(
                self.terms, list(self._entrants(seats, folder)), folder.stories.values()
            )
            write_whole(folder.root / "report.json", report.model_dump_json(indent=1) + "\n")
            write_whole(folder.root / "report.html", page.render(report))
            await asyncio.gather(*(model.aclose() for model in models.values()))
        return report

    def _seat(self, name: str, model: ChatClient, folder: ArenaFolder) -> EngineSeat:
        own = (one for (entrant, *_), one in folder.replies.items() if entrant == name)
        share = TokenShare(
            limit=self.token_budget // len(self.engines) if self.token_budget else math.inf,
            slots=self.council.engine(name).concurrency,
            spent=sum(one.prompt_tokens + one.completion_tokens for one in own),
        )
        return EngineSeat(name, model, self.terms, folder, share, self.council.turn_deadline_s)

    async def _play_baselines(self, folder: ArenaFolder, progress: Progress) -> None:
        """In a thread, so that no engine's deadline passes while a story is worked out."""
        task = progress.add_task("baselines", total=self.terms.stories * self.terms.length)
        for seed in self.terms.seeds:
            for name in self._baselines:
                if not folder.is_settled(name, seed):
                    folder.keep_story(
                        await asyncio.to_thread(story_of, self.terms, seed, name, name)
                    )
            progress.advance(task, self.terms.length)

    def _entrants(
        self, seats: dict[str, EngineSeat], folder: ArenaFolder
    ) -> Iterator[ArenaEntrant]:
        """With the council's other engines, if they have played in this folder."""
        for name in sorted({name for name, _ in folder.stories} - {*seats, *self._baselines}):
            if engine := self.council.engines.get(name):
                yield ArenaEntrant(name=name, model=engine.model, kind="engine")
        for name, seat in seats.items():
            engine = self.council.engine(name)
            notes = (
                UNTAUGHT * (engine.quirks.prompt == "terse" or engine.quirks.taught is not None),
                "its share of the token budget is spent" * seat.ran_out,
                seat.last_fault and f"its last call failed, because {seat.last_fault}",
            )
            note = plain_line("; ".join(filter(None, notes)), 500) or None
            yield ArenaEntrant(name=name, model=engine.model, kind="engine", note=note)
        yield from (
            ArenaEntrant(name=name, model=name, kind="baseline") for name in self._baselines
        )
