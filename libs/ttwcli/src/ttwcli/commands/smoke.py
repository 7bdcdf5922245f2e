"""ttw smoke"""

import json
from functools import partial
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(smoke)


def smoke(
    council: Annotated[
        str, typer.Option(metavar="NAME_OR_FILE", envvar="TTW_COUNCIL", help="Whom to try.")
    ] = "local",
    engine: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this engine. Repeatable.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Wake each engine and send it one batch. This starts hosted GPUs. Exits 1 on a fault."""
    from ttwcli.council import smoke_test

    announce = partial(typer.echo, err=True)
    results = smoke_test.smoke(council, engine or [], announce)
    rows = [result.model_dump() for result in results]
    typer.echo(json.dumps(rows, indent=1) if as_json else smoke_test.as_text(results))
    for result in (failed := [result for result in results if result.fault]):
        announce(f"ttw: {result.engine}: {result.fault}")
    raise typer.Exit(1 if failed else 0)
