"""ttw doctor"""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ttwcore.contracts.base import plain_line


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(
    data_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The stack's folder.")
    ] = None,
    council: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FILE", help="Check this council, not the running one."),
    ] = None,
    mend: Annotated[
        bool,
        typer.Option("--mend", help="Cut a damaged tail from Redis's file, and keep a copy."),
    ] = False,
) -> None:
    """Check each server, service and engine, and say how to mend what fails."""
    from ttwcli.stack.doctor import examine, mend_files

    failures = 0
    for finding in chain([mend_files(data_dir)] if mend else [], examine(data_dir, council)):
        failures += finding.verdict == "FAIL"
        line = f"{finding.verdict:<5} {finding.subject:<16} {plain_line(finding.text, 1000)}"
        print(line, flush=True)
    print(f"Failed checks: {failures}." if failures else "Nothing needs mending.")
    raise typer.Exit(1 if failures else 0)
