"""ttw serve"""

import importlib
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(serve)


def serve(
    service: Annotated[
        str,
        typer.Argument(
            help="orchestrator, creature-worker, curator, narrator, wiki-sync or console."
        ),
    ],
) -> None:
    """Run one service, configured by TTW_* variables."""
    from ttwcli.stack.services import service_named

    importlib.import_module(f"{service_named(service, 'SERVICE').package}.main").main()
