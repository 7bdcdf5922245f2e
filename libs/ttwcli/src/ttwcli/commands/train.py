"""ttw train"""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(train)


def train(
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="DIR", help="The adapter's folder and name.")
    ],
    teacher: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="An exported run, or chat examples (.jsonl). Repeatable.",
            show_default="the built-in teacher",
        ),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="REPO", help="The model to tune.", show_default="SmolLM2-135M"),
    ] = None,
    steps: Annotated[int | None, typer.Option(help="Batches to learn from.")] = None,
    batch: Annotated[int | None, typer.Option(help="Examples in a batch.")] = None,
    rank: Annotated[int | None, typer.Option(help="The LoRA's rank.")] = None,
    layers: Annotated[int | None, typer.Option(help="How many of the top layers to tune.")] = None,
    learning_rate: float | None = None,
    seed: int | None = None,
    threads: Annotated[int, typer.Option(min=1, max=1024, help="More, on idle cores.")] = 1,
    decisions: Annotated[
        int, typer.Option(min=0, max=5000, help="Situations to score it on. 0 skips that.")
    ] = 300,
    like: Annotated[
        str | None,
        typer.Option(
            metavar="ADAPTER",
            help="Start from the recipe of this shipped adapter.",
            show_default="ttw-schemer-135m",
        ),
    ] = None,
    creature: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Give it most of the lessons. Repeatable."),
    ] = None,
) -> None:
    """Tune a small model to play the creatures. The same command resumes a run that was stopped."""
    from ttwcli.lab import tuning

    recipe = tuning.recipe_for(
        out,
        like,
        teacher or [],
        creatures=creature and [name.strip().lower() for name in creature],
        base=base,
        steps=steps,
        batch=batch,
        rank=rank,
        layers=layers,
        learning_rate=learning_rate,
        seed=seed,
    )
    raise typer.Exit(0 if tuning.tune(out, recipe, teacher or [], threads, decisions) else 1)
