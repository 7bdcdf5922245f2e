"""Readies a council's engines for a command that asks them directly."""

import os
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, nullcontext

from ttwcli.stack.local_server import local_models
from ttwcore.engines.council import Engine


def check_settings(engines: Iterable[Engine]) -> None:
    """A missing address or key is refused before anything is started."""
    for engine in engines:
        if not engine.is_instinct:
            engine.address(local_url="")
            engine.api_key()


def served(
    source: str, local: Collection[str], own_server: bool = False
) -> AbstractContextManager[str]:
    """The address of these local engines: `TTW_LOCAL_URL`, or else a server started for them."""
    given = "" if own_server else os.environ.get("TTW_LOCAL_URL", "")
    return local_models(source, local) if local and not given else nullcontext(given)
