"""ttw arena"""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(arena)


def arena(
    council: Annotated[
        str, typer.Option(metavar="NAME_OR_FILE", envvar="TTW_COUNCIL", help="Whom to score.")
    ] = "local",
    seat: Annotated[
        str, typer.Option(metavar="creature|patron", help="The seat that each engine plays.")
    ] = "creature",
    stories: Annotated[
        int | None, typer.Option(metavar="N", help="Stories for each engine (100).")
    ] = None,
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="DIR", help="For the report. It resumes there.")
    ] = Path("arena"),
    engine: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this engine. Repeatable.")
    ] = None,
    token_budget: Annotated[
        int | None, typer.Option(metavar="TOKENS", min=1, help="For all engines, shared equally.")
    ] = None,
    price: Annotated[
        float | None,
        typer.Option(metavar="DOLLARS", min=0, help="Of a million tokens, for the forecast."),
    ] = None,
    forecast: Annotated[
        bool, typer.Option("--forecast", help="Print the likely cost, and call no model.")
    ] = False,
    turns: Annotated[
        int | None, typer.Option(metavar="N", help="Shorter stories than the scenario's.")
    ] = None,
    scenario: Annotated[str, typer.Option(metavar="NAME_OR_FILE", help="What to play.")] = "wood",
    difficulty: Annotated[str | None, typer.Option(metavar="NAME", help="Such as hard.")] = None,
    first_seed: Annotated[
        int | None, typer.Option(metavar="SEED", help="Where the seeds begin (5000000).")
    ] = None,
    teacher: Annotated[
        bool, typer.Option("--teacher", help="Also enter the policy that tuned minds learn from.")
    ] = False,
) -> None:
    """Score each engine by the outcome of whole stories, against instinct and the baselines."""
    from ttwcli.lab.contesting import hold
    from ttwcore.scenarios import load_scenario
    from ttwlab._arena.terms import FIRST_SEED, STORIES, ArenaTerms

    terms = ArenaTerms(
        load_scenario(scenario),
        seat.lower(),
        STORIES if stories is None else stories,
        FIRST_SEED if first_seed is None else first_seed,
        turns,
        difficulty and difficulty.lower(),
    )
    raise typer.Exit(
        hold(council, engine or [], terms, out, token_budget, price, forecast, teacher)
    )
