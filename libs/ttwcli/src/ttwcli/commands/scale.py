"""ttw scale"""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    # So that a negative count is refused as a count, not as an unknown flag.
    app.command(context_settings={"ignore_unknown_options": True})(scale)


def scale(
    engine: Annotated[str, typer.Argument(help="An engine of the running council.")],
    count: Annotated[int, typer.Argument(metavar="N", help="How many workers it should have.")],
    data_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The stack's folder.")
    ] = None,
) -> None:
    """Set how many workers an engine has in the running stack."""
    from ttwcli.stack import scaling

    engine = engine.strip().lower()
    scaling.scale(data_dir, engine, count)
    print(f"{engine} has {count} worker{'' if count == 1 else 's'}.")
