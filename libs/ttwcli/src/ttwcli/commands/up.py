"""ttw up"""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(up)


def up(
    council: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FILE", help="local (the default), instinct, full or a file."),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help="Seat everyone on this OpenAI-compatible server."
        ),
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The model's name on that server.")
    ] = None,
    api_key_env: Annotated[
        str | None, typer.Option(metavar="VARIABLE", help="The variable that holds its key.")
    ] = None,
    context: Annotated[
        int | None, typer.Option(metavar="TOKENS", min=512, help="That model's context (4096).")
    ] = None,
    deadline: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="How long a turn waits for that model (60)."),
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where runs, logs and credentials are kept.")
    ] = None,
    scenario: Annotated[
        str | None, typer.Option(metavar="FILE", help="The scenario that new stories get.")
    ] = None,
    forge: Annotated[
        bool, typer.Option("--forge", help="Also run a local forge, to mirror runs into.")
    ] = False,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDR", help="Where console, API and wiki listen (127.0.0.1)."),
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="SERVICE", help="Leave a service out. Repeatable.")
    ] = None,
    free_ports: Annotated[
        bool, typer.Option("--free-ports", help="Leave the default ports to another stack.")
    ] = False,
    quiet: Annotated[
        bool, typer.Option("--quiet", help="Print only downloads and faults.")
    ] = False,
    parent: Annotated[int | None, typer.Option(hidden=True)] = None,
) -> None:
    """Start the mesh, restart what dies, and stop it all on Ctrl-C."""
    from ttwcli.stack import up as stack
    from ttwcli.stack.plan import council_from_flags, make_plan

    own = council_from_flags(url, model, api_key_env, context, deadline)
    plan = make_plan(council, data_dir, host, without or [], forge, own=own, scenario_flag=scenario)
    stack.up(plan, free_ports=free_ports, quiet=quiet, parent=parent)
