"""ttw board init, check and run"""

import io
import json
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

File = Annotated[Path, typer.Argument(metavar="FILE", help="A board file.")]


def register(app: typer.Typer) -> None:
    board = typer.Typer(help="Work a board of tasks on your own documents.", no_args_is_help=True)
    board.callback()(_print_anything)
    for command in (init, check, run):
        board.command()(command)
    app.add_typer(board, name="board")


def _print_anything() -> None:
    """Boards and models may use characters that the terminal's encoding lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def init(
    path: Annotated[Path, typer.Argument(help="A folder, or a name that ends in .yaml.")] = Path(),
) -> None:
    """Write a starter board, with notes for it to read."""
    from ttwcli.board.starter import write_starter

    file = write_starter(path)
    print(f"Wrote {file}. Next: ttw board run {file}")


def check(
    file: File,
    as_json: Annotated[bool, typer.Option("--json", help="Print the compiled graph.")] = False,
) -> None:
    """Compile a board, and name the place of each fault."""
    from ttwcli.board.starter import load_aloud, outline

    graph = load_aloud(file).graph
    print(json.dumps(graph.model_dump(mode="json"), indent=2) if as_json else outline(graph))


def run(
    file: File,
    url: Annotated[
        str | None, typer.Option(help="The address of your OpenAI-compatible server.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="The model there.")] = None,
    api_key_env: Annotated[
        str | None, typer.Option(metavar="VARIABLE", help="The variable that holds its key.")
    ] = None,
    context: Annotated[
        int, typer.Option(metavar="TOKENS", min=512, help="The context of that model.")
    ] = 4096,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For results. By default, out beside FILE.")
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Take each default, and run the checks.")
    ] = False,
    decide: Annotated[
        list[str] | None,
        typer.Option(metavar="NODE=OPTION", help="Decide a node, or change its decision."),
    ] = None,
    redo: Annotated[
        list[str] | None, typer.Option(metavar="NODE=FEEDBACK", help="Have a node redone.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Keep no earlier work.")] = False,
    mirror: Annotated[bool, typer.Option("--mirror", help="Mirror it to the forge.")] = False,
    data_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The stack's folder.")
    ] = None,
    write_in: Annotated[
        bool,
        typer.Option("--write-in", help="Take --decide as typed, even if it is near an option."),
    ] = False,
    plan: Annotated[
        bool, typer.Option("--plan", help="Show what an edit makes stale, and stop.")
    ] = False,
    follow: Annotated[
        bool, typer.Option("--follow", help="Stay, and be steered from the forge or console.")
    ] = False,
    no_checks: Annotated[bool, typer.Option("--no-checks", help="Run no check command.")] = False,
    check_timeout: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0.1, max=86_400, help="How long a check may take."),
    ] = 600,
) -> None:
    """Work a board, or go on where it stopped. After an edit, only affected nodes run again."""
    from ttwcli.board.session import BoardOptions, own_engine, run_board
    from ttwcore.client import ApiError
    from ttwcore.contracts.base import Refusal

    options = BoardOptions(
        engine=own_engine(url, model, api_key_env, context),
        out=out or file.parent / "out",
        yes=yes,
        decide=decide or [],
        redo=redo or [],
        fresh=fresh,
        mirror=mirror,
        data_dir=data_dir,
        write_in=write_in,
        plan=plan,
        follow=follow,
        checks=not no_checks,
        check_timeout_s=check_timeout,
    )
    # So that a check is stopped, and a lent worker is given back, as they are on Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        succeeded = run_board(file, options)
    except ApiError as error:
        raise Refusal(error.detail) from error
    if not succeeded:
        raise typer.Exit(1)
