"""ttw wiki keep"""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    wiki = typer.Typer(help="Keep what a run has learned.", no_args_is_help=True)
    wiki.command()(keep)
    app.add_typer(wiki, name="wiki")


def keep(
    run: Annotated[
        str, typer.Argument(metavar="RUN", help="A run's id, or a board's folder of results.")
    ],
    into: Annotated[Path, typer.Option(metavar="DIR", help="The lasting wiki's folder.")],
    pages: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PAGE]...",
            help="Such as nodes/design, design, sources or '*'. By default, the finished nodes.",
        ),
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The stack's folder.")
    ] = None,
) -> None:
    """Copy pages of a run into a lasting wiki folder, which a later board can read as a source."""
    from ttwcli._wiki.keeping import keep_pages

    keep_pages(run, pages or [], into, data_dir)
