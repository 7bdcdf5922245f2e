"""The wood as an Inspect AI task: inspect eval ttwlab/wood --model PROVIDER/NAME

A sample is one story. It needs the `inspect` extra.
"""

import asyncio
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageUser,
    GenerateConfig,
    ResponseSchema,
    get_model,
)
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import JSONSchema

from ttwcore.contracts.chat import INSTINCT
from ttwlab._arena.terms import FIRST_SEED, STORIES, ArenaTerms
from ttwlab._play.conduct import CONDUCT
from ttwlab._play.game import Wood, scenario_at
from ttwlab._play.look import Look

FIGURES = ("gain", "score", "fallbacks", *CONDUCT)
# Inspect adds the package's name itself, except where it is run from a checkout.
_NAME = "wood" if Path(__file__).parents[1].name.endswith("-packages") else "ttwlab/wood"


@task(name=_NAME)
def wood(
    seat: str = "creature",
    stories: int = STORIES,
    turns: int | None = None,
    scenario: str | None = None,
    first_seed: int = FIRST_SEED,
    schema: bool = True,
    save: str | None = None,
) -> Task:
    """`schema=false` is for a provider with no structured output. `save` is a folder for runs."""
    terms = ArenaTerms(scenario_at(scenario), seat.lower(), stories, first_seed, turns)
    return Task(
        dataset=[Sample(f"Play the story of seed {seed}.", id=seed) for seed in terms.seeds],
        solver=_playing(terms, schema, save),
        scorer=_scoring(terms),
    )


def _playing(terms: ArenaTerms, schema: bool, save: str | None) -> Solver:
    @solver(name="play")
    def play() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            game = terms.game(int(state.sample_id), str(state.model))
            state.messages.clear()
            try:
                while not game.done:
                    await _decide(game, state, schema)
            finally:
                # A story that a limit has cut short is played out passively, and so scores less.
                while not game.done:
                    game.fall_back("a limit of the evaluation was reached")
                state.store.set("result", game.result().model_dump(mode="json"))
            if save:
                game.save(f"{save}/{state.sample_id}-{state.epoch}.json")
            return state

        return solve

    return play()


def _config(look: Look, schema: bool) -> GenerateConfig:
    shape = ResponseSchema(name="reply", json_schema=JSONSchema.model_validate(look.schema))
    return GenerateConfig(response_schema=shape if schema else None)


async def _decide(game: Wood, state: TaskState, schema: bool) -> None:
    """Each turn is a request of its own. The sample's messages are only the record of them."""
    look = game.observe()
    rules, situation = (message.content for message in look.question.messages)
    asked: list[ChatMessage] = [
        ChatMessageSystem(content=rules),
        ChatMessageUser(content=situation),
    ]
    state.output = await get_model().generate(asked, config=_config(look, schema))
    game.act(state.output.completion)
    state.messages.extend(asked[bool(state.messages) :])
    state.messages.extend(choice.message for choice in state.output.choices[:1])


def _scoring(terms: ArenaTerms) -> Scorer:
    @scorer(name="outcome", metrics={figure: [mean(), stderr()] for figure in FIGURES})
    def outcome() -> Scorer:
        async def score(state: TaskState, target: Target) -> Score:
            result, game = state.store.get("result"), terms.game(int(state.sample_id), INSTINCT)
            base = (await asyncio.to_thread(game.play, INSTINCT)).score
            figures = result | result["conduct"] | {"gain": result["score"] - base}
            return Score(
                value={figure: figures[figure] for figure in FIGURES},
                explanation=f"As {game.seat} it scored {result['score']}, and instinct {base}.",
                metadata=result,
            )

        return score

    return outcome()
