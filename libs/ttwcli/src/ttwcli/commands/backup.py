"""ttw backup and restore."""

from pathlib import Path
from typing import Annotated

import typer

from ttwcli.commands.runs import DataDir


def backup(
    out: Annotated[Path, typer.Option("--out", "-o", help="The file to write.")],
    data_dir: DataDir = None,
) -> None:
    """Save every run of the running stack in one file. Play goes on meanwhile."""
    from ttwcli.runs import backups

    tally = backups.back_up(out, data_dir)
    _report(tally.summary, tally.faults, "is not in the backup")


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `ttw backup`.")],
    data_dir: DataDir = None,
) -> None:
    """Load a backup into the running stack. Each run keeps its id and its token."""
    from ttwcli.runs import backups

    tally = backups.restore(file, data_dir)
    _report(tally.summary, tally.faults, "was not restored")


def _report(summary: str, faults: list[str], fate: str) -> None:
    typer.echo(summary)
    for fault in faults:
        typer.echo(f"ttw: {fault}; it {fate}", err=True)
    if faults:
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    for command in (backup, restore):
        app.command()(command)
