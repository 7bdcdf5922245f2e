"""ttw scenario init and check"""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from ttwcore.contracts.base import BadInput, Refusal, plain_line


def register(app: typer.Typer) -> None:
    scenario = typer.Typer(
        help="Write a cast, goods and legends of your own.", no_args_is_help=True
    )
    for command in (init, check):
        scenario.command()(command)
    app.add_typer(scenario, name="scenario")


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="It is made if need be.")] = Path(),
) -> None:
    """Write a starter scenario.yaml."""
    from ttwcore.shipped import data_text

    file = folder / "scenario.yaml"
    if file.exists():
        raise Refusal(f"{file} is already there; remove it, or name another folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text(data_text("starter_scenario.yaml"), encoding="utf-8")
    except OSError as error:
        raise BadInput(f"{file} cannot be written ({error.strerror})") from error
    typed = shlex.quote(str(file))
    print(f"Wrote {file}. Next: ttw scenario check {typed}, then ttw up --scenario {typed}")


def check(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A scenario file, or a shipped name.")
    ],
    stories: Annotated[
        int, typer.Option(metavar="N", min=0, max=1000, help="How many to play on instinct.")
    ] = 8,
) -> None:
    """Name the line and cause of each mistake, and exit 1. Then warn of what plays badly."""
    from ttwcore.scenarios import load_scenario
    from ttwlab.playtest import playtest

    try:
        scenario = load_scenario(file)
    except BadInput as error:
        for line in str(error).splitlines():
            print(plain_line(line, 1000), file=sys.stderr)
        raise typer.Exit(1) from error
    rules = scenario.rules
    print(
        f"{scenario.name} is sound: {len(rules.creatures)} creatures, {len(rules.goods)} goods, "
        f"{len(rules.legends)} legends and {rules.story.turns} turns. Its hash is {scenario.hash}."
    )
    if stories:
        played = playtest(scenario, stories)
        print(played.summary(), *(f"warning: {one}" for one in played.warnings()), sep="\n")
