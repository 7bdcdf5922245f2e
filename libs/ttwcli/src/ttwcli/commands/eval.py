"""ttw eval"""

from pathlib import Path
from typing import Annotated

import typer

Decisions = Annotated[int, typer.Option(min=1, max=5000, help="Situations for each engine.")]


def register(app: typer.Typer) -> None:
    app.command("eval")(evaluate)


def evaluate(
    council: Annotated[
        str, typer.Option(metavar="NAME_OR_FILE", envvar="TTW_COUNCIL", help="Whom to score.")
    ] = "local",
    engine: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this engine. Repeatable.")
    ] = None,
    decisions: Decisions = 300,
    schema: Annotated[bool, typer.Option(help="Send each turn's JSON schema, as in play.")] = True,
    details: Annotated[bool, typer.Option("--details", help="Add each rule and action.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not tables.")] = False,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="Also save the JSON.")
    ] = None,
) -> None:
    """Check each engine's replies: valid, and agreeing with five rules. Exits 1 under 90% valid."""
    from ttwcli.lab import scoring

    if out:
        scoring.check_writable(out)
    report = scoring.score_council(council, engine or [], decisions, schema)
    document = report.model_dump_json(indent=1)
    typer.echo(document if as_json else scoring.as_text(report, details))
    if out:
        out.write_text(f"{document}\n", encoding="utf-8")
    for failure in (failures := scoring.failures(report)):
        typer.echo(f"ttw: {failure}", err=True)
    raise typer.Exit(1 if failures else 0)
