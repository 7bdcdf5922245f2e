"""Readies a council's engines for a command that asks them directly."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext

from ttwcli.stack.ollama import local_models
from ttwcore.engines.council import Engine


def check_settings(engines: Iterable[Engine]) -> None:
    """A missing address or key is refused before anything is started."""
    for engine in engines:
        if not engine.is_instinct:
            engine.address(local_url="")
            engine.api_key()


def served(source: str, is_needed: bool, own_server: bool = False) -> AbstractContextManager[str]:
    """The address of the local models: `TTW_LOCAL_URL`, or else a server started for them."""
    given = "" if own_server else os.environ.get("TTW_LOCAL_URL", "")
    return local_models(source) if is_needed and not given else nullcontext(given)
