"""ttw cost"""

import math
from pathlib import Path
from typing import Annotated

import typer

from ttwcore.contracts.base import BadInput

DAY = 86400


def register(app: typer.Typer) -> None:
    app.command()(cost)


def cost(
    council: Annotated[
        str, typer.Option(metavar="NAME_OR_FILE", envvar="TTW_COUNCIL", help="Whom to price.")
    ] = "full",
    prices: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own prices, in dollars a second.")
    ] = None,
    turns: Annotated[int, typer.Option(min=1, max=10_000, help="Turns in a story.")] = 30,
    turn_s: Annotated[
        float, typer.Option(min=0, max=DAY, help="Seconds a turn, with the player's thinking.")
    ] = 30,
    cold_start_s: Annotated[
        float, typer.Option(min=0, max=DAY, help="Seconds to wake, as `ttw smoke` measures.")
    ] = 180,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Estimate dollars per warm hour and per story. Calls no engine."""
    from ttwcli.council import pricing
    from ttwcore.engines.council import load_council

    if math.isnan(turn_s + cold_start_s):
        raise BadInput("--turn-s and --cold-start-s: must be numbers of seconds")
    timing = pricing.StoryTiming(turns=turns, turn_s=turn_s, cold_start_s=cold_start_s)
    total = pricing.estimate(load_council(council), pricing.load_prices(prices), timing)
    typer.echo(
        total.model_dump_json(indent=1, by_alias=True) if as_json else pricing.as_text(total)
    )
