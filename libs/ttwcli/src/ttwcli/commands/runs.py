"""ttw export, replay, import and compare."""

from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None, typer.Option(envvar="TTW_DATA_DIR", help="The folder of the running stack.")
]


def export(
    runs: Annotated[list[str], typer.Argument(metavar="RUN", help="A run's id.")],
    out: Annotated[Path, typer.Option("--out", "-o", help="The file, or the dataset's folder.")],
    dataset: Annotated[
        bool, typer.Option("--dataset", help="Write traces, of one or more runs or exports.")
    ] = False,
    data_dir: DataDir = None,
) -> None:
    """Save a run in one file, or its traces as a dataset."""
    from ttwcli.runs import exports

    typer.echo((exports.save_dataset if dataset else exports.save)(runs, out, data_dir))


def replay(file: Annotated[Path, typer.Argument(help="A file from `ttw export`.")]) -> None:
    """Replay an exported run with no server or model, and print its final digest."""
    from ttwcli.runs import exports

    digest, mismatch = exports.replay_file(file)
    if digest:
        typer.echo(digest)
    if mismatch:
        typer.echo(f"ttw: mismatch: {mismatch}", err=True)
        raise typer.Exit(1)


def import_run(
    file: Annotated[Path, typer.Argument(help="A file from `ttw export`.")],
    data_dir: DataDir = None,
) -> None:
    """Load an exported run into the running stack, under a new id."""
    from ttwcli.runs import exports

    typer.echo(exports.load(file, data_dir))


def compare(
    a: Annotated[str, typer.Argument(help="A run's id, or an exported file.")],
    b: Annotated[str, typer.Argument(help="Another.")],
    data_dir: DataDir = None,
) -> None:
    """Show where two runs part, and how they end."""
    from ttwcli.runs import comparison, exports

    typer.echo(comparison.report(exports.find(a, data_dir), exports.find(b, data_dir)))


def demo(
    data_dir: DataDir = None,
    pace: Annotated[float, typer.Option(min=0, max=10, help="Seconds between turns.")] = 0.3,
) -> None:
    """Play the seeded story in the terminal, on the running stack or on one of its own."""
    from ttwcli.runs import demo as seeded

    seeded.play_demo(data_dir, pace)


def register(app: typer.Typer) -> None:
    for command in (demo, export, replay, compare):
        app.command()(command)
    app.command("import")(import_run)
