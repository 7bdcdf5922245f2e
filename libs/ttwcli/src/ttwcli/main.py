"""The ttw command."""

import importlib
import os
import pkgutil
import sys

import typer

from ttwcli import commands
from ttwcore.contracts.base import BadInput, Refusal, plain_line


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Thousand Token Wood: a finance drama played against small language models.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    if any(name.lower().endswith("_proxy") for name in os.environ):
        # Imported only then, since it loads httpx.
        from ttwcore.proxies import spare_loopback

        spare_loopback(os.environ)
    try:
        build_app()(prog_name="ttw")
    except (BadInput, Refusal) as error:
        for line in str(error).splitlines():
            print(f"ttw: {plain_line(line, 1000)}", file=sys.stderr)
        sys.exit(2)
